//! Turns a map's letters into masks: the squares that can step each way, and those that the search is for.
//!
//! What a mask says of the square at `x`, `y` is one bit:
//!
//! ```text
//!             colour         plane  lane      bit
//! masks[kind][(x + y) % 2].0[x % 4][x / 4] >> (y / 2) & 1
//! ```
//!
//! A row of letters has its columns side by side, so a column's `u32` is built a byte at a time, and
//! the bytes are then transposed. In one lane, for the even rows, with `A` to `D` for its columns:
//!
//! ```text
//! from rows  0, 2 … 14   A0 B0 C0 D0        plane 0   A0 A1 A2 A3
//!           16, 18 … 30  A1 B1 C1 D1   ─►   plane 1   B0 B1 B2 B3
//!           32, 34 … 46  A2 B2 C2 D2        plane 2   C0 C1 C2 C3
//!           48, 50 … 62  A3 B3 C3 D3        plane 3   D0 D1 D2 D3
//! ```

use common::Point;
use fearless_simd::prelude::*;

use super::squares::{PLANES, ROWS, Squares, colour};

/// What a mask says of a square: that it can step left, right, up or down, is of height `a`, or is
/// the start.
pub const LEFT: usize = 0;
pub const RIGHT: usize = 1;
pub const UP: usize = 2;
pub const DOWN: usize = 3;
pub const LOWEST: usize = 4;
pub const START: usize = 5;
/// The kinds that come from comparing letters.
const KINDS: usize = START;

/// Each kind of mask, for each colour.
pub type Masks<const STORED_LANES: usize> = [[Squares<STORED_LANES>; 2]; KINDS + 1];

const BYTES_IN_COLUMN: usize = size_of::<u32>();
/// A byte holds every other one of this many rows.
const ROWS_IN_BYTE: usize = ROWS / BYTES_IN_COLUMN;

/// A rectangle of a map's letters.
pub struct Area<'a> {
    /// They start in the row above it, and go on for a row and a vector after it.
    pub letters: &'a [u8],
    pub stride: usize,
    pub columns: usize,
    pub rows: usize,
    /// Where the map's start is from the corner, which may be outside.
    pub start: Point,
}

pub const fn empty<const STORED_LANES: usize>() -> Masks<STORED_LANES> {
    [[Squares::NONE; 2]; _]
}

/// Fills empty `masks`. What lies past a wall is garbage, which the search never reaches.
#[inline(always)]
pub fn build<S: Simd, const STORED_LANES: usize>(
    simd: S,
    area: &Area,
    masks: &mut Masks<STORED_LANES>,
) {
    debug_assert!(STORED_LANES >= S::u32s::LEN, "the masks must hold a whole strip");
    let Area { letters, stride, columns, rows, start } = *area;
    for left in (0..columns).step_by(S::u8s::LEN) {
        let strip = Strip { simd, letters: &letters[left..], stride, rows };
        for parity in 0..2 {
            store::<S, STORED_LANES>(masks, left / PLANES, parity, strip.every_other_row(parity));
        }
    }
    if (0..columns as i64).contains(&start.x) && (0..rows as i64).contains(&start.y) {
        masks[START][colour(start)].add(start);
    }
}

/// For each kind of mask, the four bytes of each column of a strip. A vector holds one of the four.
type StripBytes<S> = [[<S as Simd>::u32s; BYTES_IN_COLUMN]; KINDS];

/// As many columns as a vector has bytes.
struct Strip<'a, S: Simd> {
    simd: S,
    /// They start in the row above the strip.
    letters: &'a [u8],
    stride: usize,
    rows: usize,
}

impl<S: Simd> Strip<'_, S> {
    #[inline(always)]
    fn every_other_row(&self, first: usize) -> StripBytes<S> {
        let mut bytes = [[S::u32s::splat(self.simd, 0); BYTES_IN_COLUMN]; KINDS];
        for (byte, top) in (first..self.rows).step_by(ROWS_IN_BYTE).enumerate() {
            for (bytes, bits) in bytes.iter_mut().zip(self.byte_from(top)) {
                bytes[byte] = bits.bitcast();
            }
        }
        bytes
    }

    /// For each kind, a bit for row `top` and for every other row after it.
    #[inline(always)]
    fn byte_from(&self, top: usize) -> [S::u8s; KINDS] {
        let Self { simd, stride, .. } = *self;
        let mut bits = [S::u8s::splat(simd, 0); KINDS];
        let mut bit = S::u8s::splat(simd, 1);
        for row in (top..self.rows.min(top + ROWS_IN_BYTE)).step_by(2) {
            let around = &self.letters[row * stride..][..2 * stride + S::u8s::LEN];
            let here = S::u8s::from_slice(simd, &around[stride..][..S::u8s::LEN]);
            for (kind, at) in [(LEFT, stride - 1), (RIGHT, stride + 1), (UP, 0), (DOWN, 2 * stride)]
            {
                let there = S::u8s::from_slice(simd, &around[at..][..S::u8s::LEN]);
                bits[kind] = there.simd_le(here + 1).select(bits[kind] + bit, bits[kind]);
            }
            bits[LOWEST] = here.simd_eq(b'a').select(bits[LOWEST] + bit, bits[LOWEST]);
            bit += bit;
        }
        bits
    }
}

/// The even rows of an even column are black, and so are the odd rows of an odd one.
#[inline(always)]
fn store<S: Simd, const STORED_LANES: usize>(
    masks: &mut Masks<STORED_LANES>,
    lane: usize,
    parity: usize,
    bytes: StripBytes<S>,
) {
    for (mask, bytes) in masks.iter_mut().zip(bytes) {
        for (plane, columns) in transpose::<S>(bytes).into_iter().enumerate() {
            let lanes = &mut mask[(plane + parity) % 2].0[plane];
            columns.store_slice(&mut lanes[lane..][..S::u32s::LEN]);
        }
    }
}

/// Within each lane, turns four bytes of four columns into four columns of four bytes.
#[inline(always)]
fn transpose<S: Simd>([a, b, c, d]: [S::u32s; BYTES_IN_COLUMN]) -> [S::u32s; PLANES] {
    const LOW_BYTES: u32 = 0x00FF_00FF;
    const LOW_HALF: u32 = 0x0000_FFFF;

    let (a, b) = swap_halves::<S>(a, b, 8, LOW_BYTES);
    let (c, d) = swap_halves::<S>(c, d, 8, LOW_BYTES);
    let (a, c) = swap_halves::<S>(a, c, 16, LOW_HALF);
    let (b, d) = swap_halves::<S>(b, d, 16, LOW_HALF);
    if cfg!(target_endian = "little") { [a, b, c, d] } else { [d, c, b, a] }
}

/// Trades the high halves of `a` for the `low` halves of `b`.
#[inline(always)]
fn swap_halves<S: Simd>(a: S::u32s, b: S::u32s, bits: u32, low: u32) -> (S::u32s, S::u32s) {
    ((a & low) | ((b << bits) & !low), ((a >> bits) & low) | (b & !low))
}
