//! Computes a batch of levels in one window, and only afterwards checks what they reached.
//!
//! A **goal** is a set of squares that the search is looking for: the start for part 1, and all the
//! squares of height `a` for part 2.

use fearless_simd::prelude::*;

use super::level::AllowedSteps;
use super::masks::{LOWEST, Masks, START};
use super::squares::{BLACK, LaneSet, PLANES, Squares, Vector, WHITE, Window};
use crate::heightmap::Steps;

/// The number of levels in a batch, for a window that is `lanes` lanes wide.
///
/// It is a quarter of the window's columns. Each level spreads by at most one column, so each
/// margin needs that many columns, and half of the window is left between them. The number is even,
/// so every batch starts from black squares.
pub const fn levels(lanes: usize) -> usize {
    lanes * PLANES / 4
}

/// The number of levels in a batch with AVX-512, which has the widest windows.
const MAX_LEVELS: usize = levels(16);

/// The squares that the latest batch had reached after each of its levels.
pub struct Batch<S, V> {
    simd: S,
    /// `reached[i][WHITE]` holds the white squares reached by level `2i + 1` of the batch, and
    /// `reached[i][BLACK]` the black ones reached by level `2i + 2`. Each entry includes the
    /// squares of the entries before it. Entries after `LAST` are unused.
    reached: [[Window<V>; 2]; MAX_LEVELS / 2],
}

impl<S: Simd, V: Vector<S>> Batch<S, V> {
    pub const LEVELS: usize = levels(V::LEN);
    /// The index in `reached` of the last two levels.
    const LAST: usize = Self::LEVELS / 2 - 1;

    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self { simd, reached: [[[V::splat(simd, 0); PLANES]; 2]; _] }
    }

    /// Runs a batch. `black` holds the black squares that were reached before it, and the result
    /// holds those that are reached after it.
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

    /// Returns the lanes that contain a square of the batch's last level.
    ///
    /// Only the squares selected by the mask `rows` count. As in a column, bit `i` of that mask
    /// stands for rows `2i` and `2i + 1`, so `u32::MAX` selects every row.
    #[inline(always)]
    pub fn frontier(&self, rows: u32) -> LaneSet {
        shared_lanes(self.last_level(), [V::splat(self.simd, rows); PLANES])
    }

    /// Returns the squares that this window added in its last level. They include its share of the
    /// new frontier, and may include squares that another window reached sooner.
    #[inline(always)]
    pub fn last_level(&self) -> Window<V> {
        let ([a, b, c, d], last) =
            (self.reached[Self::LAST - 1][BLACK], self.reached[Self::LAST][BLACK]);
        [last[0] & !a, last[1] & !b, last[2] & !c, last[3] & !d]
    }

    /// Records in `steps` the distance to each goal that this batch reached. The batch started at
    /// `level`, in the window that begins at `first_lane`.
    #[inline(always)]
    pub fn note_goals<const STORED_LANES: usize>(
        &self,
        steps: &mut Steps,
        level: u32,
        masks: &Masks<STORED_LANES>,
        first_lane: usize,
    ) {
        self.note_goal(&mut steps.from_lowest, level, &masks[LOWEST], first_lane);
        // The start has height `a`, so it cannot be reached before part 2 has an answer.
        if steps.from_lowest.is_some() {
            self.note_goal(&mut steps.from_start, level, &masks[START], first_lane);
        }
    }

    /// Lowers `known`, the best distance to `goal` so far, if this batch found a shorter one.
    ///
    /// A distance from an earlier batch is at most `level`, and cannot be improved. A larger one
    /// came from another window that started at the same level, and this window may have a shorter
    /// route.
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

    /// Returns how many levels this batch took to reach a square of `goal`, if it reached one.
    #[inline(always)]
    fn levels_to<const STORED_LANES: usize>(
        &self,
        goal: &[Squares<STORED_LANES>; 2],
        first_lane: usize,
    ) -> Option<u32> {
        let (white, black) =
            (goal[WHITE].window(self.simd, first_lane), goal[BLACK].window(self.simd, first_lane));
        // The last entry includes all the others, so one test rules out most batches.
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

/// Returns the lanes in which `a` and `b` have at least one square in common.
#[inline(always)]
fn shared_lanes<S: Simd, V: Vector<S>>(a: Window<V>, b: Window<V>) -> LaneSet {
    ((a[0] & b[0]) | (a[1] & b[1]) | (a[2] & b[2]) | (a[3] & b[3])).simd_ne(0).to_bitmask()
}
