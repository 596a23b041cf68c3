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

pub use generate::{Terrain, generate, generate_narrowing};
pub use heightmap::{Height, Heightmap, Steps, can_step};
pub use route::{Route, Routes};

common::solution!(
    parse,
    part1,
    part2,
    picture = |hill, _, part| picture::draw(&hill.map, part),
    title = "Hill Climbing Algorithm",
);

/// A map, and the one search that answers both parts.
struct Hill<'a> {
    map: Heightmap<'a>,
    steps: OnceCell<Steps>,
}

impl Hill<'_> {
    fn steps(&self) -> Steps {
        *self.steps.get_or_init(|| tuned::fewest_steps(&self.map))
    }
}

fn parse(text: &str) -> Result<Hill<'_>> {
    Ok(Hill { map: Heightmap::parse(text)?, steps: OnceCell::new() })
}

fn part1(hill: &Hill) -> Result<u32> {
    hill.steps().from_start.context("no route leads from S to E")
}

fn part2(hill: &Hill) -> Result<u32> {
    hill.steps().from_lowest.context("no route leads from any square of height a to E")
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
    Ok(parse(map)?.steps())
}

/// The routes behind the answers of [`fewest_steps`]. Once the two meet they stay together.
pub fn shortest_routes(map: &str) -> Result<Routes> {
    let map = Heightmap::parse(map)?;
    Ok(route::Search::from_summit(&map).routes(map.start()))
}
