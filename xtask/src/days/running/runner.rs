//! Executes a [`Plan`]: runs the day's binary, and turns what happens into results.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result};
use harness::{Day, Part, interrupt, report};

use super::child::{self, Exit, Group};
use super::part_result::{Failure, PartResult, Status};
use super::plan::{Plan, Step};
use super::progress::Progress;
use crate::days::building::{self, Binaries, Profile};
use crate::process;
use crate::workspace::{Workspace, modified};

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    /// Each part runs once, and what the day prints is hidden.
    Quiet,
    /// Like `Quiet`, but a release build repeats its work and reports median times.
    Benchmark,
    /// The day inherits stdin, stdout and stderr, and each result is passed on as it arrives.
    Interactive,
}

pub struct Runner<'a> {
    pub workspace: &'a Workspace,
    mode: Mode,
    binaries: Binaries,
}

impl<'a> Runner<'a> {
    /// Builds `days`. A compile error is not an error here, so that the other days can still run.
    pub fn build(
        workspace: &'a Workspace,
        days: impl IntoIterator<Item = Day>,
        mode: Mode,
    ) -> Result<Self> {
        let profile = if mode == Mode::Benchmark { Profile::Release } else { Profile::Dev };
        Ok(Self { workspace, mode, binaries: building::binaries(workspace, days, profile)? })
    }

    /// Why `day` cannot run, if it cannot.
    pub fn build_failure(&self, day: Day) -> Option<Failure> {
        self.binary(day).err()
    }

    /// This changes if another command builds `day` again.
    pub fn build_time(&self, day: Day) -> Option<SystemTime> {
        modified(self.binaries.get(&day)?)
    }

    fn binary(&self, day: Day) -> Result<&Path, Failure> {
        let why = match (self.binaries.get(&day), self.workspace.days.get(&day)) {
            (Some(binary), _) => return Ok(binary),
            (_, Some(package)) => {
                format!("`cargo build -p {0}` failed, or built no binary named {0}", package.name)
            }
            (_, None) => {
                format!(
                    "there is no crate for it. If you added it on another machine, run `git pull`; \
                     otherwise run `cargo xtask new {day}`"
                )
            }
        };
        Err(Failure::new(Status::BuildFailed, why))
    }

    /// A result for each part that is not skipped, in order.
    pub fn execute<'c>(&self, plan: &Plan<'c>) -> Vec<PartResult<'c>> {
        let mut results = Vec::new();
        self.execute_with(plan, &mut |result| results.push(result), &|_| {});
        results
    }

    /// Calls `on_result` for each part that is not skipped. The parts share a process, as they do
    /// under `cargo run`. If one of them ends that process, the next gets a new one.
    ///
    /// Calls `on_slow` once for a part that has no time limit and has run for two seconds.
    pub fn execute_with<'c>(
        &self,
        plan: &Plan<'c>,
        on_result: &mut dyn FnMut(PartResult<'c>),
        on_slow: &dyn Fn(Part),
    ) {
        let mut steps = plan.steps_to_run();
        while !steps.is_empty() {
            let started = Instant::now();
            let mut finished = 0;
            let mut count_result = |result| {
                finished += 1;
                on_result(result);
            };
            // Ctrl-C waits until the report file has been removed.
            let outcome =
                interrupt::deferred(|| self.launch(plan, &steps, &mut count_result, on_slow));
            let Err(failure) = outcome else { return };
            steps.drain(..finished);

            if matches!(failure.status, Status::Error | Status::Panic | Status::Timeout) {
                on_result(PartResult::failed(plan, steps.remove(0), failure, started.elapsed()));
            } else {
                // The day never started on its input, and would not for another part either.
                for step in steps.drain(..) {
                    on_result(PartResult::failed(plan, step, failure.clone(), Duration::ZERO));
                }
            }
        }
    }

    /// Runs `steps` in one process. An error is the failure of the first step without a result.
    fn launch<'c>(
        &self,
        plan: &Plan<'c>,
        steps: &[Step],
        on_result: &mut dyn FnMut(PartResult<'c>),
        on_slow: &dyn Fn(Part),
    ) -> Result<(), Failure> {
        let binary = self.binary(plan.case.day)?;
        if !plan.case.input.exists() {
            let why = format!("there is no {}", plan.case.input);
            return Err(Failure::new(Status::MissingInput, why));
        }
        // This only picks a name. The day creates the file once it has accepted its options.
        let report = tempfile::Builder::new().make_in(self.workspace.scratch()?, |_| Ok(()));
        let report = report.context("cannot create a report file")?.into_temp_path();
        let mut command = self.command(binary, plan, steps, &report);

        let mut progress = Progress::new(report, plan, steps);
        let exit = child::supervise(&mut command, self.group(), |elapsed| {
            if progress.poll(elapsed) && self.mode == Mode::Interactive {
                // An unreadable report is reported below.
                progress.take_results(false).into_iter().flatten().for_each(&mut *on_result);
            }
            if let Some(part) = progress.take_slow_part(elapsed) {
                on_slow(part);
            }
            progress.is_late(elapsed)
        })?;

        let has_succeeded = exit.status.is_some_and(|status| status.success());
        progress.take_results(has_succeeded)?.into_iter().for_each(on_result);
        match progress.current_step() {
            None => Ok(()),
            Some(step) => Err(self.explain(&exit, step, progress.report.exists())),
        }
    }

    /// Why the process ended without a result for `step`.
    fn explain(&self, exit: &Exit, step: Step, has_report: bool) -> Failure {
        let Some(status) = exit.status else {
            let timeout = step.timeout.unwrap_or_default();
            let advice = "to allow more time, put `timeout = SECS` in its answers file or use --timeout SECS";
            let why = match self.mode {
                Mode::Interactive => format!("gave up after {timeout:?}"),
                _ => format!("killed after {timeout:?}; {advice}"),
            };
            return Failure::new(Status::Timeout, why);
        };
        let (kind, when) = if child::is_crash(status) {
            (Status::Panic, "early")
        } else if has_report {
            (Status::Error, "early")
        } else if status.success() {
            (Status::PrintedHelp, "before it read its input")
        } else {
            (Status::BadOptions, "before it read its input")
        };
        let why = format!("the day ended {when} ({status})\n{}", exit.stderr_tail);
        Failure::new(kind, why.trim_end())
    }

    fn command(&self, binary: &Path, plan: &Plan, steps: &[Step], report: &Path) -> Command {
        let mut command = process::command(binary);
        command.current_dir(&self.workspace.root).arg(&*plan.case.input);
        command.arg(format!("--{}", report::FILE_OPTION)).arg(report);
        if let [step] = steps {
            command.arg(format!("--part={}", step.part));
        }
        if self.mode == Mode::Benchmark {
            command.arg(format!("--{}", report::BENCH_FLAG));
        }
        if self.mode == Mode::Interactive {
            command.stdin(Stdio::inherit());
        } else {
            command
                .env(report::NO_DRAWING_VARIABLE, "1")
                .stdout(Stdio::null())
                .stderr(Stdio::piped());
        }
        command.args(&plan.args);
        command
    }

    fn group(&self) -> Group {
        let has_terminal = io::stdin().is_terminal() || io::stderr().is_terminal();
        if self.mode == Mode::Interactive && has_terminal { Group::Shared } else { Group::Own }
    }
}
