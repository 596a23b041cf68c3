use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result};

/// Which puzzle: a year, and a day of its December.
///
/// ```
/// # use harness::Day;
/// let day: Day = "day2023-7".parse()?;
/// assert_eq!(day, Day::new(2023, 7));
/// assert_eq!(day.to_string(), "2023-07");
/// # anyhow::Ok(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Day {
    /// The event's year.
    pub year: u16,
    /// The day of December, from 1.
    pub number: u8,
}

impl Day {
    /// The puzzle of December `number`, `year`.
    pub const fn new(year: u16, number: u8) -> Self {
        Self { year, number }
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}-{:02}", self.year, self.number)
    }
}

impl FromStr for Day {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let bare = text.strip_prefix("day").unwrap_or(text);
        bare.split_once('-')
            .filter(|(year, _)| year.len() == 4 && !bare.contains('+'))
            .and_then(|(year, number)| Some(Self::new(year.parse().ok()?, number.parse().ok()?)))
            .with_context(|| format!("expected a day such as 2023-07, found {text:?}"))
    }
}
