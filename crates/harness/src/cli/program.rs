//! What the command line needs to know about a day.

use std::env;

use anyhow::{Result, bail};
use clap::{ArgMatches, Command};

use crate::draw::Scene;
use crate::{Answer, Day, Part};

/// A day, behind trait objects so that the command line is compiled once for all days.
pub struct Program {
    /// Which puzzle it solves.
    pub day: Day,
    /// The puzzle's title. It may be empty.
    pub title: &'static str,
    /// Adds the day's own options.
    pub add_options: fn(Command) -> Command,
    /// Reads those options.
    pub solver: fn(&ArgMatches) -> Result<Box<dyn Solver>, clap::Error>,
}

impl Program {
    pub(super) fn name(&self) -> String {
        format!("{} {}", self.day, self.title).trim_end().to_owned()
    }

    /// A day that was copied from another may still have that day's `DAY`. Under `cargo run`, it
    /// would then read the wrong input.
    pub(super) fn ensure_day_matches_binary(&self) -> Result<()> {
        let path = env::current_exe().unwrap_or_default();
        let named = path.file_stem().and_then(|name| name.to_str()?.parse::<Day>().ok());
        if let Some(named) = named.filter(|&named| named != self.day) {
            bail!("this is {named}, but its `Solution::DAY` is {}", self.day);
        }
        Ok(())
    }
}

/// A day with its options.
pub trait Solver {
    /// Parses the input.
    fn parse<'a>(&'a self, text: &'a str) -> Result<Box<dyn Parsed + 'a>>;
}

/// A day with its parsed input.
pub trait Parsed {
    /// Answers one part.
    fn solve(&self, part: Part) -> Result<Answer>;

    /// Draws one part, or both.
    fn scene(&self, part: Option<Part>) -> Result<Scene>;
}
