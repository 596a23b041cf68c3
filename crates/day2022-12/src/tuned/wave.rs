//! The search as a wave over [bit masks](super::masks), a whole level at a time.
//!
//! In a batch of levels the wave moves only so many columns. So a window with that margin around
//! the frontier runs the batch in registers, and a frontier too wide for one takes several.
//!
//! All is `inline(always)`, so that it is compiled for the SIMD level of its caller.

use common::Point;
use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::masks::{
    self, BLACK, DOWN, LANES, LEFT, LOWEST, Masks, PLANES, RIGHT, Squares, UP, WHITE, Window,
};
use crate::{Heightmap, Steps};

/// Levels in a batch. An even number, so that each batch begins on black.
const BATCH: u32 = 16;
const MARGIN_LANES: u32 = BATCH / PLANES as u32;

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
    // A bit for each lane that holds a square of the last level.
    let mut frontier: u64 = 1 << (summit.x as usize / PLANES);
    let mut level = 0;
    let mut steps = Steps::default();
    while frontier != 0 && steps.from_start.is_none() {
        let before = reached;
        let mut waiting = std::mem::take(&mut frontier);
        while waiting != 0 {
            let lane = next_window(&mut waiting);
            let ground = Ground::load(simd, &masks, lane);
            let wave = Wave::new(simd, before.window(simd, lane));
            let (after, moved) = ground.run_batch(wave);
            reached.add_window(simd, lane, after.black);
            frontier |= moved << lane;

            for (goal, found) in
                [(&masks[LOWEST], &mut steps.from_lowest), (&starts, &mut steps.from_start)]
            {
                // Another window of this batch may still arrive sooner.
                if found.is_none_or(|steps| steps > level) {
                    let goal = Wave::load(simd, goal, lane);
                    if after.touches(&goal) {
                        let steps = level + ground.levels_to(&goal, wave);
                        *found = Some(found.map_or(steps, |other| other.min(steps)));
                    }
                }
            }
        }
        level += BATCH;
    }
    steps
}

/// The first lane of a window for the leftmost `waiting` lanes, which it then clears.
#[inline(always)]
fn next_window(waiting: &mut u64) -> usize {
    const LAST: u32 = LANES as u32 - 16;
    let lane = waiting.trailing_zeros().saturating_sub(MARGIN_LANES).min(LAST);
    *waiting &= if lane == LAST { 0 } else { u64::MAX << (lane + 16 - MARGIN_LANES) };
    lane as usize
}

/// Squares of both colours in a window.
#[derive(Clone, Copy)]
struct Wave<S: Simd> {
    black: Window<S>,
    white: Window<S>,
}

impl<S: Simd> Wave<S> {
    #[inline(always)]
    fn new(simd: S, black: Window<S>) -> Self {
        Self { black, white: [u32x16::splat(simd, 0); PLANES] }
    }

    #[inline(always)]
    fn load(simd: S, squares: &[Squares; 2], lane: usize) -> Self {
        Self { black: squares[BLACK].window(simd, lane), white: squares[WHITE].window(simd, lane) }
    }

    #[inline(always)]
    fn touches(&self, goal: &Self) -> bool {
        (shared_lanes(self.black, goal.black) | shared_lanes(self.white, goal.white)) != 0
    }
}

/// A bit for each lane where the two have a square in common.
#[inline(always)]
fn shared_lanes<S: Simd>(a: Window<S>, b: Window<S>) -> u64 {
    ((a[0] & b[0]) | (a[1] & b[1]) | (a[2] & b[2]) | (a[3] & b[3])).simd_ne(0).to_bitmask()
}

/// The steps that a window allows: for each colour, the squares that can step each way.
struct Ground<S: Simd>([[Window<S>; 4]; 2]);

impl<S: Simd> Ground<S> {
    #[inline(always)]
    fn load(simd: S, masks: &Masks, lane: usize) -> Self {
        let mut ground = [[[u32x16::splat(simd, 0); PLANES]; 4]; 2];
        for colour in [BLACK, WHITE] {
            for way in [LEFT, RIGHT, UP, DOWN] {
                ground[colour][way] = masks[way][colour].window(simd, lane);
            }
        }
        Self(ground)
    }

    /// The wave after a batch, and the lanes in which its last level is new.
    #[inline(always)]
    fn run_batch(&self, mut wave: Wave<S>) -> (Wave<S>, u64) {
        for _ in 0..BATCH / 2 - 1 {
            wave = self.two_levels(wave);
        }
        let [a, b, c, d] = wave.black;
        wave = self.two_levels(wave);
        (wave, shared_lanes(wave.black, [!a, !b, !c, !d]))
    }

    /// Runs a batch again, watching for the level at which it touches `goal`.
    #[inline(always)]
    fn levels_to(&self, goal: &Wave<S>, mut wave: Wave<S>) -> u32 {
        let mut levels = 0;
        while !wave.touches(goal) {
            wave = self.two_levels(wave);
            levels += 2;
        }
        levels - u32::from(shared_lanes(wave.white, goal.white) != 0)
    }

    #[inline(always)]
    fn two_levels(&self, wave: Wave<S>) -> Wave<S> {
        let white = self.approaches::<WHITE>(wave.black);
        let mut black = self.approaches::<BLACK>(white);
        for (new, old) in black.iter_mut().zip(wave.black) {
            *new |= old;
        }
        Wave { black, white }
    }

    /// The squares of `COLOUR` that can step onto one of `to`, which is of the other colour.
    #[inline(always)]
    fn approaches<const COLOUR: usize>(&self, to: Window<S>) -> Window<S> {
        let can = &self.0[COLOUR];
        let none = u32x16::splat(to[0].token(), 0);
        let left = [none.slide::<15>(to[3]), to[0], to[1], to[2]];
        let right = [to[1], to[2], to[3], to[0].slide::<1>(none)];
        let mut from = to;
        for plane in 0..PLANES {
            // Rows 2i and 2i + 1 are both bit i, each in its own colour.
            let on_even_rows = (plane + COLOUR).is_multiple_of(2);
            let column = to[plane];
            let (up, down) =
                if on_even_rows { (column << 1, column) } else { (column, column >> 1) };
            from[plane] = (up & can[UP][plane])
                | (down & can[DOWN][plane])
                | (left[plane] & can[LEFT][plane])
                | (right[plane] & can[RIGHT][plane]);
        }
        from
    }
}
