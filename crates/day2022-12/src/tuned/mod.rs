//! The fast path: one search backwards from the summit, which answers both parts.
//!
//! A map of a real input's size is turned into bits, and a whole **level** of the search, all the
//! squares that are one step further, is found with a few dozen vector instructions.
//!
//! ```text
//! column      0  1  2  3 | 4  5  6  7 | 8  9 10 11 | …
//! lane             0     |      1     |      2     | …    four columns side by side
//! plane       0  1  2  3 | 0  1  2  3 | 0  1  2  3 | …    a column's place in its lane
//!
//!             lane 0  1  2  3  4  5  6  7  8  9 10 …      each · is a column, as a `u32`
//!                       ┌───────────────────────┐
//! plane 0          ·  · │·  ·  ·  ·  ·  ·  ·  · │·        one vector
//! plane 1          ·  · │·  ·  ·  ·  ·  ·  ·  · │·        a window is four of them,
//! plane 2          ·  · │·  ·  ·  ·  ·  ·  ·  · │·        8 lanes wide (16 with AVX-512)
//! plane 3          ·  · │·  ·  ·  ·  ·  ·  ·  · │·
//!                       └───────────────────────┘
//!                        margin  frontier  margin
//!                        ◄─────            ─────►         as far as a batch of levels can go
//! ```
//!
//! - A column's neighbour is the same **lane** of the next **plane**, three times out of four. So a
//!   step sideways seldom has to move anything within a vector.
//! - The squares are coloured like a chessboard, with the summit black. A step always changes
//!   colour, so a level holds only one, and 64 rows of it fit the `u32`.
//! - A **window** stays in registers while it runs a **batch** of levels with no checks. Windows
//!   follow the **frontier**, the newest level, so the cost does not grow with levels times area.
//!
//! That is `windows.rs`, up to 255 columns and 64 rows. A larger map starts in `queue.rs`, a square
//! at a time. `tiles.rs` takes over whenever the frontier is wide, and hands back when it narrows.
//!
//! Vector code is `inline(always)`, so that it is compiled for the instruction set of its caller.

mod batch;
mod level;
mod masks;
mod progress;
mod queue;
mod squares;
#[cfg(test)]
mod tests;
mod tiles;
mod windows;

use std::ops::ControlFlow::{Break, Continue};

use fearless_simd::prelude::*;
use fearless_simd::{Level as InstructionSet, dispatch, u32x8, u32x16};

use crate::heightmap::{Heightmap, Steps};
use progress::Progress;
use queue::Queue;
use squares::Vector;
use tiles::Tiles;

/// With a frontier of more squares than this, windows are quicker than the queue.
const WIDEST_QUEUE: usize = 32;

pub fn fewest_steps(map: &Heightmap) -> Steps {
    dispatch!(InstructionSet::new(), simd => search_with(simd, map))
}

#[inline(always)]
fn search_with<S: Simd>(simd: S, map: &Heightmap) -> Steps {
    // x86 without AVX2 is too rare to compile the windows twice more in every first build.
    if const { cfg!(target_arch = "x86_64") && S::u32s::LEN < 8 } {
        queue::fewest_steps(map)
    } else if const { S::u32s::LEN == 16 } {
        search::<S, u32x16<S>, 16>(simd, map)
    } else {
        search::<S, u32x8<S>, 8>(simd, map)
    }
}

#[inline(always)]
fn search<S: Simd, V: Vector<S>, const WINDOW_LANES: usize>(simd: S, map: &Heightmap) -> Steps {
    if windows::fit(map) {
        return windows::fewest_steps::<S, V>(simd, map);
    } else if !tiles::fit(map) {
        return queue::fewest_steps(map);
    }
    take_turns::<S, V, WINDOW_LANES>(simd, map, WIDEST_QUEUE)
}

/// The queue searches while the frontier is narrow, and the tiles while it is wide.
#[inline(always)]
fn take_turns<S: Simd, V: Vector<S>, const WINDOW_LANES: usize>(
    simd: S,
    map: &Heightmap,
    widest_queue: usize,
) -> Steps {
    let (mut queue, mut tiles) = (Queue::new(map), None);
    let (mut progress, mut widest) = (Progress::at(map.summit()), widest_queue);
    loop {
        let turn = queue.search(progress, widest);
        let turn = match turn {
            Continue(wide) => tiles
                .get_or_insert_with(|| Tiles::<WINDOW_LANES>::new(map))
                .search::<S, V>(simd, wide),
            Break(_) => turn,
        };
        match turn {
            Continue(sparse) => progress = sparse,
            Break(steps) => return steps,
        }
        // A frontier that is large but scattered would otherwise go straight back.
        widest = widest_queue.max(2 * progress.frontier.len());
    }
}
