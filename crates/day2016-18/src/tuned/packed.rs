//! The kernel for rooms with few rows, or very wide ones. It computes one row at a time, with 64
//! tiles packed into each `u64`.

use std::mem;

use fearless_simd::Simd;
use itertools::{chain, izip};

use crate::row::Row;

/// Counts the traps in the first `rows` rows.
///
/// The loops are ordinary code. The compiler vectorises them for the instruction set of the
/// function that this is inlined into.
#[inline(always)]
pub fn traps<S: Simd>(_: S, first: &Row, rows: u64) -> u64 {
    let mut row = pack(first);
    let mut next = row.clone();
    let last = row.len() - 2;
    // This mask clears the unused bits of the last word, so that the right wall stays safe.
    let inside_wall = u64::MAX >> (64 * last - first.width());
    let mut traps = 0_u64;
    for _ in 0..rows {
        for (new, before, word, after) in izip!(&mut next[1..], &row, &row[1..], &row[2..]) {
            // The limit on a room's size rules out overflow, and checking for it would prevent
            // vectorisation.
            traps = traps.wrapping_add(word.count_ones().into());
            // Each tile is the XOR of its two neighbours, one of which may be in the adjacent word.
            *new = (word << 1 | before >> 63) ^ (word >> 1 | after << 63);
        }
        next[last] &= inside_wall;
        mem::swap(&mut row, &mut next);
    }
    traps
}

/// Packs a row into words, with a 1 for each trap and the leftmost tile in the lowest bit. There is
/// an extra zero word at each end, so that every real word has two neighbours.
fn pack(row: &Row) -> Vec<u64> {
    let words = (row.tiles.chunks(64))
        .map(|tiles| tiles.iter().rfold(0, |word, &tile| word << 1 | tile as u64));
    chain!([0], words, [0]).collect()
}
