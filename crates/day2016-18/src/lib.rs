//! # 2016 day 18: Like a Rogue
//!
//! A room's first row of tiles is given, and each row decides the next. How many tiles are safe?
//!
//! The program uses the fast code in `tuned/`, which the crate's README explains. The tests compare
//! that with the reference implementation in this file.
#![warn(missing_docs)]

mod generate;
mod picture;
mod progress;
mod row;
mod skip;
mod tuned;

use std::iter;

use anyhow::Result;
use common::Answer;
use common::picture::Picture;
use itertools::{Itertools, chain};

pub use generate::generate;
pub use row::{MAX_TILES, MAX_WIDTH, Row, Tile};

use Tile::{Safe, Trap};

const PART1_ROWS: u64 = 40;
const PART2_ROWS: u64 = 400_000;

common::solution!(
    str::parse,
    part1,
    part2,
    options = Options,
    picture = |first, options| draw(first, options),
    title = "Like a Rogue",
);

#[derive(clap::Args)]
struct Options {
    /// Count the safe tiles in N rows instead of 40, and skip part 2
    #[arg(long, value_name = "N")]
    rows: Option<u64>,
}

fn part1(first: &Row, options: &Options) -> Result<u64> {
    count_safe(first, options.rows.unwrap_or(PART1_ROWS))
}

fn part2(first: &Row, options: &Options) -> Result<Answer> {
    match options.rows {
        Some(_) => Ok(Answer::Absent),
        None => Ok(count_safe(first, PART2_ROWS)?.into()),
    }
}

fn draw(first: &Row, options: &Options) -> Result<Picture> {
    picture::draw(first.width(), options.rows.unwrap_or(PART1_ROWS), rows(first))
}

fn count_safe(first: &Row, rows: u64) -> Result<u64> {
    tuned::safe_tiles(first, rows, &progress::bar(rows))
}

/// The tile that comes below these three.
pub fn tile_below(left: Tile, centre: Tile, right: Tile) -> Tile {
    match (left, centre, right) {
        (Trap, Safe, Safe) => Trap,
        (Trap, Trap, Safe) => Trap,
        (Safe, Trap, Trap) => Trap,
        (Safe, Safe, Trap) => Trap,
        (Safe, Safe, Safe) => Safe,
        (Safe, Trap, Safe) => Safe,
        (Trap, Safe, Trap) => Safe,
        (Trap, Trap, Trap) => Safe,
    }
}

/// The room's rows, from `first` on, without end. Beyond the walls is safe.
pub fn rows(first: &Row) -> impl Iterator<Item = Row> + use<> {
    iter::successors(Some(first.clone()), |row| {
        let walled = chain!([Safe], row.tiles.iter().copied(), [Safe]);
        let below = walled.tuple_windows().map(|(l, c, r)| tile_below(l, c, r));
        Some(Row { tiles: below.collect() })
    })
}

/// [`safe_tiles`], counted one tile at a time.
pub fn safe_tiles_plainly(first: &Row, row_count: usize) -> u64 {
    rows(first).take(row_count).map(|row| row.count(Safe)).sum()
}

/// The number of safe tiles in a room of `rows` rows, `first_row` included.
///
/// ```
/// assert_eq!(day2016_18::safe_tiles("..^^.", 3)?, 6);
/// # anyhow::Ok(())
/// ```
pub fn safe_tiles(first_row: &str, rows: u64) -> Result<u64> {
    tuned::safe_tiles(&first_row.parse()?, rows, &|_| {})
}

/// Row `n` of the room, where `first_row` is row 0, without making the rows between.
///
/// ```
/// assert_eq!(day2016_18::nth_row("..^^.", 2)?.to_string(), "^^..^");
/// # anyhow::Ok(())
/// ```
pub fn nth_row(first_row: &str, n: u64) -> Result<Row> {
    Ok(first_row.parse::<Row>()?.skip(n))
}
