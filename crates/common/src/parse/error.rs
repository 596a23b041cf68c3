use std::fmt;

use harness::{Position, input};

/// How many characters are quoted on each side of an error.
const QUOTED: usize = 40;

/// A parse error with a line and a column.
///
/// While a day runs as a program, the line and column count from the start of its input, even if
/// the helper was given only one line. An error in a copied string, such as the result of
/// `line.replace(..)`, has no line number, so it quotes the surrounding text instead. Outside a
/// running day, they count from the start of the text that the helper was given.
///
/// ```
/// # use common::parse::ParseError;
/// let text = "up 3\nsideways 4";
/// let error = ParseError::expected(text, &text[5..13], "up or down");
/// assert_eq!(error.to_string(), "line 2, column 1: expected up or down, found 's'");
/// ```
#[derive(Clone)]
pub struct ParseError {
    position: Option<Position>,
    quote: String,
    message: String,
    /// The memory address of the error, which locates it in any string that contains it.
    address: usize,
}

impl ParseError {
    /// An error at the start of `at`, a slice of `text`.
    pub fn new(text: &str, at: &str, message: impl Into<String>) -> Self {
        let address = at.as_ptr().addr();
        let (before, after) = split(text, address).unwrap_or(("", at));
        let line_before = before.rsplit('\n').next().unwrap_or_default();
        let start = line_before.char_indices().rev().nth(QUOTED - 1).map_or(0, |(at, _)| at);
        let line_after = after.chars().take_while(|&c| c != '\n').take(QUOTED);
        let quote = line_before[start..].chars().chain(line_after).collect();
        Self { position: position(address, text), quote, message: message.into(), address }
    }

    /// An error at the start of `at` that reads "expected `what`, found …".
    pub fn expected(text: &str, at: &str, what: &str) -> Self {
        let found = match at.chars().next() {
            Some(c) => format!("{c:?}"),
            None => "nothing".to_owned(),
        };
        Self::new(text, at, format!("expected {what}, found {found}"))
    }

    /// Recomputes the line and column relative to `text`, if `text` contains the error.
    pub(super) fn relocate(&mut self, text: &str) {
        self.position = position(self.address, text).or(self.position);
    }
}

fn position(address: usize, text: &str) -> Option<Position> {
    split(text, address).map(|(before, _)| Position::after(before))
}

fn split(text: &str, address: usize) -> Option<(&str, &str)> {
    text.split_at_checked(address.checked_sub(text.as_ptr().addr())?)
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match input::current().map_or(self.position, |input| position(self.address, input)) {
            Some(position) => write!(f, "{position}: ")?,
            None => write!(f, "in {:?}: ", self.quote)?,
        }
        f.write_str(&self.message)
    }
}

impl fmt::Debug for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "ParseError({self})")
    }
}

impl std::error::Error for ParseError {}
