//! Computes a distant row without the rows in between. Row `n` takes one pass over the tiles for
//! each set bit of `n`.
//!
//! The walls would need a special case, so the row is first joined to its mirror image to form a
//! **ring**. In the ring, each wall has the same tile on both sides. The XOR of two equal tiles is
//! safe, so the ordinary rule keeps the walls safe:
//!
//! ```text
//! | a b c d | d c b a        and round again
//! ```
//!
//! On a ring, tile `i` of the next row is `t[i-1] ^ t[i+1]`. Two rows down it is
//! `t[i-2] ^ t[i] ^ t[i] ^ t[i+2]`, in which the middle terms cancel. Repeating that argument shows
//! that 2^k rows down, it is `t[i - 2^k] ^ t[i + 2^k]`.

use std::ops::BitXor;
use std::{iter, mem};

use crate::row::Row;

impl Row {
    /// Returns the row that is `rows` below this one, without computing the rows in between.
    #[must_use]
    pub fn skip(&self, rows: u64) -> Self {
        let mut ring = Ring::mirror(self.tiles.iter().copied());
        ring.skip(rows);
        Self { tiles: ring.row().to_vec() }
    }
}

/// A row joined to its mirror image. A cell is either one tile, or a word that holds the tiles of
/// 64 different rows.
#[derive(Clone)]
pub struct Ring<T> {
    /// A wall, the row, another wall, and then the row in reverse.
    cells: Vec<T>,
    /// A buffer for the next value of `cells`, which saves allocating in each pass.
    spare: Vec<T>,
}

impl<T: Copy + Default + BitXor<Output = T>> Ring<T> {
    pub fn mirror(row: impl DoubleEndedIterator<Item = T> + Clone) -> Self {
        let wall = [T::default()];
        let cells: Vec<_> =
            wall.into_iter().chain(row.clone()).chain(wall).chain(row.rev()).collect();
        Self { spare: cells.clone(), cells }
    }

    /// Returns the row itself, without the walls or the mirror image.
    pub fn row(&self) -> &[T] {
        &self.cells[1..self.cells.len() / 2]
    }

    /// Replaces each cell with `join` of it and the cell in the same position of `other`.
    pub fn merge(&mut self, other: &Self, join: impl Fn(T, T) -> T) {
        iter::zip(&mut self.cells, &other.cells).for_each(|(a, &b)| *a = join(*a, b));
    }

    /// Moves the ring down by `rows` rows.
    pub fn skip(&mut self, mut rows: u64) {
        let length = self.cells.len();
        // For bit k of `rows`, this is 2^k modulo the ring's length.
        let mut reach = 1;
        while rows != 0 {
            if rows % 2 == 1 {
                self.spread(reach.min(length - reach));
            }
            rows /= 2;
            reach = if 2 * reach < length { 2 * reach } else { 2 * reach - length };
        }
    }

    /// Replaces each cell with the XOR of the two cells that are `reach` to its left and right.
    /// `reach` must be at most half of the ring's length.
    fn spread(&mut self, reach: usize) {
        let (old, length) = (&self.cells, self.cells.len());
        let xor = |new: &mut [T], lefts: &[T], rights: &[T]| {
            for (new, (&left, &right)) in iter::zip(new, iter::zip(lefts, rights)) {
                *new = left ^ right;
            }
        };
        // Three ranges avoid a modulo for each index. Each call stops at its shortest slice.
        // The first `reach` cells take their left neighbours from the ring's end.
        xor(&mut self.spare, &old[length - reach..], &old[reach..]);
        // In the middle, neither side wraps around.
        xor(&mut self.spare[reach..], old, &old[2 * reach..]);
        // The last `reach` cells take their right neighbours from the ring's start.
        xor(&mut self.spare[length - reach..], &old[length - 2 * reach..], old);
        mem::swap(&mut self.cells, &mut self.spare);
    }
}
