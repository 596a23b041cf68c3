//! Hundreds of rows at a time: a vector is one column, and each of its bits is a lane that walks
//! down its own stretch of the room. A step is then one XOR a column, at any width.
//!
//! Vector code is `inline(always)`, so that it is compiled for the SIMD level of its caller.

use fearless_simd::prelude::*;

use super::tally::Tally;
use crate::skip::Ring;
use crate::{Row, Tile};

#[inline(always)]
pub fn traps<S: Simd>(simd: S, first: &Row, rows: u64) -> u64 {
    // Lanes walk two rows at a time, so an odd first row is counted apart.
    let odd = rows % 2;
    let mut traps = odd * first.count(Tile::Trap);
    let rows = rows - odd;

    let stretch = stretch(rows, 64 * S::u64s::LEN as u64);
    let mut slices = Slices::seed(simd, first, odd, stretch);
    // Some lanes walk a whole stretch, the next walks what is left, and the rest are not needed.
    let (whole, left_over) = (rows / stretch, rows % stretch);
    for (lanes, rows) in [(whole + 1, left_over), (whole, stretch - left_over)] {
        slices.keep_lanes(lanes);
        traps += slices.walk(rows);
    }
    traps
}

/// An even number of rows that lets `lanes` cover `rows`. It is rounded up to few set bits,
/// since seeding pays for each.
fn stretch(rows: u64, lanes: u64) -> u64 {
    let least = rows.div_ceil(lanes).max(1);
    least.next_multiple_of(2 << least.ilog2().saturating_sub(6))
}

/// The first 64 lanes, a word a column, filled by doubling.
fn seed_word(first: &Row, start: u64, stretch: u64) -> Ring<u64> {
    let mut ring = Ring::mirror(first.tiles.iter().map(|&tile| tile as u64));
    ring.skip(start);
    for filled in [1, 2, 4, 8, 16, 32] {
        let mut ahead = ring.clone();
        ahead.skip(stretch * filled);
        ring.merge(&ahead, |lanes, later| lanes | later << filled);
    }
    ring
}

/// A wall and two mirrored columns, on each side.
const MARGIN: usize = 3;

struct Slices<S: Simd> {
    simd: S,
    /// `b a | a b c … x y z | z y`
    columns: Vec<S::u64s>,
    /// Where the triples start. They must cover every column but the walls exactly once, so
    /// they take in no wall, the left one or both, by the width.
    first_triple: usize,
}

impl<S: Simd> Slices<S> {
    /// Puts lane `n` at row `start + n * stretch`.
    #[inline(always)]
    fn seed(simd: S, first: &Row, start: u64, stretch: u64) -> Self {
        let mut columns = vec![S::u64s::splat(simd, 0); first.width() + 2 * MARGIN];
        let mut ring = seed_word(first, start, stretch);
        for word in 0..S::u64s::LEN {
            if word > 0 {
                ring.skip(64 * stretch);
            }
            for (column, &lanes) in columns[MARGIN..].iter_mut().zip(ring.row()) {
                column[word] = lanes;
            }
        }
        let first_triple = if first.width().is_multiple_of(3) { MARGIN } else { MARGIN - 1 };
        Self { simd, columns, first_triple }
    }

    /// Clears the other lanes. A row without traps stays so, and adds nothing to the count.
    #[inline(always)]
    fn keep_lanes(&mut self, lanes: u64) {
        let mut kept = S::u64s::splat(self.simd, 0);
        for word in 0..S::u64s::LEN {
            let in_word = lanes.saturating_sub(64 * word as u64).min(64);
            kept[word] = !u64::MAX.unbounded_shl(in_word as u32);
        }
        for column in &mut self.columns {
            *column &= kept;
        }
    }

    /// Moves each lane down an even number of `rows`, and counts the traps in those it leaves.
    ///
    /// The outer tiles `a` and `c` of a triple, with `a ^ c` below its centre, hold `2 * (a | c)`
    /// traps. Summed over the rows, that covers the triple's three columns, but with the centre
    /// one row late: its first row is missing, and it has one too many at the end.
    #[inline(always)]
    fn walk(&mut self, rows: u64) -> u64 {
        let missing = self.centre_traps();
        let mut tally = Tally::new(self.simd);
        for _ in 0..rows / 2 {
            self.mirror();
            self.sweep(&mut tally);
        }
        2 * tally.total() + missing - self.centre_traps()
    }

    /// Moves down two rows in one pass, never storing the row between.
    ///
    /// ```text
    /// y    z    a    b    c    d    e
    ///          z^b       b^d
    ///          y^c  z^d  a^e
    /// ```
    #[inline(always)]
    fn sweep(&mut self, tally: &mut Tally<S>) {
        let (before, mut rest) = self.columns.split_at_mut(self.first_triple);
        let (mut y, mut z) = (before[before.len() - 2], before[before.len() - 1]);
        while let [a, b, c, d, e, ..] = *rest {
            tally.add(a | c, (z ^ b) | (b ^ d));
            (rest[0], rest[1], rest[2]) = (y ^ c, z ^ d, a ^ e);
            (y, z) = (b, c);
            rest = &mut rest[3..];
        }
    }

    #[inline(always)]
    fn mirror(&mut self) {
        for wall in [MARGIN - 1, self.columns.len() - MARGIN] {
            for distance in 1..MARGIN {
                let (left, right) = (wall - distance, wall + distance);
                let (outside, inside) = if wall < MARGIN { (left, right) } else { (right, left) };
                self.columns[outside] = self.columns[inside];
            }
        }
    }

    #[inline(always)]
    fn centre_traps(&self) -> u64 {
        let mut traps = S::u64s::splat(self.simd, 0);
        for triple in self.columns[self.first_triple..self.columns.len() - 2].as_chunks::<3>().0 {
            traps += triple[1].count_ones();
        }
        traps.reduce_sum()
    }
}
