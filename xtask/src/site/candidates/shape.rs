//! What a text looks like, which tells an input from the working for one.

use std::collections::BTreeSet;

/// How the first line of a block of working starts.
const CAPTIONS: [&str; 5] = ["Initial", "After ", "== ", "=== ", "-- "];

pub struct Shape {
    pub is_one_line: bool,
    pub has_caption: bool,
    /// Whether remarks, or more steps, stand beside the first line. An input aligns only numbers.
    pub has_columns: bool,
    character_kinds: BTreeSet<char>,
}

impl Shape {
    pub fn of(text: &str) -> Self {
        let kind = |c: char| match c {
            '0'..='9' | '-' => '0',
            'a'..='z' => 'a',
            'A'..='Z' => 'A',
            _ if c.is_ascii() => c,
            _ => char::REPLACEMENT_CHARACTER,
        };
        let first_line = text.lines().next().unwrap_or_default();
        let mut columns = first_line.trim().split("  ").skip(1).map(str::trim);
        Self {
            is_one_line: first_line == text,
            has_caption: CAPTIONS.iter().any(|start| text.starts_with(start)),
            has_columns: columns.any(|it| it.len() > 1 && !it.starts_with(|c| kind(c) == '0')),
            character_kinds: text.chars().filter(|c| !c.is_whitespace()).map(kind).collect(),
        }
    }

    /// Two inputs share most kinds of character, while the working adds arrows, labels and marks.
    pub fn is_like(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.character_kinds, &other.character_kinds);
        ours.intersection(theirs).count() * 3 >= ours.union(theirs).count() * 2
    }
}
