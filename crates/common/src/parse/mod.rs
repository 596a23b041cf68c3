//! Helpers that take puzzle text apart. Their errors carry a line and a column.

mod error;

use std::any::type_name;
use std::iter;
use std::str::FromStr;

use anyhow::Result;
use itertools::Itertools;

pub use error::ParseError;

/// Every run of digits in `text`. A dash is a separator.
///
/// ```
/// assert_eq!(common::parse::unsigned::<u32>("2-4,6-8")?, [2, 4, 6, 8]);
/// # anyhow::Ok(())
/// ```
pub fn unsigned<T: FromStr>(text: &str) -> Result<Vec<T>> {
    integers(text, Dash::Separator).map(|word| value_in(text, word)).collect()
}

/// Every run of digits in `text`. A dash just before one is its minus sign.
///
/// ```
/// assert_eq!(common::parse::signed::<i32>("x=-3, y=2-4")?, [-3, 2, -4]);
/// # anyhow::Ok(())
/// ```
pub fn signed<T: FromStr>(text: &str) -> Result<Vec<T>> {
    integers(text, Dash::Minus).map(|word| value_in(text, word)).collect()
}

/// The integers of [`unsigned`], `N` at a time. Leftovers are an error.
///
/// ```
/// let boxes: Vec<[u32; 3]> = common::parse::unsigned_groups("2x3x4\n1x1x10")?;
/// assert_eq!(boxes, [[2, 3, 4], [1, 1, 10]]);
/// # anyhow::Ok(())
/// ```
pub fn unsigned_groups<T: FromStr, const N: usize>(text: &str) -> Result<Vec<[T; N]>> {
    groups(text, unsigned(text)?)
}

/// The integers of [`signed`], `N` at a time. Leftovers are an error.
pub fn signed_groups<T: FromStr, const N: usize>(text: &str) -> Result<Vec<[T; N]>> {
    groups(text, signed(text)?)
}

/// One value, without the spaces around it: `str::parse` with an error that has a place.
pub fn value<T: FromStr>(text: &str) -> Result<T> {
    value_in(text, text.trim())
}

/// What comes before and after the first `separator`, which must be there.
///
/// ```
/// assert_eq!(common::parse::split_once("a -> b", " -> ")?, ("a", "b"));
/// # anyhow::Ok(())
/// ```
pub fn split_once<'a>(text: &'a str, separator: &str) -> Result<(&'a str, &'a str)> {
    let missing = || ParseError::expected(text, &text[text.len()..], &format!("{separator:?}"));
    Ok(text.split_once(separator).ok_or_else(missing)?)
}

/// The runs of lines between blank lines. Spaces within a block are kept.
///
/// ```
/// let blocks: Vec<_> = common::parse::blocks("  a\nb \n\n\n c\n").collect();
/// assert_eq!(blocks, ["  a\nb ", " c"]);
/// ```
pub fn blocks(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    iter::from_fn(move || {
        rest = skip_blank_lines(rest);
        let lines = rest.split_inclusive('\n').take_while(|line| !line.trim().is_empty());
        let block;
        (block, rest) = rest.split_at(lines.map(str::len).sum());
        (!block.is_empty()).then(|| block.trim_end_matches(['\r', '\n']))
    })
}

/// The lines of a puzzle in which spaces mean nothing: without the blank lines around them,
/// the indent that they all share, or trailing spaces.
///
/// ```
/// let rows: Vec<_> = common::parse::trimmed_rows("\n  ab \n  cd\n\n").collect();
/// assert_eq!(rows, ["ab", "cd"]);
/// ```
pub fn trimmed_rows(text: &str) -> impl Iterator<Item = &str> {
    let rows = skip_blank_lines(text).trim_end().lines().map(str::trim_end);
    let indent = (rows.clone().filter(|row| !row.is_empty()))
        .map(|row| &row[..row.len() - row.trim_start().len()])
        .min_by_key(|indent| indent.len())
        .unwrap_or_default();
    rows.map(move |row| row.strip_prefix(indent).unwrap_or(row))
}

fn skip_blank_lines(text: &str) -> &str {
    let blank = &text[..text.len() - text.trim_start().len()];
    &text[blank.rfind('\n').map_or(0, |newline| newline + 1)..]
}

#[derive(Clone, Copy, PartialEq)]
enum Dash {
    Separator,
    Minus,
}

fn integers(text: &str, dash: Dash) -> impl Iterator<Item = &str> {
    let mut rest = text;
    iter::from_fn(move || {
        let digits = rest.bytes().position(|byte| byte.is_ascii_digit())?;
        let end = digits + rest[digits..].bytes().take_while(u8::is_ascii_digit).count();
        let negative = dash == Dash::Minus && rest[..digits].ends_with('-');
        let word = &rest[digits - usize::from(negative)..end];
        rest = &rest[end..];
        Some(word)
    })
}

fn value_in<T: FromStr>(text: &str, word: &str) -> Result<T> {
    word.parse().map_err(|_| {
        let kind = type_name::<T>().rsplit("::").next().unwrap_or_default();
        let shown: String = word.chars().take(50).collect();
        let message = format!("expected a value that fits {kind}, found {shown:?}");
        ParseError::new(text, word, message).into()
    })
}

fn groups<T, const N: usize>(text: &str, values: Vec<T>) -> Result<Vec<[T; N]>> {
    const { assert!(N > 0, "a group holds at least one integer") };
    let count = |text| integers(text, Dash::Separator).count();
    if !values.len().is_multiple_of(N) {
        // Groups are usually lines, and then the first odd line is the culprit.
        let line = text.lines().find(|line| count(line) % N != 0).unwrap_or(text);
        let message = format!("expected integers in groups of {N}, found {}", count(line));
        return Err(ParseError::new(text, line, message).into());
    }
    Ok(values.into_iter().batching(Itertools::next_array).collect())
}
