//! The workspace's commands. It links no day: it finds them through cargo and runs their binaries.
//!
//! A module uses only those in the groups below its own.

mod commands;

mod template;

mod days;
mod site;

mod inputs;

mod workspace;

mod calendar;
mod process;
mod terminal;

use std::process::ExitCode;

use clap::Parser;
use common::support::output;

fn main() -> ExitCode {
    match commands::Command::parse().execute() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            output::error(&error);
            ExitCode::FAILURE
        }
    }
}
