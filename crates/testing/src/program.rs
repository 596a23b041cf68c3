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
        assert!(self.stderr.contains(notes), "wanted {notes:?}: {self:#?}");
        self.is(code, notes)
    }

    /// Asserts the exit status, and a part of either stream.
    #[track_caller]
    pub fn is(&self, code: i32, says: &str) -> &Self {
        assert!(!says.is_empty(), "every text holds the empty one");
        assert!(self.code == Some(code) && self.has(says), "wanted {code} and {says:?}: {self:#?}");
        self
    }

    /// Asserts that neither stream has `text`.
    #[track_caller]
    pub fn lacks(&self, text: &str) -> &Self {
        assert!(!self.has(text), "did not want {text:?}: {self:#?}");
        self
    }

    #[track_caller]
    pub fn succeeds(&self) -> &Self {
        assert!(self.code == Some(0), "{self:#?}");
        self
    }

    fn has(&self, text: &str) -> bool {
        self.stdout.contains(text) || self.stderr.contains(text)
    }
}
