//! Text for the terminal that no answer, file name or reply can garble.

use std::io;

use common::output;
use console::{Alignment, Style};
use itertools::Itertools;

const MAX_CELL: usize = 40;
const MAX_MESSAGE: usize = 4000;

/// Aligns rows under their headings.
pub fn render<const N: usize>(
    headings: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> String {
    let headings = headings.map(|heading| paint(heading, &Style::new().bold()));
    let rows = [headings].into_iter().chain(rows).collect_vec();
    let widths: [usize; N] = std::array::from_fn(|column| {
        rows.iter().map(|row| console::measure_text_width(&row[column])).max().unwrap_or(0)
    });
    let line = |row: &[String; N]| {
        let mut cells = (row.iter().zip(widths))
            .map(|(cell, width)| console::pad_str(cell, width, Alignment::Left, None));
        cells.join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).join("\n")
}

pub fn paint(text: &str, style: &Style) -> String {
    style.apply_to(text).force_styling(output::is_colourful(&io::stdout())).to_string()
}

/// One short line.
pub fn cell(text: &str) -> String {
    shorten(text.chars().flat_map(escape), MAX_CELL)
}

/// A message whose further lines are indented.
pub fn harmless(text: &str) -> String {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_are_spelled_out_and_long_text_is_cut() {
        assert_eq!(cell("a\n\x1b[2J\"é\""), r#"a\n\u{1b}[2J"é""#);
        assert_eq!(cell(&"9".repeat(41)), "9".repeat(40) + "…");
        assert_eq!(harmless("a\r\nb"), "a\\r\n    b");
    }
}
