//! Several levels of the search in one window, with no checks until they are done.

use fearless_simd::prelude::*;

use super::level::AllowedSteps;
use super::masks::{LOWEST, Masks, START};
use super::squares::{BLACK, LaneSet, PLANES, Squares, Vector, WHITE, Window};
use crate::heightmap::Steps;

/// How many levels a batch runs in a window of some `lanes`: a quarter of its columns. A level moves
/// one column, so that leaves half of the window between its two margins. It is even, so that each
/// batch begins on black.
pub const fn levels(lanes: usize) -> usize {
    lanes * PLANES / 4
}

/// Enough for the widest window.
const MAX_LEVELS: usize = levels(16);

pub struct Batch<S, V> {
    simd: S,
    /// `reached[i][WHITE]` has every white square of the window up to the batch's level `2i + 1`, and
    /// `reached[i][BLACK]` every black one up to `2i + 2`. So each holds all that is in the one before
    /// it. Those after `LAST` stay empty.
    reached: [[Window<V>; 2]; MAX_LEVELS / 2],
}

impl<S: Simd, V: Vector<S>> Batch<S, V> {
    pub const LEVELS: usize = levels(V::LEN);
    const LAST: usize = Self::LEVELS / 2 - 1;

    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self { simd, reached: [[[V::splat(simd, 0); PLANES]; 2]; _] }
    }

    /// Spreads from the `black` squares, and returns all the black ones then reached.
    #[inline(always)]
    pub fn run(&mut self, allowed: &AllowedSteps<V>, mut black: Window<V>) -> Window<V> {
        let none = [V::splat(self.simd, 0); PLANES];
        for reached in &mut self.reached[..=Self::LAST] {
            let white = allowed.add_steps_onto::<S, WHITE>(none, black);
            black = allowed.add_steps_onto::<S, BLACK>(black, white);
            (reached[WHITE], reached[BLACK]) = (white, black);
        }
        black
    }

    /// The lanes in which the last level is new, within `rows`, a bit for each two.
    #[inline(always)]
    pub fn frontier(&self, rows: u32) -> LaneSet {
        shared_lanes(self.last_level(), [V::splat(self.simd, rows); PLANES])
    }

    /// The squares that only the last level reached.
    #[inline(always)]
    pub fn last_level(&self) -> Window<V> {
        let ([a, b, c, d], last) =
            (self.reached[Self::LAST - 1][BLACK], self.reached[Self::LAST][BLACK]);
        [last[0] & !a, last[1] & !b, last[2] & !c, last[3] & !d]
    }

    /// Notes in `steps` the goals that this batch touched. It ran from `level`, at `first_lane`.
    #[inline(always)]
    pub fn note_goals<const STORED_LANES: usize>(
        &self,
        steps: &mut Steps,
        level: u32,
        masks: &Masks<STORED_LANES>,
        first_lane: usize,
    ) {
        self.note_goal(&mut steps.from_lowest, level, &masks[LOWEST], first_lane);
        // The start is one of the lowest squares, so it cannot come before them.
        if steps.from_lowest.is_some() {
            self.note_goal(&mut steps.from_start, level, &masks[START], first_lane);
        }
    }

    /// Only another window of the same batch can beat what is `known`.
    #[inline(always)]
    fn note_goal<const STORED_LANES: usize>(
        &self,
        known: &mut Option<u32>,
        level: u32,
        goal: &[Squares<STORED_LANES>; 2],
        first_lane: usize,
    ) {
        if known.is_none_or(|known| known > level)
            && let Some(levels) = self.levels_to(goal, first_lane)
        {
            *known = Some(known.unwrap_or(u32::MAX).min(level + levels));
        }
    }

    /// How many levels of this batch it took to touch `goal`, in the window at `first_lane`.
    #[inline(always)]
    fn levels_to<const STORED_LANES: usize>(
        &self,
        goal: &[Squares<STORED_LANES>; 2],
        first_lane: usize,
    ) -> Option<u32> {
        let (white, black) =
            (goal[WHITE].window(self.simd, first_lane), goal[BLACK].window(self.simd, first_lane));
        let last = &self.reached[Self::LAST];
        if shared_lanes(last[WHITE], white) == 0 && shared_lanes(last[BLACK], black) == 0 {
            return None;
        }
        for (before, reached) in (0..).step_by(2).zip(&self.reached) {
            if shared_lanes(reached[WHITE], white) != 0 {
                return Some(before + 1);
            } else if shared_lanes(reached[BLACK], black) != 0 {
                return Some(before + 2);
            }
        }
        None
    }
}

/// A bit for each lane where the two have a square in common.
#[inline(always)]
fn shared_lanes<S: Simd, V: Vector<S>>(a: Window<V>, b: Window<V>) -> LaneSet {
    ((a[0] & b[0]) | (a[1] & b[1]) | (a[2] & b[2]) | (a[3] & b[3])).simd_ne(0).to_bitmask()
}
