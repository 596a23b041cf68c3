//! Compares each kernel with the reference implementation, on each available instruction set.

use std::sync::Mutex;

use fastrand::Rng;
use testing::{for_each_input, instruction_sets, random_text};

use super::*;
use crate::{Tile, generate, rows};

/// Element `n` is the number of traps in the first `n` rows.
fn plain_traps(first: &Row, most_rows: u64) -> Vec<u64> {
    let mut totals = vec![0];
    for row in rows(first).take(most_rows as usize) {
        totals.push(totals[totals.len() - 1] + row.count(Tile::Trap));
    }
    totals
}

fn check_kernels(first: &Row, row_counts: &[u64]) {
    let expected = plain_traps(first, row_counts.iter().copied().max().unwrap());
    for &rows in row_counts {
        let (width, expected) = (first.width(), expected[rows as usize]);
        assert_eq!(traps(first, rows), expected, "{width} by {rows}");
        for set in instruction_sets() {
            let sliced = dispatch!(set, simd => sliced::traps(simd, first, rows));
            let packed = dispatch!(set, simd => packed::traps(simd, first, rows));
            assert_eq!([sliced, packed], [expected; 2], "{width} by {rows} with {set:?}");
        }
    }
}

fn row(width: usize) -> Row {
    generate(width, width as u64).unwrap()
}

#[test]
fn kernels_match_the_reference_at_every_small_width() {
    for width in (1..=200).chain(510..=514).chain(1022..=1026) {
        check_kernels(&row(width), &[0, 1, 2, 3, 40, 1025, 2500]);
    }
}

#[test]
fn kernels_match_the_reference_at_every_small_row_count() {
    let row_counts: Vec<_> = (0..=2100).collect();
    for width in [10, 11, 12] {
        check_kernels(&row(width), &row_counts);
    }
}

#[test]
fn kernels_match_the_reference_where_a_stretch_is_rounded_up() {
    let around = |rows: u64| [rows - 1, rows, rows + 1, rows + 4];
    let row_counts = [128 * 128, 256 * 128, 512 * 128, 512 * 132, 400_000].map(around);
    check_kernels(&row(28), row_counts.as_flattened());
}

#[test]
fn kernels_match_the_reference_at_the_width_where_they_switch() {
    let [(rows, widest), (many_rows, _)] = SLICED_ROOMS;
    for width in widest - 1..=widest + 1 {
        check_kernels(&row(width), &[rows - 1, rows + 1]);
    }
    // Too many tiles for the reference implementation, so the two kernels check each other.
    let first = row(widest + 1);
    let last_row = first.skip(many_rows - 1).count(Tile::Trap);
    assert_eq!(traps(&first, many_rows), traps(&first, many_rows - 1) + last_row);
}

#[test]
fn chunks_add_up_and_report_every_row() {
    let first = row(37);
    let expected = plain_traps(&first, 2000);
    for chunk_rows in [1, 7, 499, 500, 501, 999, 1000] {
        for rows in [1001, 1500, 2000] {
            let done = Mutex::new(0);
            let traps =
                traps_in_chunks(&first, rows, chunk_rows, &|more| *done.lock().unwrap() += more);
            assert_eq!(traps, expected[rows as usize], "{rows} rows in chunks of {chunk_rows}");
            assert_eq!(done.into_inner().unwrap(), rows);
        }
    }
}

#[test]
fn the_real_thread_split_loses_no_row() {
    let first = row(100);
    let chunk_rows = CHUNK_TILES / 100;
    for rows in [chunk_rows - 1, chunk_rows, chunk_rows + 1, 2 * chunk_rows + 1] {
        let unsplit = 100 * rows - traps(&first, rows);
        let chunks = Mutex::new(0);
        assert_eq!(safe_tiles(&first, rows, &|_| *chunks.lock().unwrap() += 1).unwrap(), unsplit);
        assert_eq!(
            chunks.into_inner().unwrap(),
            if rows > chunk_rows { rows.div_ceil(chunk_rows) } else { 0 }
        );
    }
}

#[test]
fn kernels_match_the_reference_on_random_rooms() {
    let room = |rng: &mut Rng| (random_text(rng, ".^", 1..=150), rng.u64(0..6000));
    for_each_input(256, room, |(row, rows)| check_kernels(&row.parse().unwrap(), &[*rows]));
}
