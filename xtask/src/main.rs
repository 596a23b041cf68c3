//! The workspace's commands. It links no day: it finds them through cargo and runs their binaries.

mod answers;
mod calendar;
mod case;
mod child;
mod commands;
mod compile;
mod filter;
mod guesses;
mod report_file;
mod runner;
mod site;
mod table;
mod toml_file;
mod verdict;
mod workspace;

use std::process::ExitCode;

use clap::Parser;
use common::output;

fn main() -> ExitCode {
    match commands::Command::parse().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            output::error(&error);
            ExitCode::FAILURE
        }
    }
}
