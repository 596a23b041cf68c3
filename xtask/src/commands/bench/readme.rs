//! Finds the markers around the table of times in the README.

use std::fs;
use std::ops::Range;

use anyhow::{Result, bail};
use itertools::Itertools;

use super::markdown;
use super::measure::Measured;
use super::times_table::{self, Updated};
use crate::workspace::ShownPath;

const START: &str = "<!-- bench:start -->";
const END: &str = "<!-- bench:end -->";

/// The README's text with the `timed` days in its tables. Adds the section if there is none.
pub fn with_times(path: &ShownPath, timed: &[Measured]) -> Result<Updated> {
    let mut text = if path.exists() { fs::read_to_string(&**path)? } else { String::new() };
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    if places(&text, START).is_empty() && places(&text, END).is_empty() {
        let gap = if text.ends_with('\n') { "\n" } else { "\n\n" };
        text += &format!("{gap}## Times\n\n{START}\n{END}\n").replace('\n', line_end);
    }
    times_table::update(&text, between_markers(&text)?, line_end, timed)
}

fn between_markers(text: &str) -> Result<Range<usize>> {
    match (&places(text, START)[..], &places(text, END)[..]) {
        (&[start], &[end]) if start < end => Ok(start + START.len()..end),
        ([], _) => bail!("the line `{START}` is missing; put it back before the table"),
        (_, []) => bail!("the line `{END}` is missing; put it back after the table"),
        _ => bail!("expected one `{START}`, and one `{END}` after it"),
    }
}

/// A marker counts only at the start of a line, and not in a code block.
fn places(text: &str, marker: &str) -> Vec<usize> {
    let starts_line = |&at: &usize| {
        let before = text[..at].trim_end_matches([' ', '\u{FEFF}']);
        before.is_empty() || before.ends_with('\n')
    };
    let code = markdown::code_blocks(text);
    let is_prose = |at: &usize| !code.iter().any(|block| block.contains(at));
    text.match_indices(marker).map(|(at, _)| at).filter(starts_line).filter(is_prose).collect_vec()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markers_that_do_not_pair_are_refused_and_named() {
        for (text, says) in [
            (format!("{START}\nSee `{END}`"), format!("`{END}` is missing")),
            (format!("{START}\n```\n{END}\n```"), format!("`{END}` is missing")),
            (END.to_owned(), format!("`{START}` is missing")),
            (format!("{END}\n{START}"), "expected one".to_owned()),
            (format!("{START}\n{START}\n{END}"), "expected one".to_owned()),
        ] {
            assert!(between_markers(&text).unwrap_err().to_string().contains(&says), "{says}");
        }
    }
}
