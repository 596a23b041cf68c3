//! Computes one level of the search within a window.
//!
//! A set here holds all the squares of its colour that have been reached so far, not only the
//! newest level. Stepping from older ones again adds nothing, and costs less than removing them.

use fearless_simd::prelude::*;

use super::masks::{DOWN, LEFT, Masks, RIGHT, UP};
use super::squares::{BLACK, PLANES, Vector, WHITE, Window};

/// The masks of one window, indexed by colour and then by direction. A square's bit is set if the
/// puzzle allows a step from it in that direction.
pub struct AllowedSteps<V>([[Window<V>; 4]; 2]);

impl<V> AllowedSteps<V> {
    /// Loads the masks of the window that begins at `first_lane`.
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

    /// Returns `from` plus every square of `COLOUR` that can step onto a square of `to`. The
    /// squares of `to` have the other colour.
    #[inline(always)]
    pub fn add_steps_onto<S: Simd, const COLOUR: usize>(
        &self,
        mut from: Window<V>,
        to: Window<V>,
    ) -> Window<V>
    where
        V: Vector<S>,
    {
        // `beside[LEFT][plane]` holds the columns just left of those in `plane`. For plane 0, they
        // are in plane 3 of the previous lane, so that vector has to be shifted. The right side
        // mirrors this.
        let mut beside = [to; 2];
        beside[LEFT] = [to[3].to_next_lane(), to[0], to[1], to[2]];
        beside[RIGHT] = [to[1], to[2], to[3], to[0].slide::<1>(0)];
        for plane in 0..PLANES {
            let (can, column) = (&self.0[COLOUR], to[plane]);
            // Rows `2i` and `2i + 1` share bit `i`. So for a square in an even row, the square
            // below has the same bit, and the square above has the bit before. In an odd row, the
            // square above has the same bit, and the square below has the bit after.
            let on_even_rows = (plane + COLOUR).is_multiple_of(2);
            let (same_bit, next_bit) = if on_even_rows { (DOWN, UP) } else { (UP, DOWN) };
            let shifted = if on_even_rows { column << 1 } else { column >> 1 };
            // `inner` is the side towards the middle of the lane, whose column needs no shift.
            // `outer` is the other side, which is in another lane for planes 0 and 3. Each level
            // depends on the one before, so the slower, shifted values are combined last.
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
