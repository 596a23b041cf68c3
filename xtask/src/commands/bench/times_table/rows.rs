//! Decides which table and row a day's times belong in.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};
use harness::Day;
use itertools::Itertools;

use super::cells::{self, Label};
use crate::commands::bench::markdown::{Row, Table};
use crate::terminal::one_line;

/// Those of `tables` that have our headings.
pub fn our_tables(mut tables: Vec<Table>) -> Vec<Table> {
    tables.retain(|table| table.column("Day").is_some() && table.column("Total").is_some());
    // Users may delete the other columns, but these two alone are common headings.
    let has_more = |table: &Table| {
        ["Stars", "Parse", "Part 1", "Part 2"].iter().any(|name| table.column(name).is_some())
    };
    if tables.iter().any(has_more) {
        tables.retain(has_more);
    }
    tables
}

/// The day's existing row. It is an error if it is unclear which row that is.
pub fn find(tables: &[Table], day: Day) -> Result<Option<(&Table, &Row)>> {
    let mut matches = Vec::new();
    for table in tables {
        for row in &table.rows {
            if let Some((named, label)) = label(table, row)
                && named == day
            {
                matches.push((label, table, row));
            }
        }
    }
    match matches.into_iter().min_set_by_key(|&(label, ..)| label)[..] {
        [] => Ok(None),
        [(Label::Unclear, table, row), ..] => bail!(
            "the row \"{}\" may be about another solution; add a row named just {day}, or put a \
             colon between the day and its title",
            one_line(name(table, row))
        ),
        [(_, table, row)] => Ok(Some((table, row))),
        _ => bail!("it has several rows; rename the others, as in \"{day} in Python\""),
    }
}

/// The table for a day that has no row yet: the only one, or else the one for its year.
pub fn table_for<'a>(source: &str, tables: &'a [Table], day: Day) -> Result<&'a Table> {
    if let [table] = tables {
        return Ok(table);
    }
    let year = day.year;
    let has_year = |table: &&Table| {
        table.rows.iter().filter_map(|row| label(table, row)).any(|(other, _)| other.year == year)
    };
    let mut matches = tables.iter().filter(has_year).collect_vec();
    if matches.is_empty() {
        // A table without rows for the year yet may have the year in the line above it.
        let is_titled = |table: &&Table| {
            let above = source[..table.range.start].trim_end().lines().next_back();
            above.is_some_and(|line| line.contains(&year.to_string()))
        };
        matches = tables.iter().filter(is_titled).collect();
    }
    ensure!(
        matches.len() == 1,
        "it is unclear which table is for {year}; add a row `| {day} |` to the right one"
    );
    Ok(matches[0])
}

/// The offset at which a new row goes: after the last earlier day, or a row that names its year.
pub fn insertion_point(source: &str, table: &Table, day: Day) -> usize {
    let is_earlier = |row: &&Row| match label(table, row) {
        Some((other, _)) => other < day,
        None => name(table, row).parse().is_ok_and(|year: u16| year <= day.year),
    };
    match (table.rows.iter().rfind(is_earlier), table.rows.first()) {
        (Some(earlier), _) => earlier.range.end,
        (None, Some(first)) => {
            let line_start = source[..first.range.start].rfind('\n').unwrap_or_default();
            source[..line_start].trim_end().len()
        }
        (None, None) => table.range.end,
    }
}

/// The rows that the table's total adds up: the surest one for each day, unless even that may be
/// about another solution.
pub fn day_rows(table: &Table) -> BTreeMap<Day, &Row> {
    let labelled = table.rows.iter().filter_map(|row| Some((label(table, row)?, row)));
    let mut rows = BTreeMap::new();
    for ((day, label), row) in labelled.sorted_by_key(|&(label, _)| label) {
        if label != Label::Unclear {
            rows.entry(day).or_insert(row);
        }
    }
    rows
}

/// The text of the row's Day cell.
pub fn name<'a>(table: &Table, row: &'a Row) -> &'a str {
    table.cell(row, "Day").map_or("", |cell| &cell.text)
}

fn label(table: &Table, row: &Row) -> Option<(Day, Label)> {
    cells::read_label(name(table, row))
}
