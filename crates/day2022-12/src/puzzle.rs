//! The day as a program.

use std::cell::OnceCell;

use anyhow::{Context, Result};
use common::picture::Picture;
use common::{Answer, Day, Part, Solution};

use crate::{Heightmap, Steps, picture, tuned};

/// The day's command-line options: it has none.
#[derive(clap::Args)]
pub struct Puzzle;

/// A map, and the one search that answers both parts.
pub struct Hill<'a> {
    map: Heightmap<'a>,
    steps: OnceCell<Steps>,
}

impl Hill<'_> {
    fn steps(&self) -> Steps {
        *self.steps.get_or_init(|| tuned::fewest_steps(&self.map))
    }
}

impl Solution for Puzzle {
    const DAY: Day = Day::new(2022, 12);
    const TITLE: &str = "Hill Climbing Algorithm";
    type Input<'a> = Hill<'a>;

    fn parse<'a>(&self, text: &'a str) -> Result<Hill<'a>> {
        Ok(Hill { map: Heightmap::parse(text)?, steps: OnceCell::new() })
    }

    fn part1(&self, hill: &Hill) -> Result<Answer> {
        Ok(hill.steps().from_start.context("no route leads from S to E")?.into())
    }

    fn part2(&self, hill: &Hill) -> Result<Answer> {
        Ok(hill
            .steps()
            .from_lowest
            .context("no route leads from any square of height a to E")?
            .into())
    }

    fn picture(&self, hill: &Hill, part: Option<Part>) -> Result<Picture> {
        picture::draw(&hill.map, part)
    }
}
