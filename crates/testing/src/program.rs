//! Runs a program in a folder of its own, and checks how it ended.

use std::ffi::OsStr;
use std::fs;
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};

/// A temporary folder, so that the user's own inputs cannot affect a test.
pub struct Folder(tempfile::TempDir);

impl Default for Folder {
    fn default() -> Self {
        Self(tempfile::TempDir::with_prefix("a folder 目录 ").unwrap())
    }
}

impl Folder {
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.path(name)).ok()
    }

    /// How many files and folders there are in `name`.
    pub fn count(&self, name: &str) -> usize {
        fs::read_dir(self.path(name)).unwrap().count()
    }

    pub fn command(&self, program: impl AsRef<OsStr>, args: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.0).args(args.split_whitespace());
        command.env_remove("RUST_BACKTRACE").env_remove("NO_COLOR").env("TERM", "xterm");
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }
}

pub trait Finish {
    fn finish(self) -> Done;
}

impl Finish for &mut Command {
    fn finish(self) -> Done {
        self.spawn().unwrap().finish()
    }
}

impl Finish for Child {
    fn finish(self) -> Done {
        let Output { status, stdout, stderr } = self.wait_with_output().unwrap();
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Done { code: status.code(), stdout, stderr }
    }
}

#[derive(Debug)]
pub struct Done {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Done {
    /// Asserts the exit status, all of standard output, and a part of standard error.
    #[track_caller]
    pub fn prints(&self, code: i32, stdout: &str, notes: &str) -> &Self {
        assert!(self.stdout == stdout, "wanted {stdout:?}: {self:#?}");
        self.stderr_has(code, notes)
    }

    /// Asserts the exit status, and that standard output contains `text`.
    #[track_caller]
    pub fn stdout_has(&self, code: i32, text: &str) -> &Self {
        self.assert_has(code, "stdout", &self.stdout, text)
    }

    /// Asserts the exit status, and that standard error contains `text`.
    #[track_caller]
    pub fn stderr_has(&self, code: i32, text: &str) -> &Self {
        self.assert_has(code, "stderr", &self.stderr, text)
    }

    /// Asserts that neither stream has `text`.
    #[track_caller]
    pub fn lacks(&self, text: &str) -> &Self {
        let is_found = self.stdout.contains(text) || self.stderr.contains(text);
        assert!(!is_found, "did not want {text:?}: {self:#?}");
        self
    }

    #[track_caller]
    pub fn succeeds(&self) -> &Self {
        assert!(self.code == Some(0), "{self:#?}");
        self
    }

    #[track_caller]
    fn assert_has(&self, code: i32, name: &str, stream: &str, text: &str) -> &Self {
        assert!(!text.is_empty(), "an empty text would match anything");
        let is_match = self.code == Some(code) && stream.contains(text);
        assert!(is_match, "wanted exit code {code} and {text:?} on {name}: {self:#?}");
        self
    }
}
