//! Hundreds of rows at a time: a vector is one column, and each of its bits is a **walker** that
//! goes down its own stretch of the room. A step is then one XOR a column, at any width.
//!
//! Vector code is `inline(always)`, so that it is compiled for the instruction set of its caller.

use std::hint::black_box;
use std::ops::Range;

use fearless_simd::prelude::*;

use super::tally::Tally;
use crate::row::{Row, Tile};
use crate::skip::Ring;

/// How far one pass over the columns moves them. The rows between are never stored.
const SWEEP_ROWS: u64 = 4;

/// After 2^k rows, a tile is the XOR of those 2^k columns to each side. So a sweep reads this far.
const REACH: usize = SWEEP_ROWS as usize;

/// A local of this type aligns its function's stack frame to a cache line.
#[repr(align(64))]
struct CacheLine {
    _byte: u8,
}

#[inline(always)]
pub fn traps<S: Simd>(simd: S, first: &Row, rows: u64) -> u64 {
    // The AVX2 loop spills vectors to the stack. In an unaligned frame, its speed varies by 4% with
    // the size of the callers' frames.
    black_box(CacheLine { _byte: 0 });

    // The rows that do not make up a whole sweep are counted apart.
    let apart = rows % SWEEP_ROWS;
    let mut traps = (0..apart).map(|row| first.skip(row).count(Tile::Trap)).sum();
    let rows = rows - apart;

    let stretch = stretch(rows, 64 * S::u64s::LEN as u64);
    let mut slices = Slices::seed(simd, first, apart, stretch);
    // Some walkers walk a whole stretch, the next walks what is left, and the rest are not needed.
    let (whole, left_over) = (rows / stretch, rows % stretch);
    for (walkers, rows) in [(whole + 1, left_over), (whole, stretch - left_over)] {
        slices.keep_walkers(walkers);
        traps += slices.walk(rows);
    }
    traps
}

/// A number of rows, in whole sweeps, that lets `walkers` cover `rows`. It is rounded up to few set bits,
/// since seeding pays for each.
fn stretch(rows: u64, walkers: u64) -> u64 {
    let least = rows.div_ceil(walkers).max(1);
    least.next_multiple_of(SWEEP_ROWS << least.ilog2().saturating_sub(7))
}

/// The first 64 walkers, a word a column, filled by doubling.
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

/// A wall and five mirrored columns, on each side: as far as a sweep reads.
const MARGIN_COLUMNS: usize = 6;

struct Slices<S: Simd> {
    simd: S,
    /// `… b a | a b c … x y z | z y …`
    columns: Vec<S::u64s>,
    /// The columns that are counted, three at a time. They must cover every column but the walls
    /// exactly once, so they take in no wall, the left one or both, by the width.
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

    /// Clears the other walkers. A row without traps stays so, and adds nothing to the count.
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

    /// Moves each walker down `rows`, in whole sweeps, and counts the traps in those it leaves.
    ///
    /// The outer tiles `a` and `c` of a triple, with `a ^ c` below its centre, hold `2 * (a | c)`
    /// traps. Summed over the rows, that covers the triple's three columns, but with the centre
    /// one row late: its first row is missing, and it has one too many at the end.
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

    #[inline(always)]
    fn sweep(&mut self, tally: &mut Tally<S>) {
        // A step writes one column behind its triple, so the last column is done apart.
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

    /// Nearest the walls first, since in a narrow room one margin mirrors the other.
    #[inline(always)]
    fn mirror(&mut self) {
        let (left_wall, right_wall) = (MARGIN_COLUMNS - 1, self.columns.len() - MARGIN_COLUMNS);
        for distance in 1..MARGIN_COLUMNS {
            self.columns[left_wall - distance] = self.columns[left_wall + distance];
            self.columns[right_wall + distance] = self.columns[right_wall - distance];
        }
    }

    #[inline(always)]
    fn centre_traps(&self) -> u64 {
        let mut traps = S::u64s::splat(self.simd, 0);
        for triple in self.columns[self.triples.clone()].as_chunks::<3>().0 {
            traps += triple[1].count_ones();
        }
        traps.reduce_sum()
    }
}

/// A step's columns run from the one before its triple to the third after it.
const STEP_COLUMNS: usize = 7;

/// What a sweep carries from one triple to the next. For the triple `a b c`:
///
/// ```text
/// row 0              z0  a0  b0  c0  d0  e0  f0       d0, e0 and f0 are read
/// row 2      x2  y2  z2  a2  b2  c2  d2               b2, c2 and d2 are worked out
/// row 4              z4  a4  b4                       these three are written
/// ```
///
/// A tile is the XOR of those two to its left and right, two rows up.
struct Sweep<S: Simd> {
    row0: [S::u64s; 4],
    row2: [S::u64s; 4],
}

impl<S: Simd> Sweep<S> {
    /// `columns` are the eight that end with the first triple.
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

    /// Gives the OR of the triple's outer tiles, in each of the four rows that it leaves.
    #[inline(always)]
    fn step(&mut self, columns: &mut [S::u64s]) -> [S::u64s; 4] {
        let ([z0, a0, b0, c0], [x2, y2, z2, a2]) = (self.row0, self.row2);
        let [d0, e0, f0] = [columns[4], columns[5], columns[6]];
        let [b2, c2, d2] = [z0 ^ d0, a0 ^ e0, b0 ^ f0];
        let [z4, a4, b4] = [x2 ^ b2, y2 ^ c2, z2 ^ d2];
        (columns[0], columns[1], columns[2]) = (z4, a4, b4);
        (self.row0, self.row2) = ([c0, d0, e0, f0], [a2, b2, c2, d2]);
        // `a1 | c1` is also `a1 | b2`, since `b2` is `a1 ^ c1`. That saves working out `c1`.
        let (a1, a3) = (z0 ^ b0, z2 ^ b2);
        [a0 | c0, a1 | b2, a2 | c2, a3 | b4]
    }
}
