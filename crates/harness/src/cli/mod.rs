//! The command line that every day shares.

mod args;
mod drawing;
mod panics;
mod printing;
mod program;
mod reporting;
mod source;
mod stage;

use std::process::ExitCode;
use std::thread;

use anyhow::{Context, Result};

use crate::output;

pub use program::{Parsed, Program, Solver};

/// 256 MiB for the day's recursion, plus room for its callers. Unused stack takes no memory.
const STACK_BYTES: usize = 260 << 20;

/// Runs `program` on a thread with a large stack. The day's values are all created on that thread,
/// so none of them has to be `Send`.
pub fn run(program: Program) -> ExitCode {
    let builder = thread::Builder::new().name("day".to_owned()).stack_size(STACK_BYTES);
    let result = match builder.spawn(move || execute(&program)) {
        Ok(thread) => thread.join().unwrap_or(Ok(printing::PANICKED.into())),
        Err(error) => Err(error).context("cannot reserve the day's stack"),
    };
    result.unwrap_or_else(|error| {
        output::error(&error);
        ExitCode::FAILURE
    })
}

fn execute(program: &Program) -> Result<ExitCode> {
    let (args, matches) = args::parse(program)?;
    let solver = (program.solver)(&matches)?;
    panics::install_hook();
    match &args.xtask_report {
        Some(report) => reporting::execute(program, &*solver, &args, report),
        None => printing::execute(program, &*solver, &args),
    }
}
