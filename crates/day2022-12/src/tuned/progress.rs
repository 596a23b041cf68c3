//! What the queue and the tiles hand to each other.
//!
//! Only the frontier changes hands, so a switch costs no more than a level. Each keeps its own record
//! of the squares that it has reached, and so may go back over the other's ground. In a corridor that
//! starts at the summit, they reach the squares at these levels:
//!
//! ```text
//! steps from the summit    0   1   2   3   4   5   6   7   8   9  10  11  12
//! queue, up to level 2     0   1   2
//! tiles, up to level 10   (4) (3)  2   3   4   5   6   7   8   9  10
//! queue, up to level 12                                  (12)(11) 10  11  12
//! ```
//!
//! The numbers in brackets are too high, and yet no answer is wrong. At a hand-over at level `L`, the
//! frontier has every square that is `L` steps away, and neither it nor a record has one that is further.
//!
//! - **None comes early.** A square found `n` levels later is `n` allowed steps from one that is at
//!   most `L` away. So it is at most `L + n` away, and no record gets ahead of the level.
//! - **None comes late the first time.** A shortest route to a square `L + n` away passes through the
//!   frontier. After that its squares are in neither record, so nothing stops the search along it.
//! - **A second time does not count.** The start ends the search when it is first found, and
//!   `from_lowest` goes with the frontier and keeps its first value.
//!
//! Each goes over a square at most once, so the ground that both cover at most doubles the work.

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
