//! How every command reads the years, days and parts on its command line.

use std::str::FromStr;

use anyhow::{Context, Error, Result, bail, ensure};
use harness::{Day, Part};

use super::default_day::{self, Effect};
use crate::inputs::case::Filter;
use crate::workspace::Workspace;

/// One positional argument.
#[derive(Clone, Copy)]
pub enum Word {
    Filter(Filter),
    /// A day of the year before it, or else a part.
    Digit(u8),
    /// Always a day. In other templates, `01` names one.
    TwoDigits(u8),
}

impl FromStr for Word {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let word = match (text.len(), text.parse()) {
            (1, _) => text.parse().ok().map(Self::Digit),
            (2, _) => text.parse().ok().map(Self::TwoDigits),
            (4, Ok(year)) => Some(Self::Filter(Filter::Year(year))),
            _ => text.parse().ok().map(|day| Self::Filter(Filter::Day(day))),
        };
        word.context("expected a day such as `2023-07` or `2023 7`, a year, or a part")
    }
}

/// What the words name.
pub struct Target {
    pub filters: Vec<Filter>,
    pub part: Option<Part>,
}

impl Target {
    /// `part_option` is the value of `--part`. The part may also be the last word.
    pub fn with_part(words: &[Word], part_option: Option<Part>) -> Result<Self> {
        let mut target = Self { filters: Vec::new(), part: part_option };
        let mut words = words.iter().copied().peekable();
        while let Some(word) = words.next() {
            match (word, words.peek()) {
                (
                    Word::Filter(Filter::Year(year)),
                    Some(&(Word::Digit(number) | Word::TwoDigits(number))),
                ) => {
                    target.filters.push(Filter::Day(Day::new(year, number)));
                    words.next();
                }
                (Word::Filter(filter), _) => target.filters.push(filter),
                (Word::Digit(number @ (1 | 2)), None) => {
                    let part = if number == 1 { Part::One } else { Part::Two };
                    ensure!(part_option.is_none_or(|other| other == part), "name only one part");
                    target.part = Some(part);
                }
                (Word::Digit(number) | Word::TwoDigits(number), _) => bail!(
                    "cannot tell what {number} means: a day needs its year, as in `2023 {number}`, \
                     and a part is a final 1 or 2, with no leading zero"
                ),
            }
        }
        Ok(target)
    }

    /// For a command that has no use for a part.
    pub fn new(words: &[Word]) -> Result<Self> {
        let target = Self::with_part(words, None)?;
        if let Some(part) = target.part {
            bail!("this command takes no part, and a day needs its year, as in `2023 {part}`");
        }
        Ok(target)
    }

    /// The one day that is named, if any is.
    pub fn day(&self) -> Result<Option<Day>> {
        match self.filters[..] {
            [] => Ok(None),
            [Filter::Day(day)] => Ok(Some(day)),
            _ => bail!("expected one day, such as `2023-07` or `2023 7`"),
        }
    }

    pub fn day_or_default(&self, workspace: &Workspace, effect: Effect) -> Result<Day> {
        match self.day()? {
            Some(day) => Ok(day),
            None => default_day::choose(workspace, effect),
        }
    }

    pub fn filters_or_default_day(
        &self,
        workspace: &Workspace,
        effect: Effect,
    ) -> Result<Vec<Filter>> {
        if self.filters.is_empty() {
            return Ok(vec![Filter::Day(default_day::choose(workspace, effect)?)]);
        }
        Ok(self.filters.clone())
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    fn read(line: &str) -> Result<String> {
        let words: Vec<Word> = line.split_whitespace().map(str::parse).try_collect()?;
        let Target { filters, part } = Target::with_part(&words, None)?;
        Ok(format!("{} {:?}", filters.iter().join(" "), part.map(|part| part as u8)))
    }

    #[test]
    fn a_number_is_a_day_after_a_year_and_otherwise_a_part() {
        for (line, expected) in [
            ("2020 1", "2020-01 None"),
            ("2020 01 2", "2020-01 Some(2)"),
            ("day2020-1 1", "2020-01 Some(1)"),
            ("2", " Some(2)"),
            ("2019 2020 7 2021", "2019 2020-07 2021 None"),
        ] {
            assert_eq!(read(line).unwrap(), expected);
        }
        for line in ["7", "01", "2020-01 02", "1 2020", "2020 1 3", "2020-01 1 2", "202", "x"] {
            assert!(read(line).is_err(), "{line}");
        }
    }
}
