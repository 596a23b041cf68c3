//! The file in which one process of a day [reports](common::support::report).

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use common::support::report::Record;
use tempfile::{NamedTempFile, TempPath};

use crate::workspace::Workspace;

const MAX_BYTES: u64 = 1 << 20;

/// It is removed when this is dropped.
pub struct ReportFile(TempPath);

impl ReportFile {
    pub fn create(workspace: &Workspace) -> Result<Self> {
        let file = NamedTempFile::new_in(workspace.scratch()?).context("cannot create a report")?;
        Ok(Self(file.into_temp_path()))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn length(&self) -> u64 {
        self.0.metadata().map_or(0, |metadata| metadata.len())
    }

    pub fn records(&self) -> Result<Vec<Record>> {
        ensure!(self.length() <= MAX_BYTES, "the answers are over the limit of 1 MiB");
        let report = fs::read(&self.0).context("cannot read the day's report")?;
        Ok(String::from_utf8_lossy(&report).lines().map_while(Record::from_line).collect())
    }
}
