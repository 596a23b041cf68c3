use std::fmt;

/// A fault at a line and column of the input.
///
/// A helper that is given one line counts from that line. The command line then
/// [relocates](Self::relocate) the error, so the user reads its place in the whole file.
///
/// ```
/// # use common::parse::ParseError;
/// let text = "up 3\nsideways 4";
/// let error = ParseError::expected(text, &text[5..13], "up or down");
/// assert_eq!(error.to_string(), "line 2, column 1: expected up or down, found 's'");
/// ```
#[derive(Clone, Debug)]
pub struct ParseError {
    line: usize,
    column: usize,
    message: String,
    /// Where the fault is in memory, which places it in any text that surrounds it.
    address: usize,
}

impl ParseError {
    /// An error at the start of `at`, a slice of `text`.
    pub fn new(text: &str, at: &str, message: impl Into<String>) -> Self {
        let mut error =
            Self { line: 1, column: 1, message: message.into(), address: at.as_ptr().addr() };
        error.relocate(text);
        error
    }

    /// An error that says `what` was expected at the start of `at`, and what is there.
    pub fn expected(text: &str, at: &str, what: &str) -> Self {
        let found = match at.chars().next() {
            Some(c) => format!("{c:?}"),
            None => "nothing".to_owned(),
        };
        Self::new(text, at, format!("expected {what}, found {found}"))
    }

    /// Counts the line and column from the start of `text`, if the fault lies in it.
    pub fn relocate(&mut self, text: &str) {
        let offset = self.address.checked_sub(text.as_ptr().addr());
        if let Some(before) = offset.and_then(|offset| text.get(..offset)) {
            self.line = 1 + before.bytes().filter(|&byte| byte == b'\n').count();
            self.column = 1 + before.chars().rev().take_while(|&c| c != '\n').count();
        }
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.message)
    }
}

impl std::error::Error for ParseError {}
