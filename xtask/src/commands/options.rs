//! The arguments that several commands take.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result};
use common::Day;
use common::support::output;

use crate::days::DEFAULT_TIMEOUT;
use crate::workspace::{Workspace, files_below, modified};

#[derive(clap::Args, Clone, Copy)]
pub struct Timeout {
    /// Give up on a part, or a request, after this long [default: 30, or for a part the `timeout`
    /// of its answers file]
    #[arg(long = "timeout", value_name = "SECS", value_parser = seconds)]
    pub given: Option<Duration>,
}

impl Timeout {
    pub fn for_request(self) -> Duration {
        self.given.unwrap_or(DEFAULT_TIMEOUT)
    }
}

fn seconds(text: &str) -> Result<Duration> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).context("expected a number of seconds above 0")
}

#[derive(clap::Args)]
pub struct OptionalDay {
    /// Such as 2023-07 [default: the day of the current folder, or else the one edited last]
    day: Option<Day>,
}

impl OptionalDay {
    /// Says which day it takes, unless the user named one.
    pub fn choose(&self, workspace: &Workspace) -> Result<Day> {
        if let Some(day) = self.day {
            return Ok(day);
        }
        let (day, reason) = (of_current_folder(workspace)
            .map(|day| (day, "the day of this folder")))
        .or_else(|| Some((edited_last(workspace)?, "the day edited last")))
        .context("there is no day yet; `cargo xtask new DAY` adds one")?;
        output::note(format_args!("Taking {day}, {reason}"));
        Ok(day)
    }
}

fn of_current_folder(workspace: &Workspace) -> Option<Day> {
    let here = env::current_dir().and_then(fs::canonicalize).ok()?;
    let is_in = |folder: &Path| folder.canonicalize().is_ok_and(|folder| here.starts_with(folder));
    let mut days = workspace.days.iter();
    days.find(|&(&day, package)| is_in(package.folder()) || is_in(&workspace.inputs(day)))
        .map(|(&day, _)| day)
}

/// Going by source files and manifests.
fn edited_last(workspace: &Workspace) -> Option<Day> {
    let is_code =
        |file: &&PathBuf| file.extension().is_some_and(|end| end == "rs" || end == "toml");
    let last_edit =
        |folder| files_below(folder).iter().filter(is_code).map(|it| modified(it)).max();
    let days = workspace.days.iter();
    days.max_by_key(|(_, package)| last_edit(package.folder())).map(|(&day, _)| day)
}
