//! The Markdown table of days, stars and times. The user may have added to it, so it is changed a
//! cell at a time, and all else stays as typed.

use std::time::Duration;

use anyhow::{Result, ensure};
use common::Day;
use itertools::Itertools;

use super::measure::{Measured, StageTimes};
use super::show;

const EMPTY: &str = "| Day | Stars | Parse | Part 1 | Part 2 | Total |\n\
                     | --- | --- | --- | --- | --- | --- |\n\
                     | Total | 0 | - | - | - | - |";
const TIMES: [&str; 4] = ["Parse", "Part 1", "Part 2", "Total"];
const STAR: &str = "⭐";

/// What a day's cell may end in. The first two say that the input was not the user's own.
const REMARKS: [&str; 3] = [" (sample)", " (example)", " (first call)"];

pub struct Table {
    /// Each is split at its bars.
    lines: Vec<Vec<String>>,
    /// Which line has the headings.
    top: usize,
}

impl Table {
    /// Adds an empty table to a `text` that has none.
    pub fn parse(text: &str, line_end: &str) -> Result<Self> {
        let is_rule = |line: &str| {
            line.trim_start_matches(['|', ':', ' ']).starts_with('-')
                && line.trim_start().starts_with('|')
        };
        let Some(top) = text.split('\n').skip(1).position(is_rule) else {
            let table = format!("\n\n{EMPTY}\n\n").replace('\n', line_end);
            return Self::parse(&(text.trim_end().to_owned() + &table), line_end);
        };
        let table = Self { lines: text.split('\n').map(split).collect(), top };
        let has_columns = ["Day", "Total"].iter().all(|name| table.column(name).is_some());
        ensure!(has_columns, "the table of times needs its columns `Day` and `Total`");
        Ok(table)
    }

    pub fn to_text(&self) -> String {
        self.lines.iter().map(|line| line.join("|")).join("\n")
    }

    /// Tells whether it did, since times on the user's own input give way to no others.
    pub fn set(&mut self, measured: &Measured) -> bool {
        let (old, input) = (self.row_of(measured.day), &measured.timing.input);
        let is_own = |row| !REMARKS[..2].iter().any(|it| self.cell(row, "Day").contains(it));
        if input != "input"
            && old.is_some_and(|row| is_own(row) && self.time(row, "Total").is_some())
        {
            return false;
        }
        let row = old.unwrap_or_else(|| self.add_row(measured.day));
        let input = if input == "input" { "" } else { &format!(" ({input})") };
        let first_call = if measured.is_first_call { REMARKS[2] } else { "" };
        self.change(row, "Day", |cell| without_remarks(cell) + input + first_call);
        self.write(row, STAR.repeat(measured.stars), measured.times);

        // The totals are of the times as they are shown, which is all that an earlier row has.
        let rows = self
            .rows()
            .filter(|&row| self.day(row).and_then(|day| self.row_of(day)) == Some(row))
            .collect_vec();
        let stars: usize =
            rows.iter().map(|&row| self.cell(row, "Stars").matches(STAR).count()).sum();
        let sum = |name| {
            rows.iter().filter_map(|&row| self.time(row, name)).reduce(Duration::saturating_add)
        };
        let times = TIMES.map(sum);
        let total = self.rows().rfind(|&row| value(self.cell(row, "Day")) == "Total");
        if let Some(total) = total {
            self.write(total, stars.to_string(), times);
        }
        true
    }

    fn write(&mut self, row: usize, stars: String, times: StageTimes) {
        for (name, text) in TIMES.into_iter().zip(times.map(show::time)).chain([("Stars", stars)]) {
            self.change(row, name, |cell| cell.replacen(value(cell), &text, 1));
        }
    }

    /// After the last earlier day, or the heading of its year.
    fn add_row(&mut self, day: Day) -> usize {
        let year = |row| Some(Day::new(bare(self.cell(row, "Day")).parse().ok()?, 0));
        let is_earlier = |&row: &usize| self.day(row).or(year(row)).is_some_and(|it| it <= day);
        let row = self.rows().rfind(is_earlier).unwrap_or(self.top + 1) + 1;
        let blank = |cell: &String| if cell.trim().is_empty() { cell.clone() } else { "  ".into() };
        self.lines.insert(row, self.lines[self.top].iter().map(blank).collect());
        self.change(row, "Day", |_| day.to_string());
        row
    }

    /// Of several whole rows for a day, the one that has no words of the user's, or else the first.
    fn row_of(&self, day: Day) -> Option<usize> {
        let is_whole = |row: usize| self.lines[row].len() >= self.lines[self.top].len();
        let rows = self.rows().filter(|&row| self.day(row) == Some(day) && is_whole(row));
        rows.min_by_key(|&row| without_remarks(self.cell(row, "Day")) != day.to_string())
    }

    fn rows(&self) -> impl DoubleEndedIterator<Item = usize> {
        (self.top + 2..self.lines.len()).filter(|&row| self.lines[row][0].trim().is_empty())
    }

    /// The user may have made it a link, or added a title.
    fn day(&self, row: usize) -> Option<Day> {
        let mut words = self.cell(row, "Day").split(|c: char| !c.is_ascii_digit() && c != '-');
        words.find_map(|word| word.parse().ok())
    }

    /// The reverse of [`show::time`].
    fn time(&self, row: usize, name: &str) -> Option<Duration> {
        let units = [("ns", 1e-9), ("µs", 1e-6), ("ms", 1e-3), ("s", 1.0)];
        let cell = value(self.cell(row, name));
        let (number, unit) =
            units.iter().find_map(|(end, unit)| Some((cell.strip_suffix(end)?, unit)))?;
        Duration::try_from_secs_f64(number.parse::<f64>().ok()? * unit).ok()
    }

    fn column(&self, name: &str) -> Option<usize> {
        self.lines[self.top].iter().position(|heading| bare(heading) == name)
    }

    fn cell(&self, row: usize, name: &str) -> &str {
        self.column(name).and_then(|at| self.lines[row].get(at)).map_or("", |cell| bare(cell))
    }

    /// Keeps the spaces around the cell's text.
    fn change(&mut self, row: usize, name: &str, change: impl FnOnce(&str) -> String) {
        let Some(cell) = self.column(name).and_then(|at| self.lines[row].get_mut(at)) else {
            return;
        };
        *cell = match cell.trim() {
            "" => format!(" {} ", change("")),
            old => cell.replacen(old, &change(old), 1),
        };
    }
}

/// A bar after a backslash is text.
fn split(line: &str) -> Vec<String> {
    let join = |a: String, b| if a.ends_with('\\') { Ok(format!("{a}|{b}")) } else { Err((a, b)) };
    line.split('|').map(str::to_owned).coalesce(join).collect()
}

/// Without spaces and emphasis around it.
fn bare(cell: &str) -> &str {
    cell.trim().trim_matches(['*', '_', '`'])
}

/// The stars or the time that a cell starts with. A footnote or a remark may follow.
fn value(cell: &str) -> &str {
    bare(cell).split([' ', '[', '<', '(', '*', '†']).next().unwrap_or_default()
}

fn without_remarks(cell: &str) -> String {
    REMARKS.iter().fold(cell.to_owned(), |cell, remark| cell.replace(remark, ""))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::inputs::timings::Timing;

    fn after(text: &str, day: &str, input: &str) -> String {
        let mut table = Table::parse(text, "\n").unwrap();
        let times = [Some(1), Some(2), None, Some(3)].map(|it| it.map(Duration::from_millis));
        let timing = Timing { input: input.to_owned(), ..Timing::default() };
        table.set(&Measured {
            day: day.parse().unwrap(),
            stars: 1,
            times,
            is_first_call: false,
            timing,
        });
        table.to_text()
    }

    /// Users have tables like this one, so it must open in every later release.
    const RELEASED: &str = "
| Day | Stars | Parse | Part 1 | Part 2 | Total |
| --- | --- | --- | --- | --- | --- |
| 2019-01 (sample) (first call) |  | 500.0ms | 30.0µs | - | 0.5s |
| 2023-07 | ⭐⭐ | 1.0s | 2.0ms | - | 1.0s |
| Total | 2 | 1.5s | 2.0ms | - | 1.5s |
";

    #[test]
    fn a_released_table_gets_a_new_day_in_order_and_in_its_totals() {
        let new = "| 2020-02 (example) | ⭐ | 1.0ms | 2.0ms | - | 3.0ms |\n| 2023-07";
        let expected =
            RELEASED.replace("| 2023-07", new).replace("2 | 1.5s | 2.0ms", "3 | 1.5s | 4.0ms");
        assert_eq!(after(RELEASED, "2020-02", "example"), expected);
    }

    #[test]
    fn times_on_the_users_own_input_give_way_to_no_others() {
        assert_eq!(after(RELEASED, "2023-07", "example"), RELEASED);
        assert!(after(RELEASED, "2019-01", "input").contains("| 2019-01 | ⭐ | 1.0ms |"));
    }

    #[test]
    fn all_that_the_user_typed_stays() {
        let typed = "
On my laptop, from 2022-01 on:

| Day | Notes | Stars | Total |
|:----|-------|---|---:|
| **2022** |
| [2022-01](a/b): A \\| B  | slow | ⭐⭐ (late) |   9.0s[^1] |
| 2022-01, plain | | | 20.0s |
| **2023** | | | |
| **Total** | all | **2** | **9.0s** |

[^1]: 2022-01 | mine
";
        let changed =
            typed.replace("⭐⭐", "⭐").replace("9.0s", "3.0ms").replace("**2**", "**1**");
        assert_eq!(after(typed, "2022-01", "input"), changed);
        let added = after(&typed.replace('\n', "\r\n"), "2023-04", "input");
        assert!(
            added.contains("| | | |\r\n| 2023-04 |  | ⭐ | 3.0ms |\r\n| **Total** | all | **3**"),
            "{added}"
        );
    }

    #[test]
    fn a_table_is_added_after_a_caption_and_one_of_another_kind_is_refused() {
        assert!(after("\nMine.\n", "2022-01", "input").starts_with("\nMine.\n\n| Day |"));
        assert!(Table::parse("\n| Tag |\n| - |\n", "\n").is_err());
        assert!(Table::parse("\n| - |\n", "\n").is_err());
    }
}
