//! The workspace's commands. It links no day: it finds them through cargo and runs their binaries.
//!
//! A module uses only those in the groups below its own. `README.md` has a map.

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
