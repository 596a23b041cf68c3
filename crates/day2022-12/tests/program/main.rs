//! The binary, and through it the command line that all days share.

mod answers;
#[cfg(target_os = "linux")]
mod faults;
mod pictures;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

const BINARY: &str = env!("CARGO_BIN_EXE_day2022-12");
const EXAMPLE: &str = "Sabqponm\nabcryxxl\naccszExk\nacctuvwj\nabdefghi\n";
const ANSWERS: &str = "Part 1: 31\nPart 2: 29\n";

/// A folder to run in, so that the user's own inputs play no part. It holds `map.txt`.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::TempDir::with_prefix("a folder 目录 ").unwrap());
        folder.write("map.txt", EXAMPLE);
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    fn command(&self, args: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.current_dir(&self.0).args(args.split_whitespace());
        command
    }

    fn run(&self, args: &str) -> Done {
        self.command(args).output().unwrap().into()
    }
}

#[derive(Debug)]
struct Done {
    code: Option<i32>,
    stdout: String,
    stderr: String,
}

impl From<Output> for Done {
    fn from(Output { status, stdout, stderr }: Output) -> Self {
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: status.code(), stdout, stderr }
    }
}

impl Done {
    /// Asserts the exit status, all of standard output, and a part of standard error.
    #[track_caller]
    fn is(&self, code: i32, stdout: &str, says: &str) {
        assert!(
            self.code == Some(code) && self.stdout == stdout && self.stderr.contains(says),
            "{self:#?}"
        );
    }
}
