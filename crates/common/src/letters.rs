//! Reads the capital letters that some puzzles draw as their answer, 6 or 10 pixels high.
//!
//! A shape that is not exactly a known letter is an error, and is never guessed. A part may also
//! just return its picture: `verify` and `submit` read it.
#![cfg_attr(doc, warn(missing_docs))]

use anyhow::Result;
#[doc(inline)]
pub use harness::letters::read;

use crate::{Grid, Point};

/// Reads the letters formed by the cells for which `is_ink` is true.
pub fn read_grid<T>(grid: &Grid<T>, mut is_ink: impl FnMut(&T) -> bool) -> Result<String> {
    read_points(grid.iter().filter(|(_, cell)| is_ink(cell)).map(|(point, _)| point))
}

/// Reads the letters that `ink` draws, wherever on the plane they are.
pub fn read_points(ink: impl IntoIterator<Item = Point>) -> Result<String> {
    let pixels: Vec<_> = ink.into_iter().map(|Point { x, y }| (x, y)).collect();
    harness::letters::read_pixels(&pixels)
}
