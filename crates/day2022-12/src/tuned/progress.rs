//! What the queue and the tiles hand to each other.
//!
//! Only the frontier changes hands, so a switch costs no more than a level. Each keeps its own record
//! of the squares that it has reached, and may go again over ground that the other has covered. That
//! finds nothing new, and each does it at most once: a square is unknown to both until its true level.

use common::Point;

/// A search that is under way, at an even level, where the frontier has the summit's colour.
pub struct Progress {
    /// It may also have squares of earlier levels, and the same one twice.
    pub frontier: Vec<Point>,
    /// How many steps the frontier is from the summit.
    pub level: u32,
    pub from_lowest: Option<u32>,
}

impl Progress {
    pub fn at(summit: Point) -> Self {
        Self { frontier: vec![summit], level: 0, from_lowest: None }
    }
}
