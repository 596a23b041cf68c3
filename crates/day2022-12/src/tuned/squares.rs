//! Sets of squares, with one bit for each square. `Squares` holds a set in memory, and `Window`
//! holds a part of one in vectors.

use common::Point;
use fearless_simd::prelude::*;
use fearless_simd::{u32x8, u32x16};

pub const PLANES: usize = 4;

/// The number of rows that a column can hold: 32 black squares in one `u32`, and 32 white in
/// another.
pub const ROWS: usize = 2 * u32::BITS as usize;

/// A set of lanes. Bit `n` is set if lane `n` is in it.
pub type LaneSet = u64;

// The colours, which are indices into arrays that have an entry for each.
pub const BLACK: usize = 0;
pub const WHITE: usize = 1;

pub fn colour(square: Point) -> usize {
    (square.x + square.y) as usize % 2
}

/// The squares of one colour within a window, as one vector for each plane.
pub type Window<V> = [V; PLANES];

/// Converts set bits to positions, and appends those to `squares`. `lanes` is one `plane` of a
/// window of black squares, and `corner` is the position of that window's top left square.
pub fn list_black(corner: Point, plane: usize, lanes: &[u32], squares: &mut Vec<Point>) {
    for (lane, mut rest) in lanes.iter().copied().enumerate() {
        let x = (lane * PLANES + plane) as i64;
        while rest != 0 {
            squares.push(corner + Point::new(x, 2 * i64::from(rest.trailing_zeros()) + x % 2));
            rest &= rest - 1;
        }
    }
}

/// A vector that holds one plane of a window, with a column in each lane.
pub trait Vector<S: Simd>: SimdInt<S, Element = u32> {
    /// Moves each column up by one lane. Lane 0 becomes empty, and the last column is dropped.
    fn to_next_lane(self) -> Self;

    /// Returns `self | (b & c)`.
    #[inline(always)]
    fn or_and(self, b: Self, c: Self) -> Self {
        self | (b & c)
    }
}

impl<S: Simd> Vector<S> for u32x8<S> {
    #[inline(always)]
    fn to_next_lane(self) -> Self {
        Self::splat(self.token(), 0).slide::<{ 8 - 1 }>(self)
    }
}

impl<S: Simd> Vector<S> for u32x16<S> {
    #[inline(always)]
    fn to_next_lane(self) -> Self {
        Self::splat(self.token(), 0).slide::<{ 16 - 1 }>(self)
    }

    /// AVX-512 does this in one instruction. Using that explicitly also keeps the compiler from
    /// reordering a chain of these calls, whose order `level.rs` has chosen for low latency.
    #[inline(always)]
    fn or_and(self, b: Self, c: Self) -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx512) = self.token().level().as_avx512() {
            use std::arch::x86_64::{__m512i, _mm512_ternarylogic_epi32};

            // The instruction takes its operation as an 8-bit truth table. Applying an expression
            // to these three constants gives the table for that expression.
            const A: i32 = 0b1111_0000;
            const B: i32 = 0b1100_1100;
            const C: i32 = 0b1010_1010;
            fearless_simd::kernel!(
                #[inline(always)]
                fn or_and(avx512: Avx512, a: __m512i, b: __m512i, c: __m512i) -> __m512i {
                    _mm512_ternarylogic_epi32::<{ A | B & C }>(a, b, c)
                }
            );
            return or_and(avx512, self.into(), b.into(), c.into()).simd_into(self.token());
        }
        self | (b & c)
    }
}

/// A set of squares of one colour, indexed by plane and then by lane. Bit `i` of a column stands
/// for row `2i` or row `2i + 1`, whichever has this colour in that column.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Squares<const STORED_LANES: usize>(pub [[u32; STORED_LANES]; PLANES]);

impl<const STORED_LANES: usize> Squares<STORED_LANES> {
    pub const NONE: Self = Self([[0; STORED_LANES]; PLANES]);

    /// Loads the window that begins at `first_lane`.
    #[inline(always)]
    pub fn window<S: Simd, V: Vector<S>>(&self, simd: S, first_lane: usize) -> Window<V> {
        let mut window = [V::splat(simd, 0); PLANES];
        for (vector, plane) in window.iter_mut().zip(&self.0) {
            *vector = V::from_slice(simd, &plane[first_lane..first_lane + V::LEN]);
        }
        window
    }

    /// Adds the squares of `window`, which begins at `first_lane`, to this set.
    #[inline(always)]
    pub fn add_window<S: Simd, V: Vector<S>>(
        &mut self,
        simd: S,
        first_lane: usize,
        window: Window<V>,
    ) {
        for (vector, plane) in window.into_iter().zip(&mut self.0) {
            let lanes = &mut plane[first_lane..first_lane + V::LEN];
            (vector | V::from_slice(simd, lanes)).store_slice(lanes);
        }
    }

    pub fn add(&mut self, square: Point) {
        let (x, y) = (square.x as usize, square.y as usize);
        self.0[x % PLANES][x / PLANES] |= 1 << (y / 2);
    }
}
