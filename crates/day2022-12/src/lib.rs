//! # 2022 day 12: Hill Climbing Algorithm
//!
//! A heightmap has squares from `a` up to `z`, a start `S` at height `a` and a summit `E` at
//! height `z`. How few steps reach the summit from the start, and from any lowest square?
//!
//! This file has the rule and the plain solution. [`fewest_steps`] gives the same answers by the
//! kernels in `tuned/`, which the crate's README explains.
#![warn(missing_docs)]

mod generate;
mod heightmap;
mod picture;
mod puzzle;
mod route;
mod tuned;

use anyhow::Result;

pub use generate::{Terrain, generate};
pub use heightmap::{Height, Heightmap};
pub use puzzle::Puzzle;
pub use route::{Route, Routes, shortest_routes};

/// The fewest steps to the summit, or `None` where there is no route.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Steps {
    /// Part 1: from `S`.
    pub from_start: Option<u32>,
    /// Part 2: from the best square of height `a`, `S` included.
    pub from_lowest: Option<u32>,
}

/// A step climbs at most one, and may drop any distance.
pub fn can_step(from: Height, to: Height) -> bool {
    to.0 <= from.0 + 1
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
    Ok(tuned::fewest_steps(&Heightmap::parse(map)?))
}
