use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result};
use common::Day;

/// The days that a command is asked about.
#[derive(Clone, Copy)]
pub enum Filter {
    Year(u16),
    Day(Day),
}

impl Filter {
    pub fn matches(self, day: Day) -> bool {
        match self {
            Self::Year(year) => year == day.year,
            Self::Day(wanted) => wanted == day,
        }
    }
}

impl FromStr for Filter {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let filter = text.parse().map(Self::Year).or_else(|_| text.parse().map(Self::Day));
        filter.ok().context("expected a year such as 2023, or a day such as 2023-07")
    }
}

impl fmt::Display for Filter {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Year(year) => year.fmt(f),
            Self::Day(day) => day.fmt(f),
        }
    }
}
