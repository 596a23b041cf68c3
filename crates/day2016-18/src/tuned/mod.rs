//! Counts the safe tiles quickly, by counting the traps and subtracting them from the room's area.
//!
//! There are two kernels, which are the inner loops that do the counting. `packed.rs` computes one
//! row at a time, and `sliced.rs` computes hundreds of rows at once but takes time to set up. A
//! very large room is first divided into chunks of consecutive rows, which rayon's threads count
//! separately.

mod packed;
mod sliced;
mod tally;
#[cfg(test)]
mod tests;

use anyhow::Result;
use fearless_simd::{Level as InstructionSet, dispatch};
use rayon::prelude::*;

use crate::row::Row;

/// The rooms that use the sliced kernel. Each pair is a minimum number of rows and a maximum width.
///
/// With fewer rows, setting that kernel up takes longer than it saves. The setup is slower for a
/// wide room, whose columns no longer fit in the CPU's fastest caches, so a wide room needs more
/// rows.
const SLICED_ROOMS: [(u64, usize); 2] = [(256, 16_384), (32_768, 131_072)];

/// The number of tiles in one thread's chunk. That is a few milliseconds of work, which is much
/// more than it takes to wake the thread.
const CHUNK_TILES: u64 = 1 << 32;

/// In a very wide room, a chunk has at least this many rows, so that skipping ahead to its first
/// row remains a small part of the work.
const MIN_CHUNK_ROWS: u64 = 1 << 16;

/// A callback for the progress bar. When a room is divided among threads, it is called after each
/// chunk with the number of rows in that chunk. For a smaller room it is never called.
pub type Progress<'a> = &'a (dyn Fn(u64) + Sync);

pub fn safe_tiles(first: &Row, rows: u64, progress: Progress) -> Result<u64> {
    let area = first.area(rows)?;
    let chunk_rows = (CHUNK_TILES / first.width() as u64).max(MIN_CHUNK_ROWS);
    Ok(area - traps_in_chunks(first, rows, chunk_rows, progress))
}

fn traps_in_chunks(first: &Row, rows: u64, chunk_rows: u64, progress: Progress) -> u64 {
    if rows <= chunk_rows {
        return traps(first, rows);
    }
    let count_chunk = |index: u64| {
        let start = index * chunk_rows;
        let length = chunk_rows.min(rows - start);
        let traps = traps(&first.skip(start), length);
        progress(length);
        traps
    };
    (0..rows.div_ceil(chunk_rows)).into_par_iter().map(count_chunk).sum()
}

fn traps(first: &Row, rows: u64) -> u64 {
    if SLICED_ROOMS.iter().any(|&(fewest, widest)| rows >= fewest && first.width() <= widest) {
        dispatch!(InstructionSet::new(), simd => sliced::traps(simd, first, rows))
    } else {
        dispatch!(InstructionSet::new(), simd => packed::traps(simd, first, rows))
    }
}
