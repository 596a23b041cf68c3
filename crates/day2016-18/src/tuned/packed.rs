//! One row at a time, 64 tiles a word: for few rows, or very wide ones.

use std::mem;

use fearless_simd::Simd;
use itertools::{chain, izip};

use crate::row::Row;

/// Ordinary loops, which the compiler vectorises for the instruction set that this is inlined into.
#[inline(always)]
pub fn traps<S: Simd>(_: S, first: &Row, rows: u64) -> u64 {
    let mut row = pack(first);
    let mut next = row.clone();
    let last = row.len() - 2;
    let inside_wall = u64::MAX >> (64 * last - first.width());
    let mut traps = 0_u64;
    for _ in 0..rows {
        for (new, before, word, after) in izip!(&mut next[1..], &row, &row[1..], &row[2..]) {
            // The room's limit rules out overflow, and a check would stop the vectorising.
            traps = traps.wrapping_add(word.count_ones().into());
            *new = (word << 1 | before >> 63) ^ (word >> 1 | after << 63);
        }
        next[last] &= inside_wall;
        mem::swap(&mut row, &mut next);
    }
    traps
}

/// A bit for each trap, lowest first, between two empty words.
fn pack(row: &Row) -> Vec<u64> {
    let words = (row.tiles.chunks(64))
        .map(|tiles| tiles.iter().rfold(0, |word, &tile| word << 1 | tile as u64));
    chain!([0], words, [0]).collect()
}
