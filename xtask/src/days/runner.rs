//! Runs a day's binary on an input, and reads its report.

use std::fs;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use common::support::report::Record;
use common::support::{interrupt, report};
use common::{Day, Part};

use super::build::{self, Binaries};
use super::cargo::Profile;
use super::child::{self, Group};
use super::part_result::{Failure, PartResult, Status};
use crate::inputs::answers::Answers;
use crate::inputs::case::Case;
use crate::process;
use crate::workspace::Workspace;

pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);

const MAX_REPORT_BYTES: u64 = 1 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    /// Each part runs once, and what the day prints is hidden.
    Quiet,
    /// The same, but a release build repeats its work and reports median times.
    Repeated,
    /// The day has the user's keyboard and screen. The user can stop it, so a timeout holds only on
    /// an example that has just the other part's answer.
    Watched,
}

pub struct Runner<'a> {
    pub workspace: &'a Workspace,
    /// For each part. It wins over that of an answers file.
    pub timeout: Option<Duration>,
    mode: Mode,
    binaries: Binaries,
}

impl<'a> Runner<'a> {
    /// Builds `days`. One that does not build is no error here, so that it stops no other.
    pub fn build(
        workspace: &'a Workspace,
        days: impl IntoIterator<Item = Day>,
        mode: Mode,
        timeout: Option<Duration>,
    ) -> Result<Self> {
        let profile = if mode == Mode::Repeated { Profile::Release } else { Profile::Dev };
        Ok(Self { workspace, timeout, mode, binaries: build::binaries(workspace, days, profile)? })
    }

    /// Why `day` cannot run, if it cannot.
    pub fn build_failure(&self, day: Day) -> Option<Failure> {
        self.binary(day).err()
    }

    fn binary(&self, day: Day) -> Result<&Path, Failure> {
        let why = match (self.binaries.get(&day), self.workspace.days.get(&day)) {
            (Some(binary), _) => return binary.as_deref().map_err(Failure::clone),
            (_, Some(package)) => format!("`cargo build -p {0}` gives no binary {0}", package.name),
            (_, None) => format!("there is no crate for it; `cargo xtask new {day}` adds one"),
        };
        Err(Failure::new(Status::BuildFailed, why))
    }

    /// A result for each of `parts`, in order.
    pub fn solve<'c>(
        &self,
        case: &'c Case,
        answers: &Answers,
        parts: &[Part],
    ) -> Vec<PartResult<'c>> {
        let mut results = Vec::new();
        self.solve_telling(case, answers, parts, &mut |result| results.push(result));
        results
    }

    /// Tells `done` of each result as it comes. The parts share a process, as they do under
    /// `cargo run`, but one that takes the process down does not take the next part with it.
    pub fn solve_telling<'c>(
        &self,
        case: &'c Case,
        answers: &Answers,
        mut parts: &[Part],
        done: &mut dyn FnMut(PartResult<'c>),
    ) {
        while !parts.is_empty() {
            let started = Instant::now();
            // So that Ctrl-C leaves no report behind.
            let launched = interrupt::deferred(|| {
                self.launch(case, answers, parts, &mut |result| {
                    parts.split_off_first();
                    done(result.held_against(answers));
                })
            });
            let Err(failure) = launched else { return };
            // What kept the day from beginning would do so for each part.
            let has_run = matches!(failure.status, Status::Error | Status::Panic | Status::Timeout);
            let (failed, time) =
                if has_run { (1, started.elapsed()) } else { (parts.len(), Duration::ZERO) };
            for &part in parts.split_off(..failed).unwrap_or_default() {
                done(PartResult::failed(case, part, failure.clone(), time).held_against(answers));
            }
        }
    }

    /// Tells `done` of every part, or else gives the failure of the first that it has not told.
    fn launch<'c>(
        &self,
        case: &'c Case,
        answers: &Answers,
        parts: &[Part],
        done: &mut dyn FnMut(PartResult<'c>),
    ) -> Result<(), Failure> {
        let binary = self.binary(case.day)?;
        if !case.input.exists() {
            let why = format!("there is no {}", case.input);
            return Err(Failure::new(Status::MissingInput, why));
        }
        // Only a name. The day creates the file once it has accepted its options.
        let report = tempfile::Builder::new().make_in(self.workspace.scratch()?, |_| Ok(()));
        let report = report.context("cannot name a report")?.into_temp_path();
        let mut command = self.command(binary, case, &report, parts);
        let mut told = 0;
        let mut tell_up_to = |count: usize| {
            let records = records(&report)?;
            let expected =
                records.iter().zip(&parts[..count]).take_while(|(it, part)| it.part == **part);
            for (record, _) in expected.skip(told) {
                done(PartResult::reported(case, record, records.get(parts.len() + told)));
                told += 1;
            }
            anyhow::Ok(told)
        };
        // A crash or a hang after the last answer still counts, so that part waits for the end.
        let all_but_last = parts.len() - 1;
        // The time starts again whenever the report grows, so each part has all of it.
        let (mut seen, mut seen_at, mut timeout) =
            (0, Duration::ZERO, self.limit(answers, parts[0]));
        let ending = child::supervise(command.args(&answers.args), self.group(), |time| {
            if length(&report) != seen {
                (seen, seen_at) = (length(&report), time);
                // An error here comes again below.
                if self.mode == Mode::Watched
                    && let Ok(told) = tell_up_to(all_but_last)
                {
                    timeout = self.limit(answers, parts[told]);
                }
            }
            timeout.is_some_and(|timeout| time - seen_at > timeout)
        })?;
        let is_clean = ending.status.is_some_and(|status| status.success());
        if tell_up_to(if is_clean { parts.len() } else { all_but_last })? == parts.len() {
            return Ok(());
        }

        let timeout = timeout.unwrap_or_default();
        let Some(status) = ending.status else {
            let remedy = "`timeout = SECS` in its answers file, or --timeout SECS, allows longer";
            let why = match self.mode {
                Mode::Watched => format!("gave up after {timeout:?}"),
                _ => format!("killed after {timeout:?}; {remedy}"),
            };
            return Err(Failure::new(Status::Timeout, why));
        };
        let (kind, when) = match report.exists() {
            _ if child::is_crash(status) => (Status::Panic, "early"),
            true => (Status::Error, "early"),
            false if status.success() => (Status::OnlyHelp, "before it read its input"),
            false => (Status::BadOptions, "before it read its input"),
        };
        let why = format!("the day ended {when} ({status})\n{}", ending.stderr_tail);
        Err(Failure::new(kind, why.trim_end()))
    }

    fn limit(&self, answers: &Answers, part: Part) -> Option<Duration> {
        match self.mode {
            Mode::Watched => self.timeout.filter(|_| answers.is_for_other_part(part)),
            _ => self.timeout.or(answers.timeout).or(Some(DEFAULT_TIMEOUT)),
        }
    }

    fn command(&self, binary: &Path, case: &Case, report: &Path, parts: &[Part]) -> Command {
        let mut command = process::command(binary);
        command.current_dir(&self.workspace.root).arg(&*case.input);
        command.arg(format!("--{}", report::FILE_OPTION)).arg(report);
        if let [part] = parts {
            command.arg(format!("--part={part}"));
        }
        if self.mode == Mode::Repeated {
            command.arg(format!("--{}", report::BENCH_FLAG));
        }
        if self.mode == Mode::Watched {
            command.stdin(Stdio::inherit());
        } else {
            command
                .env(report::UNWATCHED_VARIABLE, "1")
                .stdout(Stdio::null())
                .stderr(Stdio::piped());
        }
        command
    }

    fn group(&self) -> Group {
        let has_terminal = io::stdin().is_terminal() || io::stderr().is_terminal();
        if self.mode == Mode::Watched && has_terminal { Group::Shared } else { Group::Own }
    }
}

fn length(report: &Path) -> u64 {
    report.metadata().map_or(0, |metadata| metadata.len())
}

fn records(report: &Path) -> Result<Vec<Record>> {
    ensure!(length(report) <= MAX_REPORT_BYTES, "the answers are over the limit of 1 MiB");
    let report = if report.exists() { fs::read(report) } else { Ok(Vec::new()) };
    let report = report.context("cannot read the day's report")?;
    Ok(String::from_utf8_lossy(&report).lines().map_while(Record::from_line).collect())
}
