//! Turns a map's letters into **masks**, which have one bit for each square. Four masks say whether
//! a square can step in each direction, and two mark the squares that the search is looking for.
//!
//! The bit for the square at `x`, `y` is here:
//!
//! ```text
//!             colour         plane  lane      bit
//! masks[kind][(x + y) % 2].0[x % 4][x / 4] >> (y / 2) & 1
//! ```
//!
//! A vector loaded from the text has one byte for each column, so it can collect only eight rows'
//! bits per column. Four such vectors are built and then transposed, which gives each column its
//! whole `u32`. This shows the even rows of one lane, whose columns are `A` to `D`:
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
use crate::heightmap::MAX_CLIMB;

// The kinds of mask, which are indices into `Masks`. The first four mark the squares that can step
// in that direction. `LOWEST` marks the squares of height `a`, and `START` marks the start.
pub const LEFT: usize = 0;
pub const RIGHT: usize = 1;
pub const UP: usize = 2;
pub const DOWN: usize = 3;
pub const LOWEST: usize = 4;
pub const START: usize = 5;
/// The number of masks that are computed from the letters, which is all of them except `START`.
const KINDS: usize = START;

/// All the masks of an area, indexed by kind and then by colour.
pub type Masks<const STORED_LANES: usize> = [[Squares<STORED_LANES>; 2]; KINDS + 1];

const BYTES_IN_COLUMN: usize = size_of::<u32>();
/// The number of rows that one byte of a column spans. It holds the eight of them that have its
/// colour.
const ROWS_IN_BYTE: usize = ROWS / BYTES_IN_COLUMN;

/// A rectangle of a map's letters.
pub struct Area<'a> {
    /// The text, starting one row above the rectangle's top left corner. It must continue for one
    /// row plus one vector's length after the rectangle, so that every load stays in bounds.
    pub letters: &'a [u8],
    /// The number of bytes from one row to the next.
    pub stride: usize,
    pub columns: usize,
    pub rows: usize,
    /// The position of `S` relative to the top left corner. It may be outside the rectangle.
    pub start: Point,
}

pub const fn empty<const STORED_LANES: usize>() -> Masks<STORED_LANES> {
    [[Squares::NONE; 2]; _]
}

/// Fills `masks`, which must be empty, from the letters of `area`.
///
/// Bits for positions beyond the map's edge may be garbage. That is harmless, because the map is
/// surrounded by walls, and the search never enters a wall.
#[inline(always)]
pub fn build<S: Simd, const STORED_LANES: usize>(
    simd: S,
    area: &Area,
    masks: &mut Masks<STORED_LANES>,
) {
    assert!(STORED_LANES >= S::u32s::LEN, "the masks must hold a whole strip");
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

/// A strip's masks before they are transposed. `bytes[kind][n]` holds byte `n` of every column.
type StripBytes<S> = [[<S as Simd>::u32s; BYTES_IN_COLUMN]; KINDS];

/// A vertical slice of an area that one vector load spans: 32 columns with AVX2, or 64 with
/// AVX-512.
struct Strip<'a, S: Simd> {
    simd: S,
    /// The text, starting one row above the strip's top left corner.
    letters: &'a [u8],
    stride: usize,
    rows: usize,
}

impl<S: Simd> Strip<'_, S> {
    /// Computes the masks for the even rows if `first` is 0, or for the odd rows if it is 1.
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

    /// Computes one byte of every column, for each kind of mask. Bit `i` is for row `top + 2i`.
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
                bits[kind] = there.simd_le(here + MAX_CLIMB).select(bits[kind] + bit, bits[kind]);
            }
            bits[LOWEST] = here.simd_eq(b'a').select(bits[LOWEST] + bit, bits[LOWEST]);
            bit += bit;
        }
        bits
    }
}

/// Transposes a strip's bytes, and stores them in `masks` from `lane` on.
///
/// `parity` is 0 for the even rows and 1 for the odd ones. A square is black if its row and its
/// column are both even or both odd, so alternate planes go to different colours.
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

/// Transposes the 4 by 4 matrix of bytes in each lane, as in the diagram at the top of this file.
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

/// Views each word as pairs of fields that are `bits` wide, and swaps the high field of each pair
/// in `a` with the low field of that pair in `b`. `low` is the mask of the low fields.
#[inline(always)]
fn swap_halves<S: Simd>(a: S::u32s, b: S::u32s, bits: u32, low: u32) -> (S::u32s, S::u32s) {
    ((a & low) | ((b << bits) & !low), ((a >> bits) & low) | (b & !low))
}
