//! Runs the `git` program, so that the user's keys and credential helpers work.

use std::io::{Seek, Write};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::{process, terminal};

/// Git sets these for a hook. They would point every command at the workspace's repository, or make
/// `check-ignore` fail.
const HOOK_VARIABLES: [&str; 9] = [
    "GIT_DIR",
    "GIT_COMMON_DIR",
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_OBJECT_DIRECTORY",
    "GIT_LITERAL_PATHSPECS",
    "GIT_GLOB_PATHSPECS",
    "GIT_NOGLOB_PATHSPECS",
    "GIT_ICASE_PATHSPECS",
];

pub struct Git {
    command: Command,
    /// The exit code that only means that nothing was found.
    not_found_code: Option<i32>,
}

impl Git {
    pub fn new(folder: &Path, args: &[&str]) -> Self {
        let mut command = process::command("git");
        command.current_dir(folder).args(args);
        for variable in HOOK_VARIABLES {
            command.env_remove(variable);
        }
        Self { command, not_found_code: None }
    }

    /// For a command that exits with 1 when it has nothing to print.
    pub fn may_find_nothing(self) -> Self {
        Self { not_found_code: Some(1), ..self }
    }

    /// This uses a file, since a pipe could fill up while git waits for its output to be read.
    pub fn stdin(mut self, bytes: &[u8]) -> Result<Self> {
        let mut file = tempfile::tempfile().context("cannot create a temporary file")?;
        file.write_all(bytes)
            .and_then(|()| file.rewind())
            .context("cannot write a temporary file")?;
        self.command.stdin(file);
        Ok(self)
    }

    /// Returns git's stdout. If it fails, the error holds its stderr.
    pub fn bytes(mut self) -> Result<Vec<u8>> {
        let done = self.command.output().context("cannot run git, which `backup` needs")?;
        let found_nothing = done.status.code().is_some_and(|it| Some(it) == self.not_found_code);
        let message = String::from_utf8_lossy(&done.stderr).replace("\r\n", "\n");
        // Git's advice may end in a command to paste, which it indents with a tab.
        let message = terminal::indented(&message.trim().replace('\t', "    "));
        ensure!(done.status.success() || found_nothing, "git failed ({}): {message}", done.status);
        Ok(done.stdout)
    }

    pub fn text(self) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.bytes()?).into_owned())
    }
}
