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

    /// The last day of the event of `year`. It has no part 2.
    pub const fn last_of(year: u16) -> Self {
        Self::new(year, if year < 2025 { 25 } else { 12 })
    }

    /// The day of a package such as `day2023-07`. In a constant, any other name is a compile error.
    #[doc(hidden)]
    pub const fn of_package(name: &str) -> Self {
        Self::parse(name).expect("`solution!` needs a package that is named like `day2023-07`")
    }

    const fn parse(text: &str) -> Option<Self> {
        let bare = match text.as_bytes() {
            [b'd', b'a', b'y', ..] => text.split_at(3).1,
            _ => text,
        };
        let [b'0'..=b'9', _, _, _, b'-', b'0'..=b'9', ..] = bare.as_bytes() else { return None };
        let (year, number) = (bare.split_at(4).0, bare.split_at(5).1);
        match (u16::from_str_radix(year, 10), u8::from_str_radix(number, 10)) {
            (Ok(year), Ok(number)) => Some(Self::new(year, number)),
            _ => None,
        }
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
        Self::parse(text).with_context(|| format!("expected a day such as 2023-07, found {text:?}"))
    }
}
