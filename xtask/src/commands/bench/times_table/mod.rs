//! Writes stars and times into Markdown tables that the user may have edited.
//!
//! A cell is replaced only if all that it holds is something that `bench` could have written. If it
//! is unclear which row is meant, nothing is changed. Both cases produce a note.

mod cells;
mod rows;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use itertools::Itertools;

use self::cells::{FIRST_CALL, OTHER_INPUTS, STAR};
use super::markdown::{self, Row, Table};
use super::measure::{Measured, StageTimes};
use super::show;
use crate::terminal::one_line;

const EMPTY: &str = "| Day | Stars | Parse | Part 1 | Part 2 | Total |\n\
                     | --- | --- | --- | --- | --- | --- |\n\
                     | Total | 0 | - | - | - | - |";
const TIME_COLUMNS: [&str; 4] = ["Parse", "Part 1", "Part 2", "Total"];

pub struct Updated {
    pub text: String,
    /// What was left unchanged, and why.
    pub notes: Vec<String>,
}

/// Writes the `timed` days into the tables of `source`, and adds a table if there is none.
pub fn update(source: &str, line_end: &str, timed: &[Measured]) -> Result<Updated> {
    let mut text = source.to_owned();
    if markdown::tables(source).is_empty() {
        text = source.trim_end().to_owned() + &format!("\n\n{EMPTY}\n\n").replace('\n', line_end);
    }
    ensure!(
        !rows::our_tables(&text).is_empty(),
        "the table of times needs its columns `Day` and `Total`"
    );

    let mut editor = Editor { text, line_end, edits: Vec::new(), notes: Vec::new() };
    let mut written = Vec::new();
    for measured in timed {
        match editor.write_day(measured) {
            Ok(()) => written.push(measured.day),
            Err(why) => editor.notes.push(format!("{} was not updated: {why}", measured.day)),
        }
        editor.apply_edits();
    }
    for table in rows::our_tables(&editor.text) {
        if rows::day_rows(&table).keys().any(|day| written.contains(day)) {
            editor.write_total(&table);
        }
    }
    editor.apply_edits();
    Ok(Updated { text: editor.text, notes: editor.notes })
}

struct Editor<'a> {
    text: String,
    line_end: &'a str,
    /// Ranges of `text` and their replacements. They wait here so that parsed ranges stay valid.
    edits: Vec<(Range<usize>, String)>,
    notes: Vec<String>,
}

/// The new text of a row's cells, by the heading of their column.
type Values = Vec<(&'static str, String)>;

impl Editor<'_> {
    fn write_day(&mut self, measured: &Measured) -> Result<()> {
        let (day, input) = (measured.day, &measured.timing.input);
        let mut suffix = if input == "input" { String::new() } else { format!(" ({input})") };
        if measured.is_first_call {
            suffix += FIRST_CALL;
        }
        let mut values = values(STAR.repeat(measured.stars), measured.times);

        let tables = rows::our_tables(&self.text);
        let Some((table, row)) = rows::find(&tables, day)? else {
            let table = rows::table_for(&self.text, &tables, day)?;
            values.push(("Day", format!("{day}{suffix}")));
            self.insert_row(table, rows::insertion_point(&self.text, table, day), &values);
            return Ok(());
        };
        if input != "input" && has_times_for_own_input(table, row) {
            bail!("its times are from your own input, which is missing now");
        }
        if let Some(cell) = table.cell(row, "Day") {
            let source = &self.text[cell.range.clone()];
            let label = cells::without_suffixes(source.trim()) + &suffix;
            self.edits.push((cell.range.clone(), source.replacen(source.trim(), &label, 1)));
        }
        self.write_cells(table, row, &values);
        Ok(())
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
                if let Some(time) = cells::leading_time(text) {
                    *sum = Some(sum.unwrap_or(Duration::ZERO).saturating_add(time));
                } else if !cells::is_generated(column, text) {
                    let text = one_line(text);
                    self.notes.push(format!("the total leaves out \"{text}\" ({day}, {column})"));
                }
            }
        }
        self.write_cells(table, total, &values(stars.to_string(), times));
    }

    fn write_cells(&mut self, table: &Table, row: &Row, values: &Values) {
        for (column, new) in values {
            let Some(cell) = table.cell(row, column) else { continue };
            let source = &self.text[cell.range.clone()];
            let old = cells::value(source);
            if !cells::is_generated(column, old) {
                let (old, name) = (one_line(old), one_line(rows::name(table, row)));
                self.notes.push(format!("kept your text \"{old}\" ({name}, {column})"));
            } else if old.is_empty() || new.is_empty() {
                if old != new {
                    self.edits.push((cell.range.clone(), format!(" {new} ")));
                }
            } else {
                self.edits.push((cell.range.clone(), source.replacen(old, new, 1)));
            }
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
    }

    fn apply_edits(&mut self) {
        self.edits.sort_by_key(|(range, _)| range.start);
        while let Some((range, replacement)) = self.edits.pop() {
            self.text.replace_range(range, &replacement);
        }
    }
}

fn values(stars: String, times: StageTimes) -> Values {
    let mut values = vec![("Stars", stars)];
    values.extend(TIME_COLUMNS.into_iter().zip(times.map(show::time)));
    values
}

/// The source of new cells for `columns`, each with the bar after it.
fn cells(table: &Table, columns: Range<usize>, values: &Values) -> String {
    let mut source = String::new();
    for column in columns {
        let value = values.iter().find(|(heading, _)| table.column(heading) == Some(column));
        source += &format!(" {} |", value.map_or("", |(_, value)| value));
    }
    source
}

fn has_times_for_own_input(table: &Table, row: &Row) -> bool {
    let is_other_input = OTHER_INPUTS.iter().any(|suffix| rows::name(table, row).contains(suffix));
    let total = table.cell(row, "Total").and_then(|cell| cells::leading_time(&cell.text));
    !is_other_input && total.is_some()
}
