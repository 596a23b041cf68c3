//! Searches a small map: places windows over the frontier, batch after batch.
//!
//! A window runs a batch for the part of the frontier that is within its margins. A frontier too
//! wide for one window takes several.
//!
//! A batch checks nothing until it ends, and yet it cannot miss or misnumber a square:
//!
//! - **None is missed.** A square that is `n` levels past the frontier is at the end of a route of
//!   `n` steps from it. A step moves at most one column, and a margin has as many columns as a batch
//!   has levels. So the whole route lies in the window that has its start within the margins.
//! - **None comes early.** Every window starts from what was reached before the batch, and takes only
//!   allowed steps. Older squares spread too, but only onto squares that were reached already.
//! - **One may come late**, in a window that holds only a longer way to it. Another window then has
//!   the short way, so a goal's level is the least that any window gives.

use std::mem;

use common::Point;
use fearless_simd::prelude::*;

use super::batch::Batch;
use super::level::AllowedSteps;
use super::masks::{self, Area, Masks};
use super::squares::{LaneSet, PLANES, ROWS, Squares, Vector, Window, colour};
use crate::heightmap::{Heightmap, Steps};

/// How many lanes the widest map has.
const MAP_LANES: usize = LaneSet::BITS as usize;

/// One column is spare, for moving the summit onto black.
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
    /// The level from which the current batch runs.
    level: u32,
    steps: Steps,
}

impl<S: Simd, V: Vector<S>> Search<'_, S, V> {
    const LEVELS: u32 = Batch::<S, V>::LEVELS as u32;
    /// How many lanes a batch can cross.
    const MARGIN_LANES: usize = Batch::<S, V>::LEVELS.div_ceil(PLANES);
    const BETWEEN_MARGINS: LaneSet = (1 << (V::LEN - 2 * Self::MARGIN_LANES)) - 1;
    const LAST_WINDOW: usize = MAP_LANES - V::LEN;

    #[inline(always)]
    fn run(mut self, summit: Point) -> Steps {
        let mut reached = Squares::<MAP_LANES>::NONE;
        reached.add(summit);
        let mut frontier: LaneSet = 1 << (summit.x as usize / PLANES);
        while frontier != 0 && self.steps.from_start.is_none() {
            let before = reached;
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

    /// Runs a batch in the window at `lane`, and returns its frontier. A window that is `alone`
    /// goes straight on while the frontier stays in it, as it does for most of a real hill.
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

    /// The first lane of a window centred on as many of the leftmost `lanes` as fit its margins.
    #[inline(always)]
    fn window_for(lanes: LaneSet) -> usize {
        let first = lanes.trailing_zeros();
        let last = first + (lanes >> first & Self::BETWEEN_MARGINS | 1).ilog2();
        let left_of_centre = V::LEN / 2 - 1;
        ((first + last) as usize / 2).saturating_sub(left_of_centre).min(Self::LAST_WINDOW)
    }

    /// The lanes from which a batch cannot leave the window at `lane`. At the edge of the map, no
    /// margin is needed.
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
