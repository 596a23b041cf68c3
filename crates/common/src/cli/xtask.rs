//! Runs a day for xtask: every result goes to the [report](crate::report).

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::Program;
use super::args::Shared;
use super::erased::Solver;
use super::source::Source;
use super::stage::{self, Ready};
use crate::Part;
use crate::report::{Outcome, Record};

const WARM_UP: Duration = Duration::from_millis(100);
const MEASURE: Duration = Duration::from_millis(400);
/// A day too slow to repeat this often within [`PATIENCE`] is measured fewer times.
const MIN_REPEATS: usize = 5;
const PATIENCE: Duration = Duration::from_secs(5);

/// Exits 0 once every part is reported, so that any other status means a crash.
pub fn serve(
    program: &Program,
    solver: &dyn Solver,
    args: &Shared,
    report: &Path,
) -> Result<ExitCode> {
    #[cfg(unix)]
    exit_with_parent();
    stage::capture_panics();
    let mut report = File::create(report).context("cannot create the report")?;
    let mut send = |record: Record| {
        report.write_all(record.to_line().as_bytes()).context("cannot write the report")
    };

    let parts = args.parts();
    match Source::choose(program.day, args.input.as_deref())?.read() {
        Err(error) => fail(parts, &Outcome::Error(format!("{error:#}")), &mut send)?,
        Ok(text) if args.xtask_bench => {
            bench(solver, &text, parts)?.into_iter().try_for_each(send)?
        }
        Ok(text) => solve(solver, &text, parts, &mut send)?,
    }
    Ok(ExitCode::SUCCESS)
}

type Sink<'a> = &'a mut dyn FnMut(Record) -> Result<()>;

fn solve(solver: &dyn Solver, text: &str, parts: &[Part], send: Sink) -> Result<()> {
    match Ready::parse(solver, text) {
        Ok(ready) => parts.iter().try_for_each(|&part| send(ready.solve(part))),
        Err(failure) => fail(parts, &failure, send),
    }
}

fn fail(parts: &[Part], failure: &Outcome, send: Sink) -> Result<()> {
    let (parse_time, time) = Default::default();
    (parts.iter())
        .try_for_each(|&part| send(Record { part, outcome: failure.clone(), parse_time, time }))
}

/// Each repeat parses afresh, so work that the parts share is never carried over.
fn bench(solver: &dyn Solver, text: &str, parts: &[Part]) -> Result<Vec<Record>> {
    let repeat = |enough: fn(Duration, usize) -> bool| {
        let (started, mut records) = (Instant::now(), Vec::new());
        while !enough(started.elapsed(), records.len() / parts.len()) {
            solve(solver, text, parts, &mut |record| {
                records.push(record);
                Ok(())
            })?;
        }
        anyhow::Ok(records)
    };
    repeat(|spent, _| spent > WARM_UP)?;
    let records = repeat(|spent, repeats| {
        spent > PATIENCE || repeats >= 10_000 || spent > MEASURE && repeats >= MIN_REPEATS
    })?;
    Ok(parts.iter().filter_map(|&part| median(&records, part)).collect())
}

fn median(records: &[Record], part: Part) -> Option<Record> {
    let records = records.iter().filter(|record| record.part == part);
    let last = records.clone().next_back()?;
    let middle = |time: fn(&Record) -> Duration| {
        let mut times: Vec<_> = records.clone().map(time).collect();
        times.sort_unstable();
        times[times.len() / 2]
    };
    Some(Record {
        parse_time: middle(|record| record.parse_time),
        time: middle(|record| record.time),
        ..last.clone()
    })
}

/// An xtask that is killed outright cannot stop a day that hangs, so the day watches for that.
#[cfg(unix)]
fn exit_with_parent() {
    use std::os::unix::process::parent_id;
    use std::{process, thread};

    let parent = parent_id();
    thread::spawn(move || {
        while parent_id() == parent {
            thread::sleep(Duration::from_millis(200));
        }
        process::exit(1);
    });
}
