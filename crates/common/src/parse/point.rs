//! `FromStr` for points, in the format that they print in.

use std::str::FromStr;

use anyhow::{Error, Result};
use itertools::Itertools;

use super::ParseError;
use crate::{Point, Point3};

/// Reads `x,y`, with any spaces around the numbers.
///
/// ```
/// assert_eq!("3, -4".parse::<common::Point>()?, common::Point::new(3, -4));
/// # anyhow::Ok(())
/// ```
impl FromStr for Point {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        coordinates::<2>(text).map(Self::from)
    }
}

/// Reads `x,y,z`, with any spaces around the numbers.
///
/// ```
/// assert_eq!("1,2,3".parse::<common::Point3>()?, common::Point3::new(1, 2, 3));
/// # anyhow::Ok(())
/// ```
impl FromStr for Point3 {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        coordinates::<3>(text).map(Self::from)
    }
}

fn coordinates<const N: usize>(text: &str) -> Result<[i64; N]> {
    let words: [&str; N] = text.split(',').collect_array().ok_or_else(|| {
        let found = text.split(',').count();
        ParseError::new(
            text,
            text,
            format!("expected {N} numbers separated by commas, found {found}"),
        )
    })?;
    let mut coordinates = [0; N];
    for (coordinate, word) in coordinates.iter_mut().zip(words) {
        let word = word.trim();
        let fault = |error| ParseError::new(text, word, format!("expected a coordinate: {error}"));
        *coordinate = word.parse().map_err(fault)?;
    }
    Ok(coordinates)
}
