//! Searches a small map, by placing windows over the frontier for each batch.
//!
//! A window handles the part of the frontier that lies between its margins. If the frontier is too
//! wide for one window, several windows each run the same batch.
//!
//! A batch checks nothing until it ends, but the distances are still right:
//!
//! - **No square is missed.** A square that is `n` levels past the frontier is at the end of a
//!   route of `n` steps from it. A step moves at most one column, and a margin has as many columns
//!   as a batch has levels. So the whole route lies inside the window that handles its first
//!   square.
//! - **No square is found too early.** Every window starts from the squares that were reached
//!   before the batch, and takes only allowed steps. Squares behind the frontier spread too, but
//!   only onto squares that were already reached.
//! - **A square may be found too late,** by a window that contains only a longer route to it.
//!   Another window then contains the shortest route, so a goal's distance is the least that any
//!   window finds.

use std::mem;

use common::Point;
use fearless_simd::prelude::*;

use super::batch::Batch;
use super::level::AllowedSteps;
use super::masks::{self, Area, Masks};
use super::squares::{LaneSet, PLANES, ROWS, Squares, Vector, Window, colour};
use crate::heightmap::{Heightmap, Steps};

/// The number of lanes in the widest map that this search handles. A `LaneSet` has a bit for each.
const MAP_LANES: usize = LaneSet::BITS as usize;

/// Whether the map is small enough for this search. One column must be left free, because the map
/// is moved one square to the right if that makes the summit black.
pub fn fit(map: &Heightmap) -> bool {
    map.width < PLANES * MAP_LANES && map.rows() <= ROWS
}

#[inline(always)]
pub fn fewest_steps<S: Simd, V: Vector<S>>(simd: S, map: &Heightmap) -> Steps {
    let (shift, stride) = (colour(map.summit()), map.stride());
    let [start, summit] = [map.start(), map.summit()].map(|at| at + Point::RIGHT * shift as i64);
    let letters = &map.walled_letters(stride + shift, stride + S::u8s::LEN);
    let area = Area { letters, stride, columns: map.width + shift, rows: map.rows(), start };
    let mut masks = masks::empty();
    masks::build(simd, &area, &mut masks);

    let batch = &mut Batch::<S, V>::new(simd);
    Search { simd, masks: &masks, batch, level: 0, steps: Steps::default() }.run(summit)
}

struct Search<'a, S, V> {
    simd: S,
    masks: &'a Masks<MAP_LANES>,
    batch: &'a mut Batch<S, V>,
    /// The level of the frontier when the current batch started.
    level: u32,
    steps: Steps,
}

impl<S: Simd, V: Vector<S>> Search<'_, S, V> {
    const LEVELS: u32 = Batch::<S, V>::LEVELS as u32;
    /// The width of a margin in lanes, which is the furthest that the frontier can move in one
    /// batch.
    const MARGIN_LANES: usize = Batch::<S, V>::LEVELS.div_ceil(PLANES);
    /// As many low bits as there are lanes between a window's two margins.
    const BETWEEN_MARGINS: LaneSet = (1 << (V::LEN - 2 * Self::MARGIN_LANES)) - 1;
    /// The first lane of the rightmost possible window.
    const LAST_WINDOW: usize = MAP_LANES - V::LEN;

    #[inline(always)]
    fn run(mut self, summit: Point) -> Steps {
        let mut reached = Squares::<MAP_LANES>::NONE;
        reached.add(summit);
        let mut frontier: LaneSet = 1 << (summit.x as usize / PLANES);
        while frontier != 0 && self.steps.from_start.is_none() {
            let before = reached;
            // These are the lanes of the frontier that no window has handled yet in this batch.
            let mut waiting = mem::take(&mut frontier);
            let alone = waiting & !Self::within_margins(Self::window_for(waiting)) == 0;
            while waiting != 0 {
                let lane = Self::window_for(waiting);
                waiting &= !Self::within_margins(lane);
                let mut black = before.window(self.simd, lane);
                frontier |= self.advance(&mut black, lane, alone);
                reached.add_window(self.simd, lane, black);
            }
            self.level += Self::LEVELS;
        }
        self.steps
    }

    /// Runs a batch in the window that begins at `lane`, and returns the lanes of its new frontier.
    ///
    /// `alone` means that this window holds the whole frontier. It then runs further batches for as
    /// long as the frontier stays between its margins, which saves storing and reloading it. On a
    /// real input, most batches run that way.
    #[inline(always)]
    fn advance(&mut self, black: &mut Window<V>, lane: usize, alone: bool) -> LaneSet {
        let allowed = AllowedSteps::load(self.simd, self.masks, lane);
        loop {
            *black = self.batch.run(&allowed, *black);
            self.batch.note_goals(&mut self.steps, self.level, self.masks, lane);
            let frontier = self.batch.frontier(u32::MAX) << lane;
            let stays = frontier != 0 && frontier & !Self::within_margins(lane) == 0;
            if !(alone && stays) || self.steps.from_start.is_some() {
                return frontier;
            }
            self.level += Self::LEVELS;
        }
    }

    /// Chooses the next window, and returns its first lane. It takes the leftmost of `lanes`, and
    /// as many more as fit between two margins, and centres the window on those.
    #[inline(always)]
    fn window_for(lanes: LaneSet) -> usize {
        let first = lanes.trailing_zeros();
        let last = first + (lanes >> first & Self::BETWEEN_MARGINS | 1).ilog2();
        let left_of_centre = V::LEN / 2 - 1;
        ((first + last) as usize / 2).saturating_sub(left_of_centre).min(Self::LAST_WINDOW)
    }

    /// Returns the lanes between the margins of the window that begins at `lane`. A window at the
    /// map's edge needs no margin on that side, since the frontier cannot leave it there.
    #[inline(always)]
    fn within_margins(lane: usize) -> LaneSet {
        let inner = Self::BETWEEN_MARGINS << Self::MARGIN_LANES << lane;
        match lane {
            0 => inner | inner >> Self::MARGIN_LANES,
            _ if lane == Self::LAST_WINDOW => inner | inner << Self::MARGIN_LANES,
            _ => inner,
        }
    }
}
