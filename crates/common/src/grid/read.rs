//! Grids from text.

use std::iter;
use std::ops::RangeInclusive;

use anyhow::{Result, ensure};

use super::cells::Grid;
use crate::input;
use crate::parse::ParseError;

impl Grid<char> {
    /// Reads a cell from each character, spaces included. Rows must be equally long.
    #[inline]
    pub fn parse(text: &str) -> Result<Self> {
        let fast = Self::parse_ascii_rectangle(text, b' '..=b'~', char::from);
        let advice = "; `Grid::parse_padded` pads short rows";
        fast.map_or_else(|| Self::read_rows(text, text.lines(), "a cell", advice, Some), Ok)
    }

    /// Like [`parse`](Self::parse), but pads short rows with `pad`. Use it where spaces matter,
    /// since editors strip trailing spaces.
    ///
    /// ```
    /// # use common::Grid;
    /// assert_eq!(Grid::parse_padded("a\nbcd", '.')?.to_string(), "a..\nbcd");
    /// # anyhow::Ok(())
    /// ```
    pub fn parse_padded(text: &str, pad: char) -> Result<Self> {
        let width = text.lines().map(|row| row.chars().count()).max().unwrap_or_default();
        let height = text.lines().count();
        ensure!(width > 0, ParseError::expected(text, text, "a cell"));
        ensure!(
            (width as u64).saturating_mul(height as u64) <= input::MAX_BYTES,
            "padding the rows would make {width} by {height} cells, which is over the size limit"
        );
        let rows = text.lines().flat_map(|row| row.chars().chain(iter::repeat(pad)).take(width));
        Ok(Self { width, height, cells: rows.collect() })
    }
}

impl Grid<u32> {
    /// Reads a number from each character, which must be a digit.
    #[inline]
    pub fn parse_digits(text: &str) -> Result<Self> {
        let fast =
            Self::parse_ascii_rectangle(text, b'0'..=b'9', |digit| digit.wrapping_sub(b'0').into());
        fast.map_or_else(|| Self::parse_with(text, "a digit", |c| c.to_digit(10)), Ok)
    }
}

impl<T> Grid<T> {
    /// Converts each character to a cell. If `cell` returns `None`, the error names `expected`.
    ///
    /// ```
    /// # use common::Grid;
    /// let error = Grid::parse_with("12\n3x", "a digit", |c| c.to_digit(10)).unwrap_err();
    /// assert_eq!(error.to_string(), "line 2, column 2: expected a digit, found 'x'");
    /// ```
    pub fn parse_with(
        text: &str,
        expected: &str,
        cell: impl FnMut(char) -> Option<T>,
    ) -> Result<Self> {
        Self::parse_rows(text, text.lines(), expected, cell)
    }

    /// Like [`parse_with`](Self::parse_with), but reads the given `rows`. They must be slices of
    /// `text`, such as [`parse::trimmed_rows`](crate::parse::trimmed_rows) returns.
    pub fn parse_rows<'a>(
        text: &str,
        rows: impl IntoIterator<Item = &'a str>,
        expected: &str,
        cell: impl FnMut(char) -> Option<T>,
    ) -> Result<Self> {
        Self::read_rows(text, rows, expected, "", cell)
    }

    /// `advice` is appended to the error for a ragged row.
    fn read_rows<'a>(
        text: &str,
        rows: impl IntoIterator<Item = &'a str>,
        expected: &str,
        advice: &str,
        mut cell: impl FnMut(char) -> Option<T>,
    ) -> Result<Self> {
        let (mut first_row, mut height, mut cells) = (None, 0, Vec::new());
        for row in rows {
            for (at, c) in row.char_indices() {
                let stray = || ParseError::expected(text, &row[at..], expected);
                cells.push(cell(c).ok_or_else(stray)?);
            }
            let found = row.chars().count();
            let (first, width) = *first_row.get_or_insert((row, found));
            if found != width {
                ensure!(
                    !first.trim().is_empty(),
                    ParseError::new(
                        text,
                        first,
                        "expected the grid's first row, found a blank line"
                    )
                );
                let at = row.char_indices().nth(width).map_or(row.len(), |(at, _)| at);
                let message =
                    format!("expected a row {width} wide like the first, found {found}{advice}");
                return Err(ParseError::new(text, &row[at..], message).into());
            }
            height += 1;
        }
        ensure!(!cells.is_empty(), ParseError::expected(text, text, expected));
        let width = cells.len() / height;
        Ok(Self { width, height, cells })
    }

    /// The fast path, for a rectangle of `allowed` ASCII with `\n` between its rows. Any other text
    /// returns `None` and goes to the general parser, which also reports errors.
    #[inline]
    fn parse_ascii_rectangle(
        text: &str,
        allowed: RangeInclusive<u8>,
        cell: impl Fn(u8) -> T,
    ) -> Option<Self> {
        let text = text.strip_suffix('\n').unwrap_or(text);
        let width = text.find('\n').unwrap_or(text.len());
        let height = text.len().div_ceil(width + 1);
        if width == 0 || height * (width + 1) != text.len() + 1 {
            return None;
        }
        let text = text.as_bytes();
        // The newlines must be the only bytes outside `allowed`. The loop below checks where they
        // are.
        if count_outside(text, allowed) != height - 1 {
            return None;
        }
        let mut cells = Vec::with_capacity(width * height);
        for line in text.chunks(width + 1) {
            let (row, [] | [b'\n']) = line.split_at(width) else { return None };
            cells.extend(row.iter().map(|&byte| cell(byte)));
        }
        Some(Self { width, height, cells })
    }
}

/// Counts in chunks whose total fits a `u8`, so that the loop is vectorised even with overflow
/// checks.
#[inline]
fn count_outside(text: &[u8], allowed: RangeInclusive<u8>) -> usize {
    let count = |chunk: &[u8]| {
        chunk.iter().fold(0_u8, |count, byte| count.wrapping_add((!allowed.contains(byte)).into()))
    };
    let (chunks, rest) = text.as_chunks::<192>();
    chunks.iter().map(|chunk| usize::from(count(chunk))).sum::<usize>() + usize::from(count(rest))
}
