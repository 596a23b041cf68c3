//! The fast search: one breadth-first search backwards from the summit, which answers both parts.
//!
//! At heart it is a plain search over sets of bits, with one bit for each square:
//!
//! ```text
//! reached = the summit
//! for steps in 1, 2, 3 … until nothing is added:
//!     reached |= every square that can step left, right, up or down onto `reached`
//!     if `reached` has its first square of height `a`, part 2 is `steps`
//!     if `reached` has the start, part 1 is `steps`, and the search ends
//! ```
//!
//! Each pass of that loop adds one **level**, and the newest level is the **frontier**. Four
//! optimisations bring a pass down to a few dozen vector instructions:
//!
//! 1. **Half the squares.** The squares are coloured like a chessboard, with the summit black.
//!    Every step changes colour, so a pass computes only one colour. A column of up to 64 rows is
//!    stored as two `u32`s, one for each colour.
//! 2. **Cheap steps sideways.** Moving data within a vector is slow. So the columns are dealt in
//!    turn into four arrays, called **planes**, and a **lane** is an index into those. For three
//!    columns out of four, the column to the right is then in the same lane of the next plane.
//! 3. **Only where the frontier is.** A pass covers a **window**, which is a range of columns that
//!    fits in four vectors, one for each plane. Windows are placed over the frontier.
//! 4. **Few checks.** A window stays in registers for a **batch** of several passes, and the checks
//!    come afterwards. Its **margins** leave the frontier room to spread meanwhile.
//!
//! ```text
//! column      0  1  2  3 | 4  5  6  7 | 8  9 10 11 | …
//! lane             0     |      1     |      2     | …    four columns side by side
//! plane       0  1  2  3 | 0  1  2  3 | 0  1  2  3 | …    a column's place in its lane
//!
//!             lane 0  1  2  3  4  5  6  7  8  9 10 …      each · is one colour of a column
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
//! `windows.rs` does that for maps of up to 255 columns and 64 rows. A larger map starts in
//! `queue.rs`, which visits one square at a time. Whenever the frontier is wide, `tiles.rs` takes
//! over with windows in fixed positions, and it hands back when the frontier narrows.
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

/// When the frontier has more squares than this, the tiles are quicker than the queue.
const WIDEST_QUEUE: usize = 32;

pub fn fewest_steps(map: &Heightmap) -> Steps {
    dispatch!(InstructionSet::new(), simd => search_with(simd, map))
}

#[inline(always)]
fn search_with<S: Simd>(simd: S, map: &Heightmap) -> Steps {
    // x86 CPUs without AVX2 use the queue. They are rare, and compiling the vector code for two
    // more instruction sets would slow down everyone's first build.
    if const { cfg!(target_arch = "x86_64") && S::u32s::LEN < 8 } {
        queue::fewest_steps(map)
    } else if const { S::u32s::LEN == 16 } {
        search::<S, u32x16<S>, 16>(simd, map)
    } else {
        search::<S, u32x8<S>, 8>(simd, map)
    }
}

/// Picks a method by the size of the map. `V` is a vector of `WINDOW_LANES` lanes.
#[inline(always)]
fn search<S: Simd, V: Vector<S>, const WINDOW_LANES: usize>(simd: S, map: &Heightmap) -> Steps {
    if windows::fit(map) {
        return windows::fewest_steps::<S, V>(simd, map);
    } else if !tiles::fit(map) {
        return queue::fewest_steps(map);
    }
    take_turns::<S, V, WINDOW_LANES>(simd, map, WIDEST_QUEUE)
}

/// Searches a large map, with the queue while the frontier is narrow and the tiles while it is
/// wide.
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
        // The tiles also give up on a frontier that is large but scattered. Raising the limit keeps
        // the queue from handing that straight back to them.
        widest = widest_queue.max(2 * progress.frontier.len());
    }
}
