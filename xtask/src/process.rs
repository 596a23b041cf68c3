//! Starts other programs.

use std::env;
use std::ffi::OsStr;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

/// The variables that may hold the session token, in the order that they are tried.
pub const TOKEN_VARIABLES: [&str; 2] = ["ADVENT_OF_CODE_SESSION", "AOC_SESSION"];

/// Every program is started through this, so that none inherits the session token.
pub fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    for variable in TOKEN_VARIABLES {
        command.env_remove(variable);
    }
    command.stdin(Stdio::null());
    command
}

pub fn cargo() -> Command {
    command(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}

/// Runs a cargo command and returns its stdout. If it fails, the error holds its stderr.
pub fn output_of(cargo: &mut Command) -> Result<String> {
    let done = cargo.output().context("cannot run cargo")?;
    let failure_message = String::from_utf8_lossy(&done.stderr);
    ensure!(done.status.success(), "{} ({})", failure_message.trim(), done.status);
    Ok(String::from_utf8(done.stdout)?)
}
