//! From text to a count, tuned against the baselines, at puzzle size and 10 and 100 times that.

use day2016_18::{generate, nth_row, safe_tiles, safe_tiles_plainly};
use divan::counter::ItemsCount;
use divan::{Bencher, black_box};

const ROWS: [u64; 3] = [400_000, 4_000_000, 40_000_000];

fn main() {
    // One thread, as the baselines have.
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
    divan::main();
}

/// Rotates through several rooms, and first checks that `count` is right.
fn measure(bencher: Bencher, width: usize, rows: u64, count: fn(&str, u64) -> u64) {
    let rooms: Vec<_> = (0..8).map(|seed| generate(width, seed).unwrap().to_string()).collect();
    assert_eq!(count(&rooms[0], 999), safe_tiles_plainly(&rooms[0].parse().unwrap(), 999));
    let mut rooms = rooms.iter().cycle();
    let tiles = ItemsCount::new(width as u64 * rows);
    bencher.counter(tiles).bench_local(|| count(black_box(rooms.next().unwrap()), rows));
}

#[divan::bench(args = ROWS)]
fn tuned(bencher: Bencher, rows: u64) {
    measure(bencher, 100, rows, |text, rows| safe_tiles(text, rows).unwrap());
}

#[divan::bench(args = ROWS, max_time = 1)]
fn baseline_u128(bencher: Bencher, rows: u64) {
    measure(bencher, 100, rows, |text, rows| {
        // Dispatch gives the loop the `popcnt` instruction.
        fearless_simd::dispatch!(fearless_simd::Level::new(), _ => count_u128(text, rows))
    });
}

#[inline(always)]
fn count_u128(text: &str, rows: u64) -> u64 {
    let inside_walls = (1 << text.len()) - 1;
    let mut row = text.bytes().fold(0, |row, tile| row << 1 | u128::from(tile == b'^'));
    let mut safe = 0;
    for _ in 0..rows {
        safe += text.len() as u64 - u64::from(row.count_ones());
        row = (row << 1 ^ row >> 1) & inside_walls;
    }
    safe
}

#[divan::bench(args = [50, 51, 100, 101, 500, 1000, 3001, 9999, 10_000, 20_000, 100_000], max_time = 1)]
fn tuned_by_width(bencher: Bencher, width: usize) {
    measure(bencher, width, ROWS[0], |text, rows| safe_tiles(text, rows).unwrap());
}

#[divan::bench]
fn skip_to_the_last_row(bencher: Bencher) {
    let first = generate(100, 0).unwrap().to_string();
    bencher.bench(|| nth_row(black_box(&first), black_box(u64::MAX)).unwrap());
}
