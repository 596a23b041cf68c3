use std::fmt;

/// A line and a column, both counted from 1. It prints as `line 3, column 7`.
#[derive(Clone, Copy)]
pub struct Position {
    line: usize,
    column: usize,
}

impl Position {
    /// The position of the character that follows `text`.
    pub fn after(text: &str) -> Self {
        let last_line = text.rfind('\n').map_or(text, |newline| &text[newline + 1..]);
        Self { line: 1 + text.matches('\n').count(), column: 1 + last_line.chars().count() }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}
