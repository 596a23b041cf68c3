//! Writes stars and times into Markdown tables that the user may have edited.
//!
//! A cell is replaced only if all that it holds is something that `bench` could have written. If it
//! is unclear which row is meant, nothing is changed. Both cases produce a note.

mod cells;
mod check;
mod rows;
#[cfg(test)]
mod tests;

use std::mem;
use std::ops::Range;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;

use self::cells::{FIRST_CALL, OTHER_INPUTS, STAR};
use self::check::Change;
use super::markdown::{self, Row, Table};
use super::measure::{Measured, StageTimes};
use super::show;
use crate::terminal::one_line;

const EMPTY: &str = "| Day | Stars | Parse | Part 1 | Part 2 | Total |\n\
                     | --- | --- | --- | --- | --- | --- |\n\
                     | Total | 0 | - | - | - | - |";
const TIME_COLUMNS: [&str; 4] = ["Parse", "Part 1", "Part 2", "Total"];

/// A table of just the `timed` days, as [`update`] would write it on an empty page.
pub fn new(timed: &[Measured]) -> String {
    let line = |name: &str, values: Values| {
        format!("| {name} | {} |", values.iter().map(|(_, value)| value).join(" | "))
    };
    let mut lines = EMPTY.lines().take(2).map(str::to_owned).collect_vec();
    let (mut stars, mut sums) = (0, StageTimes::default());
    for measured in timed {
        let name = format!("{}{}", measured.day, suffix(measured));
        lines.push(line(&name, values(STAR.repeat(measured.stars), measured.times)));
        stars += measured.stars;
        for (time, sum) in measured.times.into_iter().zip(&mut sums) {
            add_shown_time(sum, &show::time(time));
        }
    }
    lines.push(line("Total", values(stars.to_string(), sums)));
    lines.join("\n")
}

pub struct Updated {
    pub text: String,
    /// What was left unchanged, and why.
    pub notes: Vec<String>,
}

/// Writes the `timed` days into the tables in `section` of `page`, and adds a table if there is
/// none. The whole page is parsed, since a link in the section may be defined outside it.
pub fn update(
    page: &str,
    section: Range<usize>,
    line_end: &str,
    timed: &[Measured],
) -> Result<Updated> {
    let mut editor = Editor {
        text: page.to_owned(),
        bytes_before: section.start,
        bytes_after: page.len() - section.end,
        line_end,
        edits: Vec::new(),
        changes: Vec::new(),
        notes: Vec::new(),
    };
    if editor.tables().is_empty() {
        let caption_end = section.start + page[section.clone()].trim_end().len();
        let table = format!("\n\n{EMPTY}\n\n").replace('\n', line_end);
        editor.text.replace_range(caption_end..section.end, &table);
    }
    ensure!(
        !rows::our_tables(editor.tables()).is_empty(),
        "the table of times needs its columns `Day` and `Total`"
    );

    let mut written = Vec::new();
    for measured in timed {
        match editor.write_day(measured) {
            Ok(()) => written.push(measured.day),
            Err(why) => editor.notes.push(format!("{} was not updated: {why}", measured.day)),
        }
        editor.apply_edits()?;
    }
    for table in rows::our_tables(editor.tables()) {
        if rows::day_rows(&table).keys().any(|day| written.contains(day)) {
            editor.write_total(&table);
        }
    }
    editor.apply_edits()?;
    Ok(Updated { text: editor.text, notes: editor.notes })
}

struct Editor<'a> {
    text: String,
    /// How much of `text` is before the section, and how much after it. No edit changes either.
    bytes_before: usize,
    bytes_after: usize,
    line_end: &'a str,
    /// Ranges of `text` and their replacements. They wait here so that parsed ranges stay valid.
    edits: Vec<(Range<usize>, String)>,
    /// What those edits are meant to do.
    changes: Vec<Change>,
    notes: Vec<String>,
}

/// The new text of a row's cells, by the heading of their column.
type Values = Vec<(&'static str, String)>;

impl Editor<'_> {
    /// The tables in the section.
    fn tables(&self) -> Vec<Table> {
        let section = self.bytes_before..self.text.len() - self.bytes_after;
        let mut tables = markdown::tables(&self.text);
        tables.retain(|table| section.contains(&table.range.start));
        tables
    }

    fn write_day(&mut self, measured: &Measured) -> Result<()> {
        let (day, input) = (measured.day, &measured.timing.input);
        let suffix = suffix(measured);
        let mut values = values(STAR.repeat(measured.stars), measured.times);

        let tables = rows::our_tables(self.tables());
        let Some((table, row)) = rows::find(&tables, day)? else {
            let table = rows::table_for(&self.text, &tables, day)?;
            values.push(("Day", format!("{day}{suffix}")));
            self.insert_row(table, rows::insertion_point(&self.text, table, day), &values);
            return Ok(());
        };
        if input != "input" && has_times_for_own_input(table, row) {
            bail!("its times are from your own input, which is missing now");
        }
        self.write_suffix(table, row, &suffix);
        self.write_cells(table, row, &values);
        Ok(())
    }

    /// Replaces the suffixes at the end of the row's Day cell.
    fn write_suffix(&mut self, table: &Table, row: &Row, suffix: &str) {
        let Some(cell) = table.cell(row, "Day") else { return };
        let (words, old_suffixes) = cells::split_suffixes(&cell.text);
        let text = format!("{words}{suffix}");
        if text == cell.text {
            return;
        }
        // The user may have put a link or emphasis around the old suffixes too.
        let mut source = self.text[cell.range.clone()].to_owned();
        for old in old_suffixes {
            if let Some(at) = source.rfind(old) {
                source.replace_range(at..at + old.len(), "");
            }
        }
        source.insert_str(source.trim_end().len(), suffix);
        self.edits.push((cell.range.clone(), source));
        self.expect_cell(table, row, "Day", &text);
    }

    /// Adds up the figures as the table shows them, since that is all that an older row has.
    fn write_total(&mut self, table: &Table) {
        let totals = table.rows.iter().filter(|row| rows::name(table, row).starts_with("Total"));
        let totals = totals.min_set_by_key(|row| rows::name(table, row) != "Total");
        let total = match totals[..] {
            [] => return,
            [total] if rows::name(table, total) == "Total" => total,
            _ => {
                let note = "a total was not updated: its table needs exactly one row named Total";
                return self.notes.push(note.to_owned());
            }
        };

        let mut stars = 0;
        let mut times = StageTimes::default();
        for (day, row) in rows::day_rows(table) {
            stars += table.cell(row, "Stars").map_or(0, |cell| cell.text.matches(STAR).count());
            for (column, sum) in TIME_COLUMNS.into_iter().zip(&mut times) {
                let text = table.cell(row, column).map_or("", |cell| &cell.text);
                if !add_shown_time(sum, text) && !cells::is_generated(column, text) {
                    let text = one_line(text);
                    self.notes.push(format!("the total leaves out \"{text}\" ({day}, {column})"));
                }
            }
        }
        self.write_cells(table, total, &values(stars.to_string(), times));
    }

    fn write_cells(&mut self, table: &Table, row: &Row, values: &Values) {
        for (column, new) in values {
            let Some(cell) = table.cell(row, column) else {
                // If the table has this column, the row is extended below.
                self.expect_cell(table, row, column, new);
                continue;
            };
            let source = &self.text[cell.range.clone()];
            let old = cells::value(source);
            if !cells::is_generated(column, old) {
                let (old, name) = (one_line(old), one_line(rows::name(table, row)));
                self.notes.push(format!("kept your text \"{old}\" ({name}, {column})"));
                continue;
            }
            if old.is_empty() || new.is_empty() {
                if old != new {
                    self.edits.push((cell.range.clone(), format!(" {new} ")));
                }
            } else {
                self.edits.push((cell.range.clone(), source.replacen(old, new, 1)));
            }
            self.expect_cell(table, row, column, new);
        }

        // A short row is extended as far as our last column.
        let width = values.iter().filter_map(|(column, _)| table.column(column)).max();
        let missing = row.cells.len()..width.map_or(0, |last| last + 1);
        if !missing.is_empty() {
            let has_bar = row.cells.last().is_some_and(|cell| cell.range.end < row.range.end);
            let added = if has_bar { "" } else { " |" }.to_owned() + &cells(table, missing, values);
            self.edits.push((row.range.end..row.range.end, added));
        }
    }

    fn insert_row(&mut self, table: &Table, at: usize, values: &Values) {
        let before_table = self.text[..table.range.start].rsplit('\n').next().unwrap_or_default();
        let indent = before_table.replace(|c: char| c != '>' && !c.is_whitespace(), " ");
        let cells = cells(table, 0..table.header.cells.len(), values);
        self.edits.push((at..at, format!("{}{indent}|{cells}", self.line_end)));
        let texts = (0..table.header.cells.len()).map(|column| value_at(table, column, values));
        self.changes.push(Change::NewRow { at, texts: texts.map(str::to_owned).collect() });
    }

    fn expect_cell(&mut self, table: &Table, row: &Row, heading: &str, text: &str) {
        if let Some(column) = table.column(heading) {
            let (row_start, text) = (row.range.start, text.to_owned());
            self.changes.push(Change::Cell { row_start, column, text });
        }
    }

    /// Fails if the edits do anything but what they are meant to.
    fn apply_edits(&mut self) -> Result<()> {
        let before = self.text.clone();
        self.edits.sort_by_key(|(range, _)| range.start);
        while let Some((range, replacement)) = self.edits.pop() {
            self.text.replace_range(range, &replacement);
        }
        check::ensure_only(&before, &self.text, &mem::take(&mut self.changes))
            .context("nothing was written, since the update would damage the page")
    }
}

/// A total adds up the rounded times that its cells show. Returns whether `cell` has a time.
fn add_shown_time(sum: &mut Option<Duration>, cell: &str) -> bool {
    let Some(time) = cells::leading_time(cell) else { return false };
    *sum = Some(sum.unwrap_or(Duration::ZERO).saturating_add(time));
    true
}

/// What follows the day in its cell.
fn suffix(measured: &Measured) -> String {
    let input = &measured.timing.input;
    let suffix = if input == "input" { String::new() } else { format!(" ({input})") };
    if measured.first_call.is_some() { suffix + FIRST_CALL } else { suffix }
}

fn values(stars: String, times: StageTimes) -> Values {
    let mut values = vec![("Stars", stars)];
    values.extend(TIME_COLUMNS.into_iter().zip(times.map(show::time)));
    values
}

/// The source of new cells for `columns`, each with the bar after it.
fn cells(table: &Table, columns: Range<usize>, values: &Values) -> String {
    columns.map(|column| format!(" {} |", value_at(table, column, values))).collect()
}

/// A column that is not ours gets an empty cell.
fn value_at<'a>(table: &Table, column: usize, values: &'a Values) -> &'a str {
    let value = values.iter().find(|(heading, _)| table.column(heading) == Some(column));
    value.map_or("", |(_, value)| value)
}

fn has_times_for_own_input(table: &Table, row: &Row) -> bool {
    let (_, suffixes) = cells::split_suffixes(rows::name(table, row));
    let is_other_input = suffixes.iter().any(|suffix| OTHER_INPUTS.contains(suffix));
    let total = table.cell(row, "Total").and_then(|cell| cells::leading_time(&cell.text));
    !is_other_input && total.is_some()
}
