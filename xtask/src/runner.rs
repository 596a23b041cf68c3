//! Runs a day's binary on an input, and reads its report.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use common::report::{self, Outcome, Record};
use common::{Day, Part};

use crate::case::Case;
use crate::child::{self, Ending};
use crate::compile::{self, Profile};
use crate::report_file::ReportFile;
use crate::verdict::{Failure, Status};
use crate::workspace::Workspace;

#[derive(clap::Args, Clone, Copy)]
pub struct Timeout {
    /// Give up on a part, or a request, after this long
    #[arg(long, value_name = "SECS", default_value = "30", value_parser = seconds)]
    pub timeout: Duration,
}

fn seconds(text: &str) -> Result<Duration> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).context("expected a number of seconds above 0")
}

/// What came of one part.
pub struct Run {
    pub part: Part,
    pub result: Result<Outcome, Failure>,
    pub parse_time: Duration,
    pub time: Duration,
}

impl Run {
    fn failed(part: Part, failure: Failure, time: Duration) -> Self {
        Self { part, result: Err(failure), parse_time: Duration::ZERO, time }
    }

    /// Whether the day says that this part is unwritten or does not exist.
    pub fn is_vacant(&self) -> bool {
        matches!(self.result, Ok(Outcome::Unwritten | Outcome::Absent))
    }

    pub fn answer(&self) -> Result<&str, Failure> {
        let outcome = self.result.as_ref().map_err(Failure::clone)?;
        let status = match outcome {
            Outcome::Error(_) => Status::Error,
            Outcome::Panic(_) => Status::Panic,
            _ => Status::Wrong,
        };
        outcome.answer().map_err(|why| Failure::new(status, why))
    }
}

pub struct Runner<'a> {
    pub workspace: &'a Workspace,
    binaries: BTreeMap<Day, PathBuf>,
    profile: Profile,
    timeout: Duration,
}

impl<'a> Runner<'a> {
    /// Builds `days`. In the release profile a run is a benchmark, and its times are medians.
    pub fn build(
        workspace: &'a Workspace,
        days: impl IntoIterator<Item = Day>,
        profile: Profile,
        Timeout { timeout }: Timeout,
    ) -> Result<Self> {
        let binaries = compile::days(workspace, days, profile)?;
        Ok(Self { workspace, binaries, profile, timeout })
    }

    pub fn binary(&self, day: Day) -> Result<&Path, Failure> {
        self.binaries.get(&day).map(PathBuf::as_path).ok_or_else(|| {
            let why = match self.workspace.days.get(&day) {
                Some(package) => format!("`cargo build -p {0}` gives no binary {0}", package.name),
                None => format!("there is no crate for it; `cargo xtask new {day}` adds one"),
            };
            Failure::new(Status::BuildFailed, why)
        })
    }

    /// A run for each of `parts`, in order. They share a process, as they do for a user, but one
    /// that takes the process down does not take the next part with it.
    pub fn run(&self, case: &Case, args: &[String], parts: &[Part]) -> Vec<Run> {
        let mut runs = Vec::new();
        while let rest @ [next, ..] = &parts[runs.len()..] {
            let launched = self.ready(case).and_then(|binary| {
                let failure = |error| Failure::new(Status::Error, format!("{error:#}"));
                self.launch(binary, case, args, rest).map_err(failure)
            });
            runs.extend(
                launched.unwrap_or_else(|why| vec![Run::failed(*next, why, Duration::ZERO)]),
            );
        }
        runs
    }

    fn ready(&self, case: &Case) -> Result<&Path, Failure> {
        let binary = self.binary(case.day)?;
        if !case.input.exists() {
            let why = format!("there is no {}", self.workspace.shown(&case.input));
            return Err(Failure::new(Status::MissingInput, why));
        }
        Ok(binary)
    }

    /// Gives at least one run.
    fn launch(
        &self,
        binary: &Path,
        case: &Case,
        args: &[String],
        parts: &[Part],
    ) -> Result<Vec<Run>> {
        let report = ReportFile::create(self.workspace)?;
        let mut command = child::command(binary);
        command.current_dir(&self.workspace.root).arg(&case.input);
        command.arg(format!("--{}", report::FILE_OPTION)).arg(&report.0);
        if self.profile == Profile::Release {
            command.arg(format!("--{}", report::BENCH_FLAG));
        }
        if let [part] = parts {
            command.arg(format!("--part={part}"));
        }
        let started = Instant::now();
        let ending = child::supervise(command.args(args), self.timeout, || report.length())?;

        let mut runs: Vec<_> = (report.records()?.into_iter().zip(parts))
            .take_while(|(record, part)| record.part == **part)
            .map(|(Record { part, outcome, parse_time, time }, _)| Run {
                part,
                result: Ok(outcome),
                parse_time,
                time,
            })
            .collect();
        let clean = ending.status.is_some_and(|status| status.success());
        if !clean || runs.len() < parts.len() {
            // A crash or a hang after the last answer still counts, against that part.
            runs.truncate(parts.len() - 1);
            runs.push(Run::failed(parts[runs.len()], self.explain(&ending), started.elapsed()));
        }
        Ok(runs)
    }

    fn explain(&self, Ending { status, last_words }: &Ending) -> Failure {
        let Some(status) = status else {
            return Failure::new(Status::Timeout, format!("killed after {:?}", self.timeout));
        };
        // No code means a signal, as from an overflowed stack or an abort.
        let kind =
            if matches!(status.code(), None | Some(101)) { Status::Panic } else { Status::Error };
        Failure::new(kind, format!("the day ended early ({status})\n{last_words}").trim_end())
    }
}
