//! The table of days, stars and times, and its place in the workspace's README.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::ops::Range;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use common::Day;
use common::support::{atomic, output};
use itertools::Itertools;

use super::measure::Measured;
use super::show;
use crate::terminal::{self, Row};
use crate::workspace::{Lock, Workspace};

const HEADINGS: [&str; 6] = ["Day", "Stars", "Parse", "Part 1", "Part 2", "Total"];
const STAR: &str = "⭐";

const README: &str = "README.md";
const START: &str = "<!-- bench:start -->";
const END: &str = "<!-- bench:end -->";

#[derive(Default)]
pub struct Table(BTreeMap<Day, Row>);

/// The README's text, exactly as it is saved.
pub struct Readme {
    text: String,
    between_markers: Range<usize>,
}

impl Table {
    /// Replaces the rows of these days.
    pub fn with(mut self, timed: &[Measured]) -> Self {
        for measured in timed {
            let input = Some(measured.timing.input.as_str()).filter(|&name| name != "input");
            let remarks = input.into_iter().chain(measured.is_first_call.then_some("first call"));
            let day = remarks.fold(measured.day.to_string(), |day, it| format!("{day} ({it})"));
            let row =
                [day, STAR.repeat(measured.stars)].into_iter().chain(show::times(&[measured]));
            self.0.insert(measured.day, row.collect());
        }
        self
    }

    /// The totals are of the times as they are shown, which is all that an earlier row has.
    pub fn to_text(&self) -> String {
        let column = |at: usize| self.0.values().filter_map(move |row| row.get(at));
        let stars: usize = column(1).map(|cell| cell.matches(STAR).count()).sum();
        let total = |at| {
            let sum =
                column(at).filter_map(|cell| parse_time(cell)).reduce(Duration::saturating_add);
            sum.map_or("-".to_owned(), output::time)
        };
        let totals = ["Total".to_owned(), stars.to_string()]
            .into_iter()
            .chain((2..HEADINGS.len()).map(total));
        terminal::markdown_table(
            &HEADINGS,
            self.0.values().cloned().chain([totals.collect()]).collect(),
        )
    }

    fn parse(text: &str) -> Self {
        let row = |line: &str| {
            let cells = line.trim().trim_matches('|').split('|');
            let row = cells.map(|cell| cell.trim().to_owned()).collect_vec();
            // The user may have made the day a link.
            let mut words = row.first()?.split(|c: char| !c.is_ascii_digit() && c != '-');
            Some((words.find_map(|word| word.parse().ok())?, row))
        };
        Self(text.lines().filter(|line| line.contains('|')).filter_map(row).collect())
    }
}

impl Readme {
    pub fn read(workspace: &Workspace) -> Result<Self> {
        let text = match fs::read_to_string(workspace.root.join(README)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(String::new()),
            text => text,
        };
        text.map_err(Into::into).and_then(Self::parse).context(README)
    }

    pub fn write(self, workspace: &Workspace, timed: &[Measured], _: &Lock) -> Result<()> {
        let Self { mut text, between_markers } = self;
        let table = Table::parse(&text[between_markers.clone()]).with(timed).to_text();
        text.replace_range(between_markers, &with_line_ends_of(&text, &format!("\n\n{table}\n\n")));
        atomic::write(&workspace.root.join(README), text.as_bytes())?;
        output::note(format_args!("Saved the table in {README}"));
        Ok(())
    }

    /// Adds the section if there is none. A marker counts only at the start of a line.
    fn parse(text: String) -> Result<Self> {
        let places = |marker| {
            let starts_line = |&at: &usize| {
                text[..at]
                    .trim_end_matches([' ', '\u{FEFF}'])
                    .chars()
                    .next_back()
                    .is_none_or(|c| c == '\n')
            };
            text.match_indices(marker).map(|(at, _)| at).filter(starts_line).collect_vec()
        };
        let between_markers = match (&places(START)[..], &places(END)[..]) {
            ([], []) => {
                let gap = if text.is_empty() {
                    ""
                } else if text.ends_with('\n') {
                    "\n"
                } else {
                    "\n\n"
                };
                let section =
                    with_line_ends_of(&text, &format!("{gap}## Times\n\n{START}\n{END}\n"));
                return Self::parse(text + &section);
            }
            (&[start], &[end]) if start < end => start + START.len()..end,
            ([], _) => bail!("the line `{START}` is missing; put it back before the table"),
            (_, []) => bail!("the line `{END}` is missing; put it back after the table"),
            _ => bail!("expected one `{START}`, and one `{END}` after it"),
        };
        Ok(Self { text, between_markers })
    }
}

fn with_line_ends_of(model: &str, text: &str) -> String {
    text.replace('\n', if model.contains("\r\n") { "\r\n" } else { "\n" })
}

/// The reverse of [`output::time`].
fn parse_time(cell: &str) -> Option<Duration> {
    let units = [("ns", 1e-9), ("µs", 1e-6), ("ms", 1e-3), ("s", 1.0)];
    let (number, unit) =
        units.iter().find_map(|(name, unit)| Some((cell.strip_suffix(name)?, unit)))?;
    Duration::try_from_secs_f64(number.parse::<f64>().ok()? * unit).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn earlier_rows_are_kept_in_order_and_counted() {
        let [late, early] = [
            "| [2023-07](x) | ⭐ | 1.0s | 2.0ms | - | 1.0s |",
            "| 2019-01 (sample) |  | 500.0ms | 30.0µs | - | 0.5s |",
        ];
        let text = Table::parse(&format!("| Day |\n{late}\r\n{early}\n| Total | 9 |")).to_text();
        let rows = text.lines().skip(2).collect_vec();
        assert_eq!(rows, [early, late, "| Total | 1 | 1.5s | 2.0ms | - | 1.5s |"]);
    }

    #[test]
    fn markers_that_do_not_pair_are_refused_and_named() {
        for (text, says) in [
            (format!("{START}\nSee `{END}`"), format!("`{END}` is missing")),
            (END.to_owned(), format!("`{START}` is missing")),
            (format!("{END}\n{START}"), "expected one".to_owned()),
            (format!("{START}\n{START}\n{END}"), "expected one".to_owned()),
        ] {
            assert!(Readme::parse(text).err().unwrap().to_string().contains(&says), "{says}");
        }
    }
}
