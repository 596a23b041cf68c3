//! Reads the capital letters that some puzzles draw as their answer, 6 or 10 pixels high.
//!
//! A shape that is not exactly a known letter is an error, and is never guessed. A part may also
//! just return its picture: `verify` and `submit` read it.

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use crate::{Grid, Point};

/// No picture of an answer comes near this many characters or pixels across.
const MAX_SIZE: usize = 1 << 16;

/// Reads a picture in any ink and with any margins. A pixel may be one or two characters wide.
/// Dots and spaces are the background; without those, it is one of the picture's two characters.
///
/// ```
/// let rows = ["#..#.###", "#..#..#.", "####..#.", "#..#..#.", "#..#..#.", "#..#.###"];
/// assert_eq!(common::letters::read(&rows.join("\n"))?, "HI");
/// # anyhow::Ok(())
/// ```
pub fn read(picture: &str) -> Result<String> {
    ensure!(picture.len() <= MAX_SIZE, "the picture is too large to be letters");
    let pixels = (0..)
        .zip(picture.lines())
        .flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, c)| (Point::new(x, y), c)));
    let marks = pixels.filter(|&(_, c)| c != '.' && !c.is_whitespace()).collect_vec();
    let all = read_points(marks.iter().map(|&(point, _)| point));

    // Two characters that fill a rectangle are an ink and a background, in either order.
    let inks = marks.iter().map(|&(_, c)| c).sorted().dedup().collect_vec();
    let bounds = Point::bounds(marks.iter().map(|&(point, _)| point));
    let area = bounds.map_or(0, |(low, high)| (high.x - low.x + 1) * (high.y - low.y + 1));
    if inks.len() != 2 || area != marks.len() as i64 {
        return all;
    }
    let in_ink = |ink| marks.iter().filter(move |mark| mark.1 == ink).map(|mark| mark.0);
    inks.into_iter().find_map(|ink| read_points(in_ink(ink)).ok()).map_or(all, Ok)
}

/// Reads the cells of `grid` that are ink.
pub fn read_grid<T>(grid: &Grid<T>, mut is_ink: impl FnMut(&T) -> bool) -> Result<String> {
    read_points(grid.iter().filter(|(_, cell)| is_ink(cell)).map(|(point, _)| point))
}

/// Reads the letters that `ink` draws, wherever on the plane they are.
pub fn read_points(ink: impl IntoIterator<Item = Point>) -> Result<String> {
    let ink = ink.into_iter().collect_vec();
    let (low, high) = Point::bounds(ink.iter().copied()).context("the picture is blank")?;
    let size = |low: i64, high| usize::try_from(low.abs_diff(high)).map(|n| n.saturating_add(1));
    let (width, height) = (size(low.x, high.x)?, size(low.y, high.y)?);
    ensure!([6, 10].contains(&height), "the picture is {height} high, and letters are 6 or 10");
    ensure!(width <= MAX_SIZE, "the picture is too wide to be letters");
    let mut columns = vec![vec![false; height]; width];
    for point in ink.into_iter().map(|point| point - low) {
        columns[point.x as usize][point.y as usize] = true;
    }
    let reading = recognise(&columns).or_else(|| recognise(&halved(&columns)?));
    reading.context("the picture has a shape that is not a known letter")
}

type Column = Vec<bool>;

fn is_blank(column: &Column) -> bool {
    !column.contains(&true)
}

/// Every other column, if the rest only repeat them or only space them out.
fn halved(columns: &[Column]) -> Option<Vec<Column>> {
    let repeated = columns.chunks(2).all(|pair| matches!(pair, [a, b] if a == b));
    let spaced = columns.iter().skip(1).step_by(2).all(is_blank);
    (repeated || spaced).then(|| columns.iter().step_by(2).cloned().collect())
}

fn recognise(columns: &[Column]) -> Option<String> {
    let height = columns.first()?.len();
    // The crate keeps 64 bits of a shape, so it could take a wider or narrower one for a letter.
    if height == 10 && columns.split(is_blank).any(|shape| ![0, 6].contains(&shape.len())) {
        return None;
    }
    // It also miscounts the rows of a picture that is no wider than it is high.
    let padded = Grid::from_fn(columns.len() + height, height, |Point { x, y }| {
        if columns.get(x as usize).is_some_and(|column| column[y as usize]) { '#' } else { '.' }
    });
    advent_ocr::ocr(padded.to_string().as_str()).filter(|reading| !reading.contains('?'))
}
