//! Summarises what a text looks like, to tell an example input from a worked explanation.

use std::collections::BTreeSet;

use itertools::Itertools;

/// A long text with at most this many distinct letters uses them as symbols, as a map does.
const MOST_SYMBOLS: usize = 8;

pub struct Shape {
    pub kinds: BTreeSet<Kind>,
    letters: BTreeSet<char>,
    is_long: bool,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// Includes the minus sign, since only some lists of numbers have one.
    Digit,
    LowerCase,
    UpperCase,
    /// A space or tab within a line. Pages show tabs as spaces.
    Space,
    Mark(char),
    SecondLine,
    BlankLine,
}

impl Shape {
    pub fn of(text: &str) -> Self {
        let lines = || text.trim().lines().map(str::trim);
        let characters = lines().flat_map(str::chars).map(|c| match c {
            '0'..='9' | '-' => Kind::Digit,
            'a'..='z' => Kind::LowerCase,
            'A'..='Z' => Kind::UpperCase,
            ' ' | '\t' => Kind::Space,
            _ => Kind::Mark(c),
        });
        // A page wraps a long list after a comma.
        let later_lines = lines().tuple_windows().filter(|(above, _)| !above.ends_with(','));
        let breaks = later_lines
            .map(|(_, it)| if it.is_empty() { Kind::BlankLine } else { Kind::SecondLine });
        let letters = text.chars().filter(char::is_ascii_alphabetic).collect();
        Self { kinds: characters.chain(breaks).collect(), letters, is_long: text.len() >= 100 }
    }

    /// An example has at least half of the input's kinds of character, and no others. An
    /// explanation adds arrows and labels.
    pub fn is_like(&self, input: &Self) -> bool {
        let has_symbols = input.is_long && input.letters.len() <= MOST_SYMBOLS;
        self.kinds.is_subset(&input.kinds)
            && 2 * self.kinds.len() >= input.kinds.len()
            && (!has_symbols || self.letters.is_subset(&input.letters))
    }

    /// Whether this has several lines although the input is one long line.
    pub fn is_drawing_of(&self, input: &Self) -> bool {
        input.is_long
            && !input.kinds.contains(&Kind::SecondLine)
            && self.kinds.contains(&Kind::SecondLine)
    }
}

/// Whether the first line is a caption, is indented, or has comments beside it. Real inputs align
/// only numbers in columns.
pub fn is_annotated(text: &str) -> bool {
    let mut columns =
        text.lines().next().unwrap_or_default().trim().split("  ").skip(1).map(str::trim);
    ["Initial", "After ", "==", "-- ", " "].iter().any(|caption| text.starts_with(caption))
        || columns
            .any(|it| it.len() > 1 && !it.starts_with(|c: char| c.is_ascii_digit() || c == '-'))
}
