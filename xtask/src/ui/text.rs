//! Text for the terminal that no answer, file name or reply can garble.

use std::io;

use common::support::output;
use console::Style;
use itertools::Itertools;

const MAX_CELL: usize = 40;
const MAX_MESSAGE: usize = 4000;

/// In `style` if standard output shows colours.
pub fn paint(text: &str, style: &Style) -> String {
    style.apply_to(text).force_styling(output::is_colourful(&io::stdout())).to_string()
}

/// One short line, with control characters escaped.
pub fn one_line(text: &str) -> String {
    shorten(text.chars().flat_map(escape), MAX_CELL)
}

/// A message with control characters escaped, whose further lines are indented.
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
