//! Reads the capital letters that some puzzles draw as their answer, 6 or 10 pixels high.
//!
//! A shape that is not exactly a known letter is an error, and is never guessed.

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

/// Far more characters, or pixels per row, than any real answer has.
const MAX_SIZE: usize = 1 << 16;

/// Reads letters drawn with any character and any margins. A pixel may be one or two characters
/// wide. Dots and spaces are background. A picture without those may use any two characters.
///
/// ```
/// # use harness::letters;
/// let rows = ["#..#.###", "#..#..#.", "####..#.", "#..#..#.", "#..#..#.", "#..#.###"];
/// assert_eq!(letters::read(&rows.join("\n"))?, "HI");
/// # anyhow::Ok(())
/// ```
pub fn read(picture: &str) -> Result<String> {
    ensure!(picture.len() <= MAX_SIZE, "the picture is too large to be letters");
    let mut marks: Vec<(Pixel, char)> = Vec::new();
    for (y, row) in (0..).zip(picture.lines()) {
        let row = (0..).zip(row.chars()).filter(|&(_, c)| c != '.' && !c.is_whitespace());
        marks.extend(row.map(|(x, c)| ((x, y), c)));
    }
    let pixels = marks.iter().map(|&(pixel, _)| pixel).collect_vec();

    // If two characters fill a rectangle, either may be the background.
    let inks = marks.iter().map(|&(_, c)| c).sorted().dedup().collect_vec();
    let (_, width, height) = bounds(&pixels)?;
    if inks.len() == 2 && width * height == marks.len() as u64 {
        for ink in inks {
            let inked = marks.iter().filter(|&&(_, c)| c == ink).map(|&(pixel, _)| pixel);
            if let Ok(reading) = read_pixels(&inked.collect_vec()) {
                return Ok(reading);
            }
        }
    }
    read_pixels(&pixels)
}

/// A column and a row.
pub type Pixel = (i64, i64);

/// Reads the letters that `ink` draws, wherever on the plane they are.
pub fn read_pixels(ink: &[Pixel]) -> Result<String> {
    let ((left, top), width, height) = bounds(ink)?;
    ensure!(
        [6, 10].contains(&height),
        "the picture is {height} high, but letters are 6 or 10 pixels high"
    );
    ensure!(width <= MAX_SIZE as u64, "the picture is too wide to be letters");
    let mut columns = vec![vec![false; height as usize]; width as usize];
    for &(x, y) in ink {
        columns[(x - left) as usize][(y - top) as usize] = true;
    }
    let reading = recognise(&columns).or_else(|| recognise(&halved(&columns)?));
    reading.context("the picture has a shape that is not a known letter")
}

/// The top left corner, the width and the height.
fn bounds(pixels: &[Pixel]) -> Result<(Pixel, u64, u64)> {
    let xs = pixels.iter().map(|&(x, _)| x).minmax().into_option();
    let ys = pixels.iter().map(|&(_, y)| y).minmax().into_option();
    let ((left, right), (top, bottom)) = xs.zip(ys).context("the picture is blank")?;
    let length = |low: i64, high| low.abs_diff(high).saturating_add(1);
    Ok(((left, top), length(left, right), length(top, bottom)))
}

type Column = Vec<bool>;

fn is_blank(column: &Column) -> bool {
    !column.contains(&true)
}

/// Undoes double-width pixels: returns every other column, if the rest are copies or blank.
fn halved(columns: &[Column]) -> Option<Vec<Column>> {
    let repeated = columns.chunks(2).all(|pair| matches!(pair, [a, b] if a == b));
    let spaced = columns.iter().skip(1).step_by(2).all(is_blank);
    (repeated || spaced).then(|| columns.iter().step_by(2).cloned().collect())
}

fn recognise(columns: &[Column]) -> Option<String> {
    let height = columns.first()?.len();
    // `advent_ocr` keeps 64 bits of a shape, so it could mistake a shape of another width for a
    // letter.
    if height == 10 && columns.split(is_blank).any(|shape| ![0, 6].contains(&shape.len())) {
        return None;
    }
    // It also miscounts the rows of a picture that is no wider than it is high.
    let padded_row = |y: usize| {
        let row = columns.iter().map(|column| if column[y] { '#' } else { '.' });
        row.collect::<String>() + &".".repeat(height)
    };
    let padded = (0..height).map(padded_row).join("\n");
    advent_ocr::ocr(padded.as_str()).filter(|reading| !reading.contains('?'))
}
