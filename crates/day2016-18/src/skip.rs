//! Skipping ahead: row `n` costs one pass for each set bit of `n`.
//!
//! A row joined to its mirror image makes a ring in which the walls stay safe by themselves,
//! since a wall has the same tile on both sides:
//!
//! ```text
//! | a b c d | d c b a        and round again
//! ```
//!
//! On a ring, a tile is the XOR of those 1 to its left and right one row up. Applying that twice
//! cancels the middle terms, so it is also the XOR of those 2^k to its left and right 2^k rows up.

use std::ops::BitXor;
use std::{iter, mem};

use crate::row::Row;

impl Row {
    /// The row that is `rows` below this one, without making those between.
    #[must_use]
    pub fn skip(&self, rows: u64) -> Self {
        let mut ring = Ring::mirror(self.tiles.iter().copied());
        ring.skip(rows);
        Self { tiles: ring.row().to_vec() }
    }
}

/// A mirrored row of tiles, or of words that hold a tile in each bit.
#[derive(Clone)]
pub struct Ring<T> {
    cells: Vec<T>,
    spare: Vec<T>,
}

impl<T: Copy + Default + BitXor<Output = T>> Ring<T> {
    pub fn mirror(row: impl DoubleEndedIterator<Item = T> + Clone) -> Self {
        let wall = [T::default()];
        let cells: Vec<_> =
            wall.into_iter().chain(row.clone()).chain(wall).chain(row.rev()).collect();
        Self { spare: cells.clone(), cells }
    }

    /// The cells between the walls.
    pub fn row(&self) -> &[T] {
        &self.cells[1..self.cells.len() / 2]
    }

    /// Joins each cell with the same cell of `other`.
    pub fn merge(&mut self, other: &Self, join: impl Fn(T, T) -> T) {
        iter::zip(&mut self.cells, &other.cells).for_each(|(a, &b)| *a = join(*a, b));
    }

    pub fn skip(&mut self, mut rows: u64) {
        let length = self.cells.len();
        let mut reach = 1;
        while rows != 0 {
            if rows % 2 == 1 {
                self.spread(reach.min(length - reach));
            }
            rows /= 2;
            reach = if 2 * reach < length { 2 * reach } else { 2 * reach - length };
        }
    }

    /// Makes each cell the XOR of those `reach` away on either side, at most half way round.
    fn spread(&mut self, reach: usize) {
        let (old, length) = (&self.cells, self.cells.len());
        let xor = |new: &mut [T], lefts: &[T], rights: &[T]| {
            for (new, (&left, &right)) in iter::zip(new, iter::zip(lefts, rights)) {
                *new = left ^ right;
            }
        };
        xor(&mut self.spare, &old[length - reach..], &old[reach..]);
        xor(&mut self.spare[reach..], old, &old[2 * reach..]);
        xor(&mut self.spare[length - reach..], &old[length - 2 * reach..], old);
        mem::swap(&mut self.cells, &mut self.spare);
    }
}
