//! # 2022 day 12: Hill Climbing Algorithm
//!
//! A heightmap has squares from `a` up to `z`, a start `S` at height `a` and a summit `E` at
//! height `z`. How few steps reach the summit from the start, and from any lowest square?
//!
//! The program uses the fast search in `tuned/`, which starts with a diagram. The tests compare that
//! with the reference implementation in this file.
#![warn(missing_docs)]

mod generate;
mod heightmap;
mod picture;
mod route;
mod tuned;

use std::cell::OnceCell;

use anyhow::{Context, Result};
use common::picture::Picture;
use common::{Answer, Day, Part, Solution};

pub use generate::{Terrain, generate, generate_narrowing};
pub use heightmap::{Height, Heightmap, Steps, can_step};
pub use route::{Route, Routes};

/// The day's command-line options: it has none.
#[derive(clap::Args)]
pub struct Puzzle;

impl Solution for Puzzle {
    const DAY: Day = Day::new(2022, 12);
    const TITLE: &str = "Hill Climbing Algorithm";
    type Input<'a> = Hill<'a>;

    fn parse<'a>(&self, text: &'a str) -> Result<Hill<'a>> {
        Ok(Hill { map: Heightmap::parse(text)?, steps: OnceCell::new() })
    }

    fn part1(&self, hill: &Hill) -> Result<Answer> {
        let steps = hill.steps().from_start;
        Ok(steps.context("no route leads from S to E")?.into())
    }

    fn part2(&self, hill: &Hill) -> Result<Answer> {
        let steps = hill.steps().from_lowest;
        Ok(steps.context("no route leads from any square of height a to E")?.into())
    }

    fn picture(&self, hill: &Hill, part: Option<Part>) -> Result<Picture> {
        picture::draw(&hill.map, part)
    }
}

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

/// [`fewest_steps`], by a breadth-first search for each part.
pub fn fewest_steps_plainly(map: &Heightmap) -> Steps {
    let heights = map.heights();
    let climb = |starts: Vec<_>| {
        heights.distances(starts, |from, to| can_step(heights[from], heights[to]))[map.summit()]
    };
    let lowest = heights.points().filter(|&square| heights[square] == Height::LOWEST);
    Steps { from_start: climb(vec![map.start()]), from_lowest: climb(lowest.collect()) }
}

/// The answers to both parts.
///
/// ```
/// let steps = day2022_12::fewest_steps("Sabqponm\nabcryxxl\naccszExk\nacctuvwj\nabdefghi")?;
/// assert_eq!((steps.from_start, steps.from_lowest), (Some(31), Some(29)));
/// # anyhow::Ok(())
/// ```
pub fn fewest_steps(map: &str) -> Result<Steps> {
    Ok(Puzzle.parse(map)?.steps())
}

/// The routes behind the answers of [`fewest_steps`]. Once the two meet they stay together.
pub fn shortest_routes(map: &str) -> Result<Routes> {
    let map = Heightmap::parse(map)?;
    Ok(route::Search::from_summit(&map).routes(map.start()))
}
