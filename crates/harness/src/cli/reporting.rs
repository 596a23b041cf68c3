//! Runs a day for xtask: every result goes to the [report](crate::report).

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::args::Shared;
use super::drawing;
use super::program::{Program, Solver};
use super::source::Source;
use super::stage::ParsedInput;
use crate::report::{Outcome, Record};
use crate::{Day, Part};

/// How long one benchmark process repeats its work. xtask starts several and compares them.
const BENCH_TIME: Duration = Duration::from_millis(100);
const MAX_REPEATS: usize = 10_000;

const PARENT_POLL: Duration = Duration::from_millis(40);

/// Exits 0 once every part is reported, so that any other status means a crash.
pub fn execute(
    program: &Program,
    solver: &dyn Solver,
    args: &Shared,
    report: &Path,
) -> Result<ExitCode> {
    #[cfg(unix)]
    exit_with_parent();
    let mut report = File::create(report).context("cannot create the report")?;
    let mut send = |record: Record| {
        // `println!` panics once xtask has died. Give `exit_with_parent` time to notice that and
        // kill the day's child processes.
        if matches!(record.outcome, Outcome::Panic(_)) {
            thread::sleep(3 * PARENT_POLL);
        }
        report.write_all(record.to_line().as_bytes()).context("cannot write the report")
    };

    let parts = args.parts();
    let source = Source::choose(program.day, args.input.as_deref())?;
    match program.ensure_day_matches_binary().and_then(|()| source.read()) {
        Err(error) => fail(parts, &Outcome::Error(format!("{error:#}")), &mut send)?,
        Ok(text) if args.xtask_bench => bench(program.day, solver, text, args, &mut send)?,
        Ok(text) => solve(program.day, solver, text, args, &mut send)?,
    }
    Ok(ExitCode::SUCCESS)
}

type Sink<'a> = &'a mut dyn FnMut(Record) -> Result<()>;

fn solve(day: Day, solver: &dyn Solver, text: &str, args: &Shared, send: Sink) -> Result<()> {
    let input = match ParsedInput::parse(day, solver, text) {
        Ok(input) => input,
        Err(failure) => return fail(args.parts(), &failure, send),
    };
    if let Err(error) = drawing::draw_if_requested(&*input.parsed, text, args) {
        return fail(args.parts(), &Outcome::Error(format!("{error:#}")), send);
    }
    for &part in args.parts() {
        send(input.solve(part))?;
    }
    Ok(())
}

fn fail(parts: &[Part], failure: &Outcome, send: Sink) -> Result<()> {
    for &part in parts {
        send(Record {
            part,
            outcome: failure.clone(),
            parse_time: Duration::ZERO,
            time: Duration::ZERO,
        })?;
    }
    Ok(())
}

/// Sends the records of the first call as they arrive, so that each part has its own timeout, and
/// then the medians. Each repeat parses again, so only a `static` carries work between repeats.
fn bench(day: Day, solver: &dyn Solver, text: &str, args: &Shared, send: Sink) -> Result<()> {
    let (started, parts, mut records) = (Instant::now(), args.parts(), Vec::new());
    while records.is_empty()
        || started.elapsed() < BENCH_TIME && records.len() < MAX_REPEATS * parts.len()
    {
        solve(day, solver, text, args, &mut |record| {
            if records.len() < parts.len() {
                send(record.clone())?;
            }
            records.push(record);
            Ok(())
        })?;
    }
    let warm = &records[records.len() / 4..];
    parts.iter().filter_map(|&part| median(warm, part)).try_for_each(send)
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

/// If xtask is killed or its terminal closes, it cannot stop a day that hangs. So the day watches
/// its parent, and kills itself and its child processes when that is gone.
#[cfg(unix)]
fn exit_with_parent() {
    use rustix::process::{Signal, getpid, getppid, kill_process_group};

    let parent = getppid();
    thread::spawn(move || {
        while getppid() == parent {
            thread::sleep(PARENT_POLL);
        }
        // This group exists only if xtask created one for the day.
        let _ = kill_process_group(getpid(), Signal::KILL);
        std::process::exit(1);
    });
}
