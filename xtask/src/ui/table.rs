//! Rows under their headings.

use console::{Alignment, Style};
use itertools::Itertools;

use super::text::paint;

pub type Row = Vec<String>;

/// For the terminal.
pub fn aligned(headings: &[&str], rows: Vec<Row>) -> String {
    let headings = headings.iter().map(|heading| paint(heading, &Style::new().bold())).collect();
    let rows = [headings].into_iter().chain(rows).collect_vec();
    padded(&rows).iter().map(|row| row.join("  ").trim_end().to_owned()).join("\n")
}

/// The cells must hold no `|`.
pub fn markdown(headings: &[&str], rows: Vec<Row>) -> String {
    let rule = vec!["---".to_owned(); headings.len()];
    let headings = headings.iter().map(|&heading| heading.to_owned()).collect();
    let rows = [headings, rule].into_iter().chain(rows);
    rows.map(|row| format!("| {} |", row.join(" | "))).join("\n")
}

fn padded(rows: &[Row]) -> Vec<Row> {
    let mut widths = vec![0; rows.iter().map(Vec::len).max().unwrap_or_default()];
    for (column, cell) in rows.iter().flat_map(|row| row.iter().enumerate()) {
        widths[column] = widths[column].max(console::measure_text_width(cell));
    }
    let pad =
        |(cell, &width): (&String, _)| console::pad_str(cell, width, Alignment::Left, None).into();
    rows.iter().map(|row| row.iter().zip(&widths).map(pad).collect()).collect()
}
