//! Follows the report file that a running day writes.

use std::fs;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use harness::Part;
use harness::report::Record;
use tempfile::TempPath;

use super::part_result::PartResult;
use super::plan::{Plan, Step};

const MAX_REPORT_BYTES: u64 = 1 << 20;

/// A step without a time limit counts as slow after this long.
const SLOW: Duration = Duration::from_secs(2);

/// How far one process has got through its steps.
pub struct Progress<'a, 'c> {
    pub report: TempPath,
    plan: &'a Plan<'c>,
    steps: &'a [Step],
    /// How many steps have had their result taken.
    taken: usize,
    report_bytes: u64,
    /// The process's running time when the report last grew.
    step_started: Duration,
    /// The last part that was found to be slow.
    slow_part: Option<Part>,
}

impl<'a, 'c> Progress<'a, 'c> {
    pub fn new(report: TempPath, plan: &'a Plan<'c>, steps: &'a [Step]) -> Self {
        Self {
            report,
            plan,
            steps,
            taken: 0,
            report_bytes: 0,
            step_started: Duration::ZERO,
            slow_part: None,
        }
    }

    /// The first step whose result has not been taken.
    pub fn current_step(&self) -> Option<Step> {
        self.steps.get(self.taken).copied()
    }

    /// Returns whether the report has grown. That restarts the clock, so each part has a full
    /// timeout.
    pub fn poll(&mut self, elapsed: Duration) -> bool {
        let bytes = self.report_size();
        if bytes == self.report_bytes {
            return false;
        }
        (self.report_bytes, self.step_started) = (bytes, elapsed);
        true
    }

    pub fn is_late(&self, elapsed: Duration) -> bool {
        let timeout = self.current_step().and_then(|step| step.timeout);
        timeout.is_some_and(|timeout| elapsed - self.step_started > timeout)
    }

    /// Returns the running part if it has no time limit and is slow, but only once for each part.
    pub fn take_slow_part(&mut self, elapsed: Duration) -> Option<Part> {
        let step = self.current_step()?;
        let is_slow = step.timeout.is_none() && elapsed - self.step_started > SLOW;
        if !is_slow || self.slow_part == Some(step.part) {
            return None;
        }
        self.slow_part = Some(step.part);
        self.slow_part
    }

    /// The results that have arrived since the last call. The last step's is held back until the
    /// process `has_succeeded`, since a crash or a hang after the last answer is still a failure.
    pub fn take_results(&mut self, has_succeeded: bool) -> Result<Vec<PartResult<'c>>> {
        let records = self.read_records()?;
        let end = if has_succeeded { self.steps.len() } else { self.steps.len() - 1 };
        let mut results = Vec::new();
        for index in self.taken..end {
            let step = self.steps[index];
            let Some(record) = records.get(index).filter(|record| record.part == step.part) else {
                break;
            };
            // A benchmark reports every part a second time, with its median times.
            let repeats = records.get(self.steps.len() + index);
            results.push(PartResult::reported(self.plan, step, record, repeats));
        }
        self.taken += results.len();
        Ok(results)
    }

    fn report_size(&self) -> u64 {
        self.report.metadata().map_or(0, |metadata| metadata.len())
    }

    fn read_records(&self) -> Result<Vec<Record>> {
        ensure!(self.report_size() <= MAX_REPORT_BYTES, "the answers are over the limit of 1 MiB");
        if !self.report.exists() {
            return Ok(Vec::new());
        }
        let bytes = fs::read(&self.report).context("cannot read the day's report")?;
        Ok(String::from_utf8_lossy(&bytes).lines().map_while(Record::from_line).collect())
    }
}
