//! Runs a day for a person: answers go to stdout, and everything else to stderr.

use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use miniserde::{Serialize, json};

use super::args::Shared;
use super::drawing;
use super::program::{Program, Solver};
use super::source::Source;
use super::stage::ParsedInput;
use crate::report::{Outcome, Record};
use crate::{Part, letters, output};

/// The exit status of any Rust program that panics.
pub const PANICKED: u8 = 101;

pub fn execute(program: &Program, solver: &dyn Solver, args: &Shared) -> Result<ExitCode> {
    if let Err(mismatch) = program.ensure_day_matches_binary() {
        output::note(format_args!("warning: {mismatch}"));
    }
    let source = Source::choose(program.day, args.input.as_deref())?;
    output::note(format_args!("{}: {source}{}", program.name(), source.remarks(program.day)));
    let text = source.read().with_context(|| source.to_string())?;
    let input = match ParsedInput::parse(program.day, solver, text) {
        Ok(input) => input,
        Err(Outcome::Error(why)) => bail!("{source}: {why}"),
        Err(_) => return Ok(PANICKED.into()),
    };
    drawing::draw_if_requested(&*input.parsed, text, args)?;
    if args.time {
        output::note(format_args!("parse:  {}", output::time(input.parse_time)));
    }

    let mut status = 0;
    let mut records = Vec::new();
    for &part in args.parts() {
        let record = input.solve(part);
        if record.outcome != Outcome::Absent || args.part.is_some() {
            status = status.max(print_result(&record, args)?);
            records.push(record);
        }
    }
    if args.json {
        output::print(to_json(program, &source, &records))?;
    }
    Ok(status.into())
}

/// Prints a part's result, and returns the exit status for it.
fn print_result(record: &Record, args: &Shared) -> Result<u8> {
    let part = record.part;
    match record.outcome.answer() {
        Ok(_) if args.json => {}
        Ok(answer) if args.part.is_some() => output::print(answer)?,
        Ok(answer) if answer.contains('\n') => output::print(format!("Part {part}:\n{answer}"))?,
        Ok(answer) => output::print(format!("Part {part}: {answer}"))?,
        Err(why) => output::note(format_args!("part {part} has no answer: {why}")),
    }
    if let Ok(Ok(reading)) = record.outcome.answer().map(letters::read) {
        output::note(format_args!("part {part} reads as {reading}"));
    }
    if args.time {
        output::note(format_args!("part {part}: {}", output::time(record.time)));
    }
    Ok(match record.outcome {
        Outcome::Answer(_) => 0,
        Outcome::Panic(_) => PANICKED,
        _ => 1,
    })
}

fn to_json(program: &Program, source: &Source, records: &[Record]) -> String {
    #[derive(Serialize)]
    struct Object {
        day: String,
        input: String,
        part1: Option<String>,
        part2: Option<String>,
    }

    let answer = |part| records.iter().find(|record| record.part == part)?.outcome.answer().ok();
    let [part1, part2] = Part::BOTH.map(|part| answer(part).map(str::to_owned));
    let input = match source {
        Source::Stdin => "-".to_owned(),
        Source::File(_) => source.to_string(),
    };
    json::to_string(&Object { day: program.day.to_string(), input, part1, part2 })
}
