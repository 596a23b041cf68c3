//! What every day calls, on inputs of a puzzle's size, beside the usual ways to do the same.

use common::{Grid, Point, parse};
use divan::{Bencher, black_box};
use fastrand::Rng;
use itertools::Itertools;
use pathfinding::prelude::{bfs_reach, dijkstra_all};

const SIDE: usize = 141;

fn main() {
    divan::main();
}

/// Rotates through several inputs, which the branch predictor cannot learn as it does one.
fn measure<I, O>(bencher: Bencher, make: fn(&mut Rng) -> I, work: impl Fn(&I) -> O) {
    let inputs = (0..16).map(|seed| make(&mut Rng::with_seed(seed))).collect_vec();
    let mut inputs = inputs.iter().cycle();
    bencher.bench_local(|| work(black_box(inputs.next().unwrap())));
}

fn numbers(rng: &mut Rng) -> String {
    let mut number = || rng.i64(-99_999..=99_999) >> rng.u32(..12);
    (0..1000).map(|_| format!("x={}, y={}", number(), number())).join("\n")
}

fn digits(rng: &mut Rng) -> Grid<u32> {
    Grid::from_fn(SIDE, SIDE, |_| rng.u32(1..=9))
}

/// Cells of 9 are walls, and the top row is open.
fn is_open(grid: &Grid<u32>, at: Point) -> bool {
    grid[at] < 9 || at.y == 0
}

#[divan::bench]
fn signed(bencher: Bencher) {
    measure(bencher, numbers, |text| parse::signed::<i64>(text).unwrap());
}

#[divan::bench]
fn signed_by_split(bencher: Bencher) {
    measure(bencher, numbers, |text| {
        let words = text.split(|c: char| !c.is_ascii_digit() && c != '-');
        words.filter_map(|word| word.parse::<i64>().ok()).collect_vec()
    });
}

#[divan::bench]
fn grid_parse(bencher: Bencher) {
    measure(bencher, |rng| digits(rng).to_string(), |text| Grid::parse(text).unwrap());
}

#[divan::bench]
fn grid_parse_by_character(bencher: Bencher) {
    measure(
        bencher,
        |rng| digits(rng).to_string(),
        |text| Grid::parse_with(text, "", Some).unwrap(),
    );
}

#[divan::bench]
fn distances(bencher: Bencher) {
    measure(bencher, digits, |grid| grid.distances([Point::ORIGIN], |_, to| is_open(grid, to)));
}

#[divan::bench]
fn distances_by_pathfinding(bencher: Bencher) {
    measure(bencher, digits, |grid| {
        bfs_reach(Point::ORIGIN, |&from| grid.neighbours4(from).filter(|&to| is_open(grid, to)))
            .count()
    });
}

#[divan::bench]
fn costs(bencher: Bencher) {
    measure(bencher, digits, |grid| grid.costs([Point::ORIGIN], |_, to| Some(grid[to])));
}

#[divan::bench]
fn costs_by_pathfinding(bencher: Bencher) {
    measure(bencher, digits, |grid| {
        dijkstra_all(&Point::ORIGIN, |&from| grid.neighbours4(from).map(|to| (to, grid[to])))
    });
}
