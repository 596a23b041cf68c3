//! Helpers for parsing puzzle text. Their errors include a line and a column.
#![cfg_attr(doc, warn(missing_docs))]

mod digit_runs;
mod digit_values;
mod error;
mod point;
mod scan;

use std::any::{Any, type_name};
use std::fmt::Display;
use std::iter;
use std::str::FromStr;

use anyhow::{Error, Result};
use itertools::Itertools;

use crate::Point;

pub use error::ParseError;
pub use scan::{Field, Fields, scan};

/// Every run of digits in `text`. A dash is a separator.
///
/// ```
/// assert_eq!(common::parse::unsigned::<u32>("2-4,6-8")?, [2, 4, 6, 8]);
/// # anyhow::Ok(())
/// ```
pub fn unsigned<T: FromStr>(text: &str) -> Result<Vec<T>> {
    integers(text, Dash::Separator)
}

/// Every run of digits in `text`. A dash just before one is its minus sign.
///
/// ```
/// assert_eq!(common::parse::signed::<i32>("x=-3, y=2-4")?, [-3, 2, -4]);
/// # anyhow::Ok(())
/// ```
pub fn signed<T: FromStr>(text: &str) -> Result<Vec<T>> {
    integers(text, Dash::Minus)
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

/// Trims `text` and parses it. The error is the type's own, with a line and column added.
///
/// ```
/// assert_eq!(common::parse::from_str::<u8>(" 7")?, 7);
/// let error = common::parse::from_str::<u8>(" 700").unwrap_err().to_string();
/// assert_eq!(error, r#"line 1, column 2: cannot read "700": number too large to fit in target type"#);
/// # anyhow::Ok(())
/// ```
pub fn from_str<T: FromStr<Err: Display + 'static>>(text: &str) -> Result<T> {
    let word = text.trim();
    word.parse().map_err(|error: T::Err| {
        let message = format!("cannot read {:?}: {error:#}", shortened(word));
        // If the type's `FromStr` uses these helpers, its error already has a more exact position.
        let placed = with_position(Box::new(error), text);
        placed.unwrap_or_else(|| ParseError::new(text, word, message).into())
    })
}

/// Parses one of `^>v<`, `URDL` or `NESW` as a unit step. Spaces around it are ignored.
///
/// ```
/// assert_eq!(common::parse::direction("R")?, common::Point::RIGHT);
/// # anyhow::Ok(())
/// ```
pub fn direction(text: &str) -> Result<Point> {
    let word = text.trim();
    word.parse().ok().and_then(Point::direction).ok_or_else(|| {
        let message = format!("expected one of ^>v<, URDL or NESW, found {:?}", shortened(word));
        ParseError::new(text, word, message).into()
    })
}

/// The text before and after the first `separator`. It is an error if there is none.
///
/// ```
/// assert_eq!(common::parse::split_once("a -> b", " -> ")?, ("a", "b"));
/// # anyhow::Ok(())
/// ```
pub fn split_once<'a>(text: &'a str, separator: &str) -> Result<(&'a str, &'a str)> {
    let missing = || ParseError::expected(text, &text[text.len()..], &format!("{separator:?}"));
    Ok(text.split_once(separator).ok_or_else(missing)?)
}

/// The runs of letters and digits, whatever is between them.
///
/// ```
/// let words: Vec<_> = common::parse::words("AB = (C1, d)").collect();
/// assert_eq!(words, ["AB", "C1", "d"]);
/// ```
pub fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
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

/// The lines of `text` without trailing spaces, their common indent, or blank lines at either end.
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

fn integers<T: FromStr>(text: &str, dash: Dash) -> Result<Vec<T>> {
    // Reserve enough for a typical line, since growing the vector costs as much as parsing.
    let (bytes, mut values) = (text.as_bytes(), Vec::with_capacity(text.len().div_ceil(2).min(32)));
    digit_runs::try_for_each(bytes, |run| {
        let negative = dash == Dash::Minus && bytes.get(run.start.wrapping_sub(1)) == Some(&b'-');
        values.push(match digit_values::integer(bytes, run.clone(), negative) {
            Some(value) => value,
            None => {
                let word = &text[run.start - usize::from(negative)..run.end];
                word.parse().map_err(|_| does_not_fit(text, word, type_name::<T>()))?
            }
        });
        anyhow::Ok(())
    })?;
    Ok(values)
}

#[cold]
fn does_not_fit(text: &str, word: &str, type_path: &str) -> Error {
    let kind = type_path.rsplit("::").next().unwrap_or_default();
    let message = format!("expected a value that fits {kind}, found {:?}", shortened(word));
    ParseError::new(text, word, message).into()
}

/// If `error` is or wraps a [`ParseError`], returns it with its position relative to `text`.
fn with_position(error: Box<dyn Any>, text: &str) -> Option<Error> {
    let mut error = match error.downcast::<ParseError>() {
        Ok(error) => Error::new(*error),
        Err(other) => *other.downcast::<Error>().ok()?,
    };
    error.downcast_mut::<ParseError>()?.relocate(text);
    Some(error)
}

fn shortened(word: &str) -> String {
    word.chars().take(50).collect()
}

fn groups<T, const N: usize>(text: &str, values: Vec<T>) -> Result<Vec<[T; N]>> {
    const { assert!(N > 0, "a group holds at least one integer") };
    let count = |text: &str| {
        text.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty()).count()
    };
    if !values.len().is_multiple_of(N) {
        // A group is usually a line, so blame the first line with the wrong count.
        let line = text.lines().find(|line| count(line) % N != 0).unwrap_or(text);
        let message = format!("expected integers in groups of {N}, found {}", count(line));
        return Err(ParseError::new(text, line, message).into());
    }
    Ok(values.into_iter().batching(Itertools::next_array).collect())
}
