//! The arguments that several commands take.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use harness::{Day, Part};
use itertools::Itertools;

use super::default_day::Effect;
use super::target::{Target, Word};
use crate::days::{DEFAULT_TIMEOUT, Purpose, Request};
use crate::inputs::case::{self, Case, Cases};
use crate::terminal;
use crate::workspace::Workspace;

#[derive(clap::Args, Clone, Copy)]
pub struct Timeout {
    /// Time limit for each part or request [default: 30, or for a part the `timeout` in its answers
    /// file]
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

/// Which input to run, and with which options.
#[derive(clap::Args)]
pub struct Selection {
    /// Use only this input from the day's folder, such as `example2` or `input`
    #[arg(long, value_name = "NAME")]
    pub input: Option<String>,
    /// Options for the day. Each replaces a stored one of the same name
    #[arg(last = true, value_name = "ARGS")]
    pub extra: Vec<String>,
}

impl Selection {
    /// The input that `--input` names, if it was given.
    pub fn named<'a>(&self, day: Day, cases: &'a [Case]) -> Result<Option<&'a Case>> {
        let is_part = |word: &String| word.split('=').next() == Some("--part");
        ensure!(!self.extra.iter().any(is_part), "--part goes before the `--`");
        let Some(name) = &self.input else { return Ok(None) };
        let inputs = cases.iter().filter(|case| case.input.exists()).collect_vec();
        for &case in &inputs {
            if case.name == *name || case.input.ends_with(name) {
                return Ok(Some(case));
            }
        }
        ensure!(!inputs.is_empty(), "{day} has no input {name:?}; it has none");
        let names = inputs.iter().map(|case| terminal::one_line(&case.name)).join(", ");
        bail!("{day} has no input {name:?}; it has {names}")
    }

    pub fn request(
        &self,
        purpose: Purpose,
        part: Option<Part>,
        timeout: Option<Duration>,
    ) -> Request<'_> {
        Request {
            purpose,
            part,
            names_input: self.input.is_some(),
            extra_args: &self.extra,
            timeout,
        }
    }
}

#[derive(clap::Args)]
pub struct OptionalDay {
    /// Such as `2023-07` or `2023 7` [default: the day of the current folder, or else the one
    /// edited last]
    #[arg(value_name = "DAY")]
    words: Vec<Word>,
}

impl OptionalDay {
    pub fn choose(&self, workspace: &Workspace) -> Result<Day> {
        Target::new(&self.words)?.day_or_default(workspace, Effect::Harmless)
    }
}

#[derive(clap::Args)]
pub struct DayAndPart {
    /// A day such as `2023-07` or `2023 7`, and then perhaps the part [default: the day of the
    /// current folder, or else the one edited last]
    #[arg(value_name = "DAY")]
    words: Vec<Word>,
    /// Use this part
    #[arg(long, value_name = "1|2", hide_possible_values = true)]
    part: Option<Part>,
}

impl DayAndPart {
    pub fn target(&self) -> Result<Target> {
        Target::with_part(&self.words, self.part)
    }
}

#[derive(clap::Args)]
pub struct Filters {
    /// Years, or days such as `2023-07` or `2023 7` [default: all]
    #[arg(value_name = "FILTER")]
    words: Vec<Word>,
}

impl Filters {
    pub fn find_cases(&self, workspace: &Workspace) -> Result<Cases> {
        case::find(workspace, &Target::new(&self.words)?.filters)
    }
}
