//! One level of the search, within a window.

use fearless_simd::prelude::*;

use super::masks::{DOWN, LEFT, Masks, RIGHT, UP};
use super::squares::{BLACK, PLANES, Vector, WHITE, Window};

/// For each colour, the squares of a window that can step each of the four ways.
pub struct AllowedSteps<V>([[Window<V>; 4]; 2]);

impl<V> AllowedSteps<V> {
    #[inline(always)]
    pub fn load<S: Simd, const STORED_LANES: usize>(
        simd: S,
        masks: &Masks<STORED_LANES>,
        first_lane: usize,
    ) -> Self
    where
        V: Vector<S>,
    {
        let mut allowed = [[[V::splat(simd, 0); PLANES]; 4]; 2];
        for colour in [BLACK, WHITE] {
            for way in [LEFT, RIGHT, UP, DOWN] {
                allowed[colour][way] = masks[way][colour].window(simd, first_lane);
            }
        }
        Self(allowed)
    }

    /// Adds to `from` the squares of `COLOUR` that can step onto `to`, of the other colour.
    #[inline(always)]
    pub fn add_steps_onto<S: Simd, const COLOUR: usize>(
        &self,
        mut from: Window<V>,
        to: Window<V>,
    ) -> Window<V>
    where
        V: Vector<S>,
    {
        let mut beside = [to; 2];
        beside[LEFT] = [to[3].to_next_lane(), to[0], to[1], to[2]];
        beside[RIGHT] = [to[1], to[2], to[3], to[0].slide::<1>(0)];
        for plane in 0..PLANES {
            let (can, column) = (&self.0[COLOUR], to[plane]);
            // One of a square's neighbours in its column has the same bit as it, and one the next.
            let on_even_rows = (plane + COLOUR).is_multiple_of(2);
            let (same_bit, next_bit) = if on_even_rows { (DOWN, UP) } else { (UP, DOWN) };
            let shifted = if on_even_rows { column << 1 } else { column >> 1 };
            // The next level waits for this one, so what is ready last is added last.
            let (inner, outer) = if plane < PLANES / 2 { (RIGHT, LEFT) } else { (LEFT, RIGHT) };
            from[plane] = from[plane]
                .or_and(column, can[same_bit][plane])
                .or_and(beside[inner][plane], can[inner][plane])
                .or_and(shifted, can[next_bit][plane])
                .or_and(beside[outer][plane], can[outer][plane]);
        }
        from
    }
}
