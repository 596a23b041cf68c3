//! This end of a day's [report](common::report).

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;
use std::{fs, process};

use anyhow::{Context, Result, ensure};
use common::Part;
use common::report::{Outcome, Record};

use crate::workspace::Workspace;

const MAX_BYTES: u64 = 1 << 20;

/// An empty file for one process to report in, removed when this is dropped.
pub struct ReportFile(pub PathBuf);

impl ReportFile {
    pub fn create(workspace: &Workspace) -> Result<Self> {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        let name = format!("report-{}-{}", process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
        let path = workspace.scratch(&name)?;
        fs::write(&path, "").with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Self(path))
    }

    pub fn length(&self) -> u64 {
        self.0.metadata().map_or(0, |metadata| metadata.len())
    }

    /// A line that a kill cut short is no record.
    pub fn records(&self) -> Result<Vec<Record>> {
        ensure!(self.length() <= MAX_BYTES, "the answers are over the limit of 1 MiB");
        let report = fs::read(&self.0).context("cannot read the day's report")?;
        let lines = report.split(|&byte| byte == b'\n');
        Ok(lines.map_while(parse_line).collect())
    }
}

impl Drop for ReportFile {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.0);
    }
}

/// The reverse of [`Record::to_line`].
fn parse_line(line: &[u8]) -> Option<Record> {
    let (part, kind, text, parse_time, time): (u8, &str, _, _, _) =
        serde_json::from_slice(line).ok()?;
    let outcome = match kind {
        "answer" => Outcome::Answer(text),
        "unwritten" => Outcome::Unwritten,
        "absent" => Outcome::Absent,
        "error" => Outcome::Error(text),
        "panic" => Outcome::Panic(text),
        _ => return None,
    };
    Some(Record {
        part: Part::BOTH.into_iter().find(|&known| known as u8 == part)?,
        outcome,
        parse_time: Duration::from_nanos(parse_time),
        time: Duration::from_nanos(time),
    })
}
