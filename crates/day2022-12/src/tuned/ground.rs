//! One level of the search, within a window.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::masks::{BLACK, DOWN, LEFT, Masks, PLANES, RIGHT, UP, WHITE, Window};

/// The steps that a window allows: for each colour, the squares that can step each way.
pub struct Ground<S: Simd>([[Window<S>; 4]; 2]);

impl<S: Simd> Ground<S> {
    #[inline(always)]
    pub fn load(simd: S, masks: &Masks, lane: usize) -> Self {
        let mut ground = [[[u32x16::splat(simd, 0); PLANES]; 4]; 2];
        for colour in [BLACK, WHITE] {
            for way in [LEFT, RIGHT, UP, DOWN] {
                ground[colour][way] = masks[way][colour].window(simd, lane);
            }
        }
        Self(ground)
    }

    /// Adds to `from` the squares of `COLOUR` that can step onto `to`, of the other colour.
    #[inline(always)]
    pub fn add_approaches<const COLOUR: usize>(
        &self,
        mut from: Window<S>,
        to: Window<S>,
    ) -> Window<S> {
        let none = u32x16::splat(to[0].token(), 0);
        let mut beside = [to; 2];
        beside[LEFT] = [none.slide::<15>(to[3]), to[0], to[1], to[2]];
        beside[RIGHT] = [to[1], to[2], to[3], to[0].slide::<1>(none)];
        for plane in 0..PLANES {
            let (can, column) = (&self.0[COLOUR], to[plane]);
            let mut found = from[plane];
            // Rows 2i and 2i + 1 are both bit i, each in its own colour.
            let on_even_rows = (plane + COLOUR).is_multiple_of(2);
            let (same_bit, next_bit) = if on_even_rows { (DOWN, UP) } else { (UP, DOWN) };
            let shifted = if on_even_rows { column << 1 } else { column >> 1 };
            // The next level waits for this one, so what is ready last is added last.
            found = or_and(found, column, can[same_bit][plane]);
            let (inner, outer) = if plane < PLANES / 2 { (RIGHT, LEFT) } else { (LEFT, RIGHT) };
            found = or_and(found, beside[inner][plane], can[inner][plane]);
            found = or_and(found, shifted, can[next_bit][plane]);
            from[plane] = or_and(found, beside[outer][plane], can[outer][plane]);
        }
        from
    }
}

/// `a | b & c`. As one AVX-512 instruction it also keeps the compiler from reordering a chain.
#[inline(always)]
fn or_and<S: Simd>(a: u32x16<S>, b: u32x16<S>, c: u32x16<S>) -> u32x16<S> {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = a.token().level().as_avx512() {
        use std::arch::x86_64::{__m512i, _mm512_ternarylogic_epi32};

        fearless_simd::kernel!(
            #[inline(always)]
            fn or_and(avx512: Avx512, a: __m512i, b: __m512i, c: __m512i) -> __m512i {
                _mm512_ternarylogic_epi32::<{ 0xF0 | 0xCC & 0xAA }>(a, b, c)
            }
        );
        return or_and(avx512, a.into(), b.into(), c.into()).simd_into(a.token());
    }
    a | (b & c)
}
