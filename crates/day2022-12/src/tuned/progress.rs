//! The state that passes between the queue and the tiles when the search switches method.
//!
//! Only the frontier is passed. The first switch also creates the tiles, which copy the map, but a
//! later one costs no more than a level. Each method keeps its own record of visited squares, and
//! may therefore visit squares again that the other has already seen. For example, in a corridor
//! that starts at the summit, they reach the squares at these levels:
//!
//! ```text
//! steps from the summit    0   1   2   3   4   5   6   7   8   9  10  11  12
//! queue, up to level 2     0   1   2
//! tiles, up to level 10   (4) (3)  2   3   4   5   6   7   8   9  10
//! queue, up to level 12                                  (12)(11) 10  11  12
//! ```
//!
//! The numbers in brackets are too high, but the answers are still right. Suppose that the switch
//! is at level `L`. The frontier then has every square that is `L` steps from the summit, and
//! neither the frontier nor a record has a square that is further away.
//!
//! - **No square is found too early.** A square found `n` levels later is `n` allowed steps from a
//!   square that is at most `L` away. So it is at most `L + n` away itself.
//! - **No square is first found too late.** A shortest route to a square that is `L + n` away
//!   passes through the frontier. Its later squares are in neither record, so nothing blocks the
//!   search from following it.
//! - **A second visit changes no answer.** The search ends when it first finds the start. The
//!   answer to part 2 is passed along with the frontier, and keeps its first value.
//!
//! Neither record is ever cleared. So however often they switch, each method's frontier crosses the
//! map at most once.

use common::Point;

/// An unfinished search. Its level is always even, so the frontier is black, as the tiles require.
pub struct Progress {
    /// The squares of the newest level. It may also contain squares of earlier levels, and
    /// duplicates.
    pub frontier: Vec<Point>,
    /// How many steps the frontier is from the summit.
    pub level: u32,
    /// The answer to part 2, once it is known.
    pub from_lowest: Option<u32>,
}

impl Progress {
    pub fn at(summit: Point) -> Self {
        Self { frontier: vec![summit], level: 0, from_lowest: None }
    }
}
