//! From text to both answers, tuned against the baseline, at puzzle size and 10 and 100 times that.

use std::collections::VecDeque;

use day2022_12::{
    Heightmap, Steps, Terrain, fewest_steps, fewest_steps_plainly, generate, generate_narrowing,
};
use divan::counter::ItemsCount;
use divan::{Bencher, black_box};

/// A width and a height.
type Size = (usize, usize);

const HILLS: [Size; 3] = [(132, 41), (417, 130), (1320, 410)];
const SQUARES: [Size; 3] = [(316, 316), (1000, 1000), (3162, 3162)];
const CORRIDORS: [Size; 3] = [(100_000, 1), (1_000_000, 1), (10_000_000, 1)];

fn main() {
    divan::main();
}

/// Rotates through several maps, which the branch predictor cannot learn as it does one, and
/// first checks that `solve` is right.
fn measure(bencher: Bencher, terrain: Terrain, (width, height): Size, solve: fn(&str) -> Steps) {
    let seeds = if terrain == Terrain::Hill { 16 } else { 1 };
    let maps: Vec<_> =
        (0..seeds).map(|seed| generate(terrain, width, height, seed).unwrap()).collect();
    measure_maps(bencher, &maps, solve);
}

fn measure_maps(bencher: Bencher, maps: &[String], solve: fn(&str) -> Steps) {
    let squares = ItemsCount::new(maps[0].lines().map(str::len).sum::<usize>());
    assert_eq!(solve(&maps[0]), fewest_steps_plainly(&Heightmap::parse(&maps[0]).unwrap()));
    let mut maps = maps.iter().cycle();
    bencher.counter(squares).bench_local(|| solve(black_box(maps.next().unwrap())));
}

fn solve_tuned(text: &str) -> Steps {
    fewest_steps(text).unwrap()
}

#[divan::bench(args = HILLS, min_time = 0.3)]
fn tuned(bencher: Bencher, size: Size) {
    measure(bencher, Terrain::Hill, size, solve_tuned);
}

#[divan::bench(args = HILLS, min_time = 0.3)]
fn baseline_deque(bencher: Bencher, size: Size) {
    measure(bencher, Terrain::Hill, size, solve_with_deque);
}

#[divan::bench(args = SQUARES, max_time = 1)]
fn tuned_flat(bencher: Bencher, size: Size) {
    measure(bencher, Terrain::Flat, size, solve_tuned);
}

#[divan::bench(args = SQUARES, max_time = 1)]
fn tuned_serpentine(bencher: Bencher, size: Size) {
    measure(bencher, Terrain::Serpentine, size, solve_tuned);
}

/// Once, and again and again.
#[divan::bench(args = [1000, 200], max_time = 1)]
fn tuned_narrowing(bencher: Bencher, period: usize) {
    measure_maps(bencher, &[generate_narrowing(1000, 1000, 40, period).unwrap()], solve_tuned);
}

#[divan::bench(args = CORRIDORS, max_time = 1)]
fn tuned_corridor(bencher: Bencher, size: Size) {
    measure(bencher, Terrain::Flat, size, solve_tuned);
}

/// The usual solution: one search from `E`, with no input checks.
fn solve_with_deque(text: &str) -> Steps {
    let [stride, start, summit] = ['\n', 'S', 'E'].map(|mark| text.find(mark).unwrap());
    let stride = stride + 1;
    let mut unseen = text.as_bytes().to_vec();
    (unseen[start], unseen[summit]) = (b'a', 0);
    let mut from_lowest = None;
    let mut queue = VecDeque::from([(summit, b'z', 0)]);
    while let Some((at, letter, steps)) = queue.pop_front() {
        if letter == b'a' {
            from_lowest = from_lowest.or(Some(steps));
        }
        if at == start {
            return Steps { from_start: Some(steps), from_lowest };
        }
        for from in [at + 1, at + stride, at.wrapping_sub(1), at.wrapping_sub(stride)] {
            if unseen.get(from).is_some_and(|&below| below + 1 >= letter) {
                queue.push_back((from, std::mem::take(&mut unseen[from]), steps + 1));
            }
        }
    }
    Steps { from_start: None, from_lowest }
}
