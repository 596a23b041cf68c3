//! The workspace's commands. xtask does not link the days: it finds them through cargo and runs
//! their binaries.
//!
//! Each module below uses only the groups after its own. `README.md` has a diagram.

mod commands;

mod site;

mod days;

mod inputs;

mod template;

mod workspace;

mod calendar;
mod process;
mod terminal;

use std::process::ExitCode;

use clap::Parser;
use harness::output;

fn main() -> ExitCode {
    match commands::Command::parse().execute() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            output::error(&error);
            ExitCode::FAILURE
        }
    }
}
