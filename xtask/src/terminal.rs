//! Terminal output: escaping untrusted text, tables and progress bars.

use std::io;

use console::{Alignment, Style};
use harness::output;
use indicatif::{ProgressBar, ProgressStyle};
use itertools::Itertools;

const MAX_CELL: usize = 40;
const MAX_MESSAGE: usize = 4000;

/// Applies `style` if standard output supports colour.
pub fn paint(text: &str, style: &Style) -> String {
    style.apply_to(text).force_styling(output::is_colourful(&io::stdout())).to_string()
}

/// One short line, with control characters escaped.
pub fn one_line(text: &str) -> String {
    shorten(text.chars().flat_map(escape), MAX_CELL)
}

/// Escapes control characters, and indents every line after the first.
pub fn indented(text: &str) -> String {
    let lines = text.split('\n').map(|line| line.chars().flat_map(escape).collect::<String>());
    shorten({ lines }.join("\n    ").chars(), MAX_MESSAGE)
}

fn escape(c: char) -> Vec<char> {
    if matches!(c, '"' | '\'' | '\\') { vec![c] } else { c.escape_debug().collect() }
}

fn shorten(mut chars: impl Iterator<Item = char>, most: usize) -> String {
    let kept: String = chars.by_ref().take(most).collect();
    if chars.next().is_some() { kept + "…" } else { kept }
}

pub type Row = Vec<String>;

/// Rows aligned under their headings.
pub fn table(headings: &[&str], rows: Vec<Row>) -> String {
    let headings = headings.iter().map(|heading| paint(heading, &Style::new().bold())).collect();
    let rows = [headings].into_iter().chain(rows).collect_vec();
    let mut widths = vec![0; rows.iter().map(Vec::len).max().unwrap_or_default()];
    for (column, cell) in rows.iter().flat_map(|row| row.iter().enumerate()) {
        widths[column] = widths[column].max(console::measure_text_width(cell));
    }
    let pad = |(cell, &width): (&String, _)| {
        console::pad_str(cell, width, Alignment::Left, None).to_string()
    };
    rows.iter()
        .map(|row| row.iter().zip(&widths).map(pad).join("  ").trim_end().to_owned())
        .join("\n")
}

/// A progress bar on standard error. It is hidden if that is not a terminal.
pub fn progress_bar(length: usize) -> ProgressBar {
    let shown = output::is_screen(&io::stderr());
    let bar = if shown { ProgressBar::new(length as u64) } else { ProgressBar::hidden() };
    bar.tick();
    bar
}

/// A line whose message can be updated. If standard error is not a terminal, only `first` is
/// printed.
pub fn status_line(first: String) -> ProgressBar {
    match ProgressStyle::with_template("{msg}") {
        Ok(style) if output::is_screen(&io::stderr()) => {
            ProgressBar::no_length().with_style(style).with_message(first)
        }
        _ => {
            output::note(first);
            ProgressBar::hidden()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_are_escaped_and_long_text_is_cut() {
        assert_eq!(one_line("a\n\x1b[2J\"é\""), r#"a\n\u{1b}[2J"é""#);
        assert_eq!(one_line(&"9".repeat(41)), "9".repeat(40) + "…");
        assert_eq!(indented("a\r\nb"), "a\\r\n    b");
    }
}
