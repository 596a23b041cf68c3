//! Several levels of the search in one window, with no checks until they are done.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::ground::Ground;
use super::masks::{BLACK, Lanes, PLANES, Squares, WHITE, Window};

/// An even number, so that each batch begins on black.
pub const LEVELS: u32 = 16;

/// What a window had reached after each two levels of a batch.
pub struct Batch<S: Simd>([Wave<S>; LEVELS as usize / 2]);

impl<S: Simd> Batch<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let none = [u32x16::splat(simd, 0); PLANES];
        Self([Wave { white: none, black: none }; _])
    }

    /// Spreads from the `black` squares, and returns all the black ones then reached.
    #[inline(always)]
    pub fn run(&mut self, ground: &Ground<S>, mut black: Window<S>) -> Window<S> {
        let none = [u32x16::splat(black[0].token(), 0); PLANES];
        for wave in &mut self.0 {
            let white = ground.add_approaches::<WHITE>(none, black);
            black = ground.add_approaches::<BLACK>(black, white);
            *wave = Wave { white, black };
        }
        black
    }

    #[inline(always)]
    fn last(&self) -> &Wave<S> {
        &self.0[self.0.len() - 1]
    }

    /// The lanes in which the last level is new.
    #[inline(always)]
    pub fn frontier(&self) -> Lanes {
        let [a, b, c, d] = self.0[self.0.len() - 2].black;
        shared_lanes(self.last().black, [!a, !b, !c, !d])
    }

    /// How many levels of this batch it took to touch `goal`, in the window at `lane`.
    #[inline(always)]
    pub fn levels_to(&self, goal: &[Squares; 2], lane: usize) -> Option<u32> {
        let goal = &Wave::load(self.last().black[0].token(), goal, lane);
        if self.last().touches(goal) == [false; 2] {
            return None;
        }
        for (before, wave) in (0..).step_by(2).zip(&self.0) {
            match wave.touches(goal) {
                [true, _] => return Some(before + 1),
                [_, true] => return Some(before + 2),
                _ => {}
            }
        }
        None
    }
}

/// Squares of both colours in a window.
#[derive(Clone, Copy)]
struct Wave<S: Simd> {
    white: Window<S>,
    black: Window<S>,
}

impl<S: Simd> Wave<S> {
    #[inline(always)]
    fn load(simd: S, squares: &[Squares; 2], lane: usize) -> Self {
        Self { white: squares[WHITE].window(simd, lane), black: squares[BLACK].window(simd, lane) }
    }

    /// Whether it shares a white square with `goal`, and whether a black one.
    #[inline(always)]
    fn touches(&self, goal: &Self) -> [bool; 2] {
        [shared_lanes(self.white, goal.white) != 0, shared_lanes(self.black, goal.black) != 0]
    }
}

/// A bit for each lane where the two have a square in common.
#[inline(always)]
fn shared_lanes<S: Simd>(a: Window<S>, b: Window<S>) -> Lanes {
    ((a[0] & b[0]) | (a[1] & b[1]) | (a[2] & b[2]) | (a[3] & b[3])).simd_ne(0).to_bitmask()
}
