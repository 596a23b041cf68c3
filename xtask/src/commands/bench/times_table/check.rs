//! Checks that editing a page changed only what it was meant to, by parsing the result.

use anyhow::{Result, ensure};

use crate::commands::bench::markdown::{self, Row, Table};
use crate::terminal::one_line;

/// A change as a reader would see it. The offsets are into the page before the edit.
pub enum Change {
    Cell { row_start: usize, column: usize, text: String },
    NewRow { at: usize, texts: Vec<String> },
}

/// What a cell must hold after the edit.
struct Expected<'a> {
    text: &'a str,
    /// Its Markdown, unless the cell is meant to change.
    source: Option<&'a str>,
}

pub fn ensure_only(before: &str, after: &str, changes: &[Change]) -> Result<()> {
    let (old_tables, new_tables) = (markdown::tables(before), markdown::tables(after));
    ensure!(
        text_around(before, &old_tables) == text_around(after, &new_tables),
        "text outside the tables would change"
    );
    for (old, new) in old_tables.iter().zip(&new_tables) {
        let expected = expected_rows(before, old, changes);
        let has_same_shape = new.header.cells.len() == old.header.cells.len()
            && new.all_rows().count() == expected.len();
        ensure!(has_same_shape, "a table would lose its shape");
        for (row, cells) in new.all_rows().zip(expected) {
            for (column, cell) in cells.into_iter().enumerate() {
                let (text, source) = text_and_source(after, row, column);
                // A reader sees no difference in spacing, such as an image leaves in the text.
                let has_text = text.split_whitespace().eq(cell.text.split_whitespace());
                ensure!(
                    has_text && cell.source.is_none_or(|old| old == source),
                    "a cell would hold \"{}\" instead of \"{}\"",
                    one_line(source),
                    one_line(cell.source.unwrap_or(cell.text))
                );
            }
        }
    }
    Ok(())
}

/// The pieces of `page` before, between and after its tables.
fn text_around<'a>(page: &'a str, tables: &[Table]) -> Vec<&'a str> {
    let mut pieces = Vec::new();
    let mut start = 0;
    for table in tables {
        pieces.push(page[start..table.range.start].trim_start());
        start = table.range.end;
    }
    pieces.push(page[start..].trim_start());
    pieces
}

fn expected_rows<'a>(
    page: &'a str,
    table: &'a Table,
    changes: &'a [Change],
) -> Vec<Vec<Expected<'a>>> {
    // Each row is paired with its offset, which puts the new rows in their places.
    let mut rows = Vec::new();
    for row in table.all_rows() {
        let mut cells = Vec::new();
        for column in 0..table.header.cells.len() {
            let (text, source) = text_and_source(page, row, column);
            cells.push(Expected { text, source: Some(source) });
        }
        for change in changes {
            if let Change::Cell { row_start, column, text } = change
                && *row_start == row.range.start
            {
                cells[*column] = Expected { text, source: None };
            }
        }
        rows.push((row.range.start, cells));
    }
    for change in changes {
        if let Change::NewRow { at, texts } = change
            && (table.range.start..=table.range.end).contains(at)
        {
            rows.push((*at, texts.iter().map(|text| Expected { text, source: None }).collect()));
        }
    }
    rows.sort_by_key(|&(offset, _)| offset);
    rows.into_iter().map(|(_, cells)| cells).collect()
}

/// A cell that a short row lacks is empty.
fn text_and_source<'a>(page: &'a str, row: &'a Row, column: usize) -> (&'a str, &'a str) {
    row.cells.get(column).map_or(("", ""), |cell| (&cell.text, page[cell.range.clone()].trim()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_difference_but_the_intended_one_is_refused() {
        let before = "Mine\n\n| A | B |\n| - | - |\n| [x](y) | 1 |\n\nAfter\n";
        let row_start = before.find("| [x]").unwrap();
        let changes = [Change::Cell { row_start, column: 1, text: "2".to_owned() }];
        let after = before.replace('1', "2");
        ensure_only(before, &after, &changes).unwrap();
        for (old, new, says) in [
            ("Mine", "Ours", "outside the tables"),
            ("\n\nAfter", "\nAfter", "outside the tables"),
            ("| - | - |", "| - |", "outside the tables"),
            ("2 |\n", "2 |\n| z |\n", "lose its shape"),
            ("(y)", "(z)", r#""[x](z)" instead of "[x](y)""#),
            ("| 2", "| | 2", r#""" instead of "2""#),
        ] {
            let error = ensure_only(before, &after.replace(old, new), &changes).unwrap_err();
            assert!(error.to_string().contains(says), "{new}: {error}");
        }
    }
}
