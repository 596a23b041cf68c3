//! The arguments that several commands take.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use common::support::output;
use common::{Day, Part};
use itertools::Itertools;

use crate::days::{DEFAULT_TIMEOUT, Purpose, Request};
use crate::inputs::case::Case;
use crate::terminal;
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

/// What of a day to run, and how.
#[derive(clap::Args)]
pub struct Selection {
    /// Only this part
    #[arg(long, value_name = "1|2", hide_possible_values = true)]
    pub part: Option<Part>,
    /// Only this input of the day's folder, such as `example2` or `input`
    #[arg(long, value_name = "NAME")]
    pub input: Option<String>,
    /// Options for the day. Each replaces a stored one of the same name
    #[arg(last = true, value_name = "ARGS")]
    pub extra: Vec<String>,
}

impl Selection {
    /// The input that the user named, of one day's `cases`.
    pub fn named<'a>(&self, day: Day, cases: &'a [Case]) -> Result<Option<&'a Case>> {
        let is_part = |word: &String| word.split('=').next() == Some("--part");
        ensure!(!self.extra.iter().any(is_part), "--part goes before the `--`");
        let Some(name) = &self.input else { return Ok(None) };
        let inputs = || cases.iter().filter(|case| case.input.exists());
        let case = inputs().find(|case| case.name == *name || case.input.ends_with(name));
        case.map(Some).with_context(|| {
            let names = inputs().map(|case| terminal::one_line(&case.name)).join(", ");
            format!(
                "{day} has no input {name:?}; it has {}",
                if names.is_empty() { "none" } else { &names }
            )
        })
    }

    pub fn request(&self, purpose: Purpose, timeout: Option<Duration>) -> Request<'_> {
        Request {
            purpose,
            part: self.part,
            names_input: self.input.is_some(),
            extra_args: &self.extra,
            timeout,
        }
    }
}

#[derive(clap::Args)]
pub struct OptionalDay {
    /// Such as 2023-07 [default: the day of the current folder, or else the one edited last]
    day: Option<Day>,
}

impl OptionalDay {
    pub fn choose(&self, workspace: &Workspace) -> Result<Day> {
        self.day.map_or_else(|| default_day(workspace), Ok)
    }
}

/// Says which day it takes.
pub fn default_day(workspace: &Workspace) -> Result<Day> {
    let (day, reason) = (of_current_folder(workspace).map(|day| (day, "the day of this folder")))
        .or_else(|| Some((edited_last(workspace)?, "the day edited last")))
        .context("there is no day yet; `cargo xtask new DAY` adds one")?;
    output::note(format_args!("Taking {day}, {reason}"));
    Ok(day)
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
