//! The command line that every day shares.

mod args;
mod draw;
mod erased;
mod person;
mod source;
mod stage;
mod xtask;

use std::process::ExitCode;

use anyhow::Result;
use clap::{ArgMatches, Command, FromArgMatches};

use crate::{Day, Solution, output};
use args::Shared;
use erased::Solver;

/// Runs a day as a program. This is the whole of a day's `main`.
pub fn run<S: Solution + 'static>() -> ExitCode {
    // All that is generic is here and in `erased`, so an edit to a day recompiles little.
    drive(&Program {
        day: S::DAY,
        title: S::TITLE,
        add_options: S::augment_args,
        solver: |matches| Ok(Box::new(S::from_arg_matches(matches)?)),
    })
}

struct Program {
    day: Day,
    title: &'static str,
    add_options: fn(Command) -> Command,
    solver: fn(&ArgMatches) -> Result<Box<dyn Solver>, clap::Error>,
}

impl Program {
    fn name(&self) -> String {
        format!("{} {}", self.day, self.title).trim_end().to_owned()
    }
}

fn drive(program: &Program) -> ExitCode {
    try_drive(program).unwrap_or_else(|error| {
        output::error(&error);
        ExitCode::FAILURE
    })
}

fn try_drive(program: &Program) -> Result<ExitCode> {
    let matches = args::command(program)?.get_matches();
    let args = Shared::from_arg_matches(&matches)?;
    let solver = (program.solver)(&matches)?;
    match &args.xtask_report {
        Some(report) => xtask::serve(program, &*solver, &args, report),
        None => person::serve(program, &*solver, &args),
    }
}
