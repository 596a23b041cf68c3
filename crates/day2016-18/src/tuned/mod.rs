//! The fast count: shares the rows among threads, and picks a kernel for each share.

mod packed;
mod sliced;
mod tally;
#[cfg(test)]
mod tests;

use anyhow::Result;
use fearless_simd::{Level as InstructionSet, dispatch};
use rayon::prelude::*;

use crate::row::Row;

/// The fewest rows and the most columns of the rooms that are sliced. With fewer rows, seeding the
/// slices costs more than they save, and it costs more once they outgrow the nearer caches.
const SLICED_ROOMS: [(u64, usize); 2] = [(256, 16_384), (32_768, 131_072)];

/// A share is a few milliseconds of work: much more than waking a thread, or skipping to it.
const SHARE_TILES: u64 = 1 << 32;
const MIN_SHARE_ROWS: u64 = 1 << 16;

/// Told how many more rows are done, in a run of more than one share.
pub type Progress<'a> = &'a (dyn Fn(u64) + Sync);

pub fn safe_tiles(first: &Row, rows: u64, progress: Progress) -> Result<u64> {
    let area = first.area(rows)?;
    let share = (SHARE_TILES / first.width() as u64).max(MIN_SHARE_ROWS);
    Ok(area - traps_in_shares(first, rows, share, progress))
}

fn traps_in_shares(first: &Row, rows: u64, share: u64, progress: Progress) -> u64 {
    if rows <= share {
        return traps(first, rows);
    }
    let count_share = |index: u64| {
        let start = index * share;
        let length = share.min(rows - start);
        let traps = traps(&first.skip(start), length);
        progress(length);
        traps
    };
    (0..rows.div_ceil(share)).into_par_iter().map(count_share).sum()
}

fn traps(first: &Row, rows: u64) -> u64 {
    if SLICED_ROOMS.iter().any(|&(fewest, widest)| rows >= fewest && first.width() <= widest) {
        dispatch!(InstructionSet::new(), simd => sliced::traps(simd, first, rows))
    } else {
        dispatch!(InstructionSet::new(), simd => packed::traps(simd, first, rows))
    }
}
