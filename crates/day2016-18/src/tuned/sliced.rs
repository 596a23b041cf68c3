//! The kernel for rooms with many rows. It uses bit slicing: each vector holds one column, and each
//! of its bits belongs to a different row. Moving all those rows down then takes one XOR per
//! column, with no shifts, whatever the room's width.
//!
//! - The room is cut into **stretches**, which are equally long runs of consecutive rows.
//! - A **walker** is one bit position of the vectors. It starts at the top of its own stretch, and
//!   moves down through it. With 256-bit vectors and 1,024 rows, walker 0 covers rows 0 to 3,
//!   walker 1 covers rows 4 to 7, and so on.
//! - A **sweep** is one pass over the columns from left to right. It moves every walker down four
//!   rows.
//! - A **triple** is three adjacent columns, whose traps are counted together.
//!
//! Vector code is `inline(always)`, so that it is compiled for the instruction set of its caller.

use std::hint::black_box;
use std::ops::Range;

use fearless_simd::prelude::*;

use super::tally::Tally;
use crate::row::{Row, Tile};
use crate::skip::Ring;

/// How many rows a sweep moves the walkers down. The rows in between are never stored. This cannot
/// be tuned, since [`Sweep`] is written out for exactly four rows.
const SWEEP_ROWS: u64 = 4;

/// How many columns to each side a sweep reads. A tile is the XOR of the two tiles that are four
/// rows up and four columns to its left and right; `skip.rs` explains why.
const REACH: usize = SWEEP_ROWS as usize;

/// A local variable of this type aligns its function's stack frame to a cache line.
#[repr(align(64))]
struct CacheLine {
    _byte: u8,
}

/// Counts the traps in the first `rows` rows.
#[inline(always)]
pub fn traps<S: Simd>(simd: S, first: &Row, rows: u64) -> u64 {
    // The AVX2 loop spills vectors to the stack. In an unaligned frame, its speed varies by 4% with
    // the size of the callers' frames.
    black_box(CacheLine { _byte: 0 });

    // Up to three rows at the top are counted separately, so that the rest divide into whole
    // sweeps.
    let apart = rows % SWEEP_ROWS;
    let mut traps = (0..apart).map(|row| first.skip(row).count(Tile::Trap)).sum();
    let rows = rows - apart;

    let stretch = stretch(rows, 64 * S::u64s::LEN as u64);
    let mut slices = Slices::seed(simd, first, apart, stretch);
    // The room is `whole` stretches, and then `left_over` rows for one more walker. All of them
    // first move down `left_over` rows. That last walker is then dropped, and the others finish.
    let (whole, left_over) = (rows / stretch, rows % stretch);
    for (walkers, rows) in [(whole + 1, left_over), (whole, stretch - left_over)] {
        slices.keep_walkers(walkers);
        traps += slices.walk(rows);
    }
    traps
}

/// Chooses the length of a stretch. It is a multiple of `SWEEP_ROWS`, and is long enough for
/// `walkers` stretches to cover `rows`.
///
/// Skipping ahead takes one pass over the row for each set bit of the distance. So a large length
/// is rounded up to clear its low bits, which adds up to about 3% to it. For example, 782 becomes
/// 784.
fn stretch(rows: u64, walkers: u64) -> u64 {
    let least = rows.div_ceil(walkers).max(1);
    least.next_multiple_of(SWEEP_ROWS << least.ilog2().saturating_sub(7))
}

/// Computes the starting rows of the first 64 walkers. Bit `n` of each column's word is that
/// column's tile in row `start + n * stretch`.
///
/// Each round skips a copy of all the walkers so far ahead, and puts it in the next free bits. That
/// doubles their number, so six skips are enough.
fn seed_word(first: &Row, start: u64, stretch: u64) -> Ring<u64> {
    let mut ring = Ring::mirror(first.tiles.iter().map(|&tile| tile as u64));
    ring.skip(start);
    for filled in [1, 2, 4, 8, 16, 32] {
        let mut ahead = ring.clone();
        ahead.skip(stretch * filled);
        ring.merge(&ahead, |walkers, later| walkers | later << filled);
    }
    ring
}

/// The number of extra columns stored on each side of the room: the wall, and then the nearest
/// columns in mirror image. With them, a sweep needs no special case at the walls.
///
/// The first triple may start at the wall, and a step also writes the column before its triple. So
/// a sweep writes up to two columns outside the room, and reads `REACH` columns beyond those.
const MARGIN_COLUMNS: usize = 2 + REACH;

/// The current row of every walker.
struct Slices<S: Simd> {
    simd: S,
    /// One vector for each column, margins included: `… b a | a b c … x y z | z y …`, where `|` is
    /// a wall.
    columns: Vec<S::u64s>,
    /// The indices of the columns that are counted, three at a time. If the width is not a multiple
    /// of three, the range is padded with the left wall, or with both walls. A wall has no traps,
    /// so that does not change the count.
    triples: Range<usize>,
}

impl<S: Simd> Slices<S> {
    /// Puts walker `n` at row `start + n * stretch`.
    #[inline(always)]
    fn seed(simd: S, first: &Row, start: u64, stretch: u64) -> Self {
        let mut columns = vec![S::u64s::splat(simd, 0); first.width() + 2 * MARGIN_COLUMNS];
        let mut ring = seed_word(first, start, stretch);
        for word in 0..S::u64s::LEN {
            if word > 0 {
                ring.skip(64 * stretch);
            }
            for (column, &walkers) in columns[MARGIN_COLUMNS..].iter_mut().zip(ring.row()) {
                column[word] = walkers;
            }
        }
        let start =
            if first.width().is_multiple_of(3) { MARGIN_COLUMNS } else { MARGIN_COLUMNS - 1 };
        Self { simd, columns, triples: start..start + first.width().next_multiple_of(3) }
    }

    /// Keeps the first `walkers` walkers, and sets the tiles of the others to safe. Every row below
    /// an all-safe row is safe too, so those add nothing more to the count.
    #[inline(always)]
    fn keep_walkers(&mut self, walkers: u64) {
        let mut kept = S::u64s::splat(self.simd, 0);
        for word in 0..S::u64s::LEN {
            let in_word = walkers.saturating_sub(64 * word as u64).min(64);
            kept[word] = !u64::MAX.unbounded_shl(in_word as u32);
        }
        for column in &mut self.columns {
            *column &= kept;
        }
    }

    /// Moves each walker down `rows` rows, which must be a multiple of `SWEEP_ROWS`. Returns the
    /// number of traps in the rows that they leave behind.
    ///
    /// In a triple `a b c`, the tile below `b` is `a ^ c`, and `a + c + (a ^ c)` equals
    /// `2 * (a | c)`. So counting `a | c` in every row covers all three columns, except that the
    /// centre column is counted one row too low. To correct that, the centre's traps in the first
    /// row are added, and those in the row after the last are subtracted.
    #[inline(always)]
    fn walk(&mut self, rows: u64) -> u64 {
        let missing = self.centre_traps();
        let mut tally = Tally::new(self.simd);
        for _ in 0..rows / SWEEP_ROWS {
            self.mirror();
            self.sweep(&mut tally);
        }
        2 * tally.total() + missing - self.centre_traps()
    }

    /// Moves each walker down four rows, and adds `a | c` of every triple in those rows to `tally`.
    #[inline(always)]
    fn sweep(&mut self, tally: &mut Tally<S>) {
        // Each step writes the column before its triple and the triple's first two. No step writes
        // the very last column, so it is computed here, before its inputs are overwritten.
        let (first, last) = (self.triples.start - 1, self.triples.end - 1);
        let last_after = self.columns[last - REACH] ^ self.columns[last + REACH];
        let mut sweep = Sweep::<S>::starting_at(&self.columns[first - REACH..first + REACH]);
        let mut rest = &mut self.columns[first..last + REACH];
        while rest.len() >= 3 + STEP_COLUMNS {
            tally.add_both(sweep.step(rest), sweep.step(&mut rest[3..]));
            rest = &mut rest[6..];
        }
        if rest.len() >= STEP_COLUMNS {
            tally.add(sweep.step(rest));
        }
        self.columns[last] = last_after;
    }

    /// Refills both margins with the mirror image of the room. The columns nearest the walls come
    /// first, because in a very narrow room one margin is copied from the other.
    #[inline(always)]
    fn mirror(&mut self) {
        let (left_wall, right_wall) = (MARGIN_COLUMNS - 1, self.columns.len() - MARGIN_COLUMNS);
        for distance in 1..MARGIN_COLUMNS {
            self.columns[left_wall - distance] = self.columns[left_wall + distance];
            self.columns[right_wall + distance] = self.columns[right_wall - distance];
        }
    }

    /// Counts the traps in the centre column of every triple, over all walkers.
    #[inline(always)]
    fn centre_traps(&self) -> u64 {
        let mut traps = S::u64s::splat(self.simd, 0);
        for triple in self.columns[self.triples.clone()].as_chunks::<3>().0 {
            traps += triple[1].count_ones();
        }
        traps.reduce_sum()
    }
}

/// How many columns [`Sweep::step`] needs: the one before its triple, the triple, and the next
/// three.
const STEP_COLUMNS: usize = 7;

/// The columns that a sweep keeps in registers from one triple to the next.
///
/// In the names below, the letter is a column and the digit is a row, counted from the top of the
/// sweep. The triple is `a b c`, and `x y z` are the columns to its left.
///
/// ```text
/// row 0              z0  a0  b0  c0  d0  e0  f0       d0, e0 and f0 are read
/// row 2      x2  y2  z2  a2  b2  c2  d2               b2, c2 and d2 are worked out
/// row 4              z4  a4  b4                       these three are written
/// ```
///
/// Each tile is the XOR of the tiles two rows up and two columns to its left and right. For
/// example, `b2` is `z0 ^ d0`.
struct Sweep<S: Simd> {
    /// `z0`, `a0`, `b0` and `c0`.
    row0: [S::u64s; 4],
    /// `x2`, `y2`, `z2` and `a2`.
    row2: [S::u64s; 4],
}

impl<S: Simd> Sweep<S> {
    /// `columns` holds the five columns before the first triple, and then that triple.
    #[inline(always)]
    fn starting_at(columns: &[S::u64s]) -> Self {
        let row0 = [columns[4], columns[5], columns[6], columns[7]];
        let row2 = [
            columns[0] ^ row0[0],
            columns[1] ^ row0[1],
            columns[2] ^ row0[2],
            columns[3] ^ row0[3],
        ];
        Self { row0, row2 }
    }

    /// Handles one triple, and overwrites the first three of `columns` with their values four rows
    /// down. Returns `a | c` for each of the rows 0 to 3.
    #[inline(always)]
    fn step(&mut self, columns: &mut [S::u64s]) -> [S::u64s; 4] {
        let ([z0, a0, b0, c0], [x2, y2, z2, a2]) = (self.row0, self.row2);
        let [d0, e0, f0] = [columns[4], columns[5], columns[6]];
        let [b2, c2, d2] = [z0 ^ d0, a0 ^ e0, b0 ^ f0];
        let [z4, a4, b4] = [x2 ^ b2, y2 ^ c2, z2 ^ d2];
        (columns[0], columns[1], columns[2]) = (z4, a4, b4);
        (self.row0, self.row2) = ([c0, d0, e0, f0], [a2, b2, c2, d2]);
        // Since `b2` is `a1 ^ c1`, `a1 | b2` equals `a1 | c1`, so `c1` need not be computed. The
        // same holds for `c3`.
        let (a1, a3) = (z0 ^ b0, z2 ^ b2);
        [a0 | c0, a1 | b2, a2 | c2, a3 | b4]
    }
}
