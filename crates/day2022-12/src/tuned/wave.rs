//! The search as a wave over [bit masks](super::masks), a whole level at a time.
//!
//! In a batch of levels the wave moves only so many columns. So a window with that margin around
//! the frontier runs the batch in registers, and a frontier too wide for one takes several.
//!
//! All is `inline(always)`, so that it is compiled for the SIMD level of its caller.

use std::mem;

use common::Point;
use fearless_simd::Simd;

use super::batch::{Batch, LEVELS};
use super::ground::Ground;
use super::masks::{self, LANES, LOWEST, Lanes, Masks, PLANES, Squares, Window};
use crate::{Heightmap, Steps};

#[inline(always)]
pub fn fewest_steps<S: Simd>(simd: S, map: &Heightmap) -> Steps {
    let shift = masks::colour(map.summit());
    let [start, summit] = [map.start(), map.summit()].map(|at| at + Point::RIGHT * shift as i64);
    let mut masks = masks::NO_MASKS;
    masks::build(simd, map, shift, &mut masks);
    let mut starts = [Squares::NONE; 2];
    starts[masks::colour(start)].add(start);
    let mut reached = Squares::NONE;
    reached.add(summit);

    let batch = &mut Batch::new(simd);
    let mut search =
        Search { simd, masks: &masks, starts: &starts, batch, level: 0, steps: Steps::default() };
    let mut frontier: Lanes = 1 << (summit.x as usize / PLANES);
    while frontier != 0 && search.steps.from_start.is_none() {
        let before = reached;
        let mut waiting = mem::take(&mut frontier);
        let alone = waiting & !within_margins(window_for(waiting)) == 0;
        while waiting != 0 {
            let lane = window_for(waiting);
            waiting &= !within_margins(lane);
            let mut black = before.window(simd, lane);
            frontier |= search.advance(&mut black, lane, alone);
            reached.add_window(simd, lane, black);
        }
        search.level += LEVELS;
    }
    search.steps
}

struct Search<'a, S: Simd> {
    simd: S,
    masks: &'a Masks,
    starts: &'a [Squares; 2],
    batch: &'a mut Batch<S>,
    /// The level from which the current batch runs.
    level: u32,
    steps: Steps,
}

impl<S: Simd> Search<'_, S> {
    /// Runs a batch in the window at `lane`, and returns its frontier. A window that is `alone`
    /// goes straight on while the frontier stays in it, as it does all the way down a real hill.
    #[inline(always)]
    fn advance(&mut self, black: &mut Window<S>, lane: usize, alone: bool) -> Lanes {
        let ground = Ground::load(self.simd, self.masks, lane);
        loop {
            *black = self.batch.run(&ground, *black);
            self.steps.from_lowest =
                self.soonest(self.steps.from_lowest, &self.masks[LOWEST], lane);
            // The start is one of the lowest squares, so it cannot come before them.
            if self.steps.from_lowest.is_some() {
                self.steps.from_start = self.soonest(self.steps.from_start, self.starts, lane);
            }
            let frontier = self.batch.frontier() << lane;
            let stays = frontier != 0 && frontier & !within_margins(lane) == 0;
            if !(alone && stays) || self.steps.from_start.is_some() {
                return frontier;
            }
            self.level += LEVELS;
        }
    }

    /// The first level at `goal` so far. Only a window of the same batch can beat a `known` one.
    #[inline(always)]
    fn soonest(&self, known: Option<u32>, goal: &[Squares; 2], lane: usize) -> Option<u32> {
        if known.is_none_or(|known| known > self.level)
            && let Some(levels) = self.batch.levels_to(goal, lane)
        {
            return Some(known.unwrap_or(u32::MAX).min(self.level + levels));
        }
        known
    }
}

const MARGIN_LANES: u32 = LEVELS.div_ceil(PLANES as u32);
const LAST_WINDOW: usize = LANES - 16;
const INNER_LANES: Lanes = (1 << (16 - 2 * MARGIN_LANES)) - 1;

/// The first lane of a window centred on as many of the leftmost `lanes` as fit its margins.
#[inline(always)]
fn window_for(lanes: Lanes) -> usize {
    let first = lanes.trailing_zeros();
    let last = first + (lanes >> first & INNER_LANES | 1).ilog2();
    ((first + last) as usize / 2).saturating_sub(7).min(LAST_WINDOW)
}

/// The lanes from which a batch cannot leave the window at `lane`.
#[inline(always)]
fn within_margins(lane: usize) -> Lanes {
    let inner = INNER_LANES << MARGIN_LANES << lane;
    match lane {
        0 => inner | inner >> MARGIN_LANES,
        LAST_WINDOW => inner | inner << MARGIN_LANES,
        _ => inner,
    }
}
