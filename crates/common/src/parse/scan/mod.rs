//! Reads a line by its pattern.

mod fields;
mod matcher;
mod numbers;
mod pattern;

use anyhow::{Result, ensure};

pub use self::fields::{Field, Fields};
use self::matcher::Mismatch;
use self::pattern::{Kind, Step, Token};
use super::{ParseError, shortened};

/// The fields of `text`, one for each `{}` of `pattern`. All of `text` must match.
///
/// A text field is the shortest that lets the rest of the line match. A run of spaces in the
/// pattern matches any run of spaces. For a type of your own, scan a `&str` and pass it to
/// [`from_str`](super::from_str).
///
/// ```
/// let line = "Valve AA has flow rate=20";
/// let (name, rate): (&str, u32) = common::parse::scan(line, "Valve {} has flow rate={}")?;
/// assert_eq!((name, rate), ("AA", 20));
/// # anyhow::Ok(())
/// ```
pub fn scan<'a, T: Fields<'a>>(text: &'a str, pattern: &str) -> Result<T> {
    let fields = split(text, pattern, T::KINDS)?;
    T::read(&fields).map_err(|mut error| {
        if let Some(error) = error.downcast_mut::<ParseError>() {
            error.relocate(text);
        }
        error
    })
}

fn split<'a>(text: &'a str, pattern: &str, kinds: &[Kind]) -> Result<Vec<&'a str>> {
    let (count, wanted) = (pattern.matches("{}").count(), kinds.len());
    ensure!(
        count == wanted,
        "the pattern {pattern:?} has {count} fields, but the tuple has {wanted}"
    );
    let steps = pattern::steps(pattern, kinds);
    for pair in steps.windows(2) {
        ensure!(
            !matches!(
                (pair[0].token, pair[1].token),
                (Token::Field(Kind::Text), Token::Field(Kind::Text))
            ),
            "the pattern {pattern:?} has two text fields with nothing between them"
        );
    }
    Ok(matcher::fields(text, &steps).map_err(|mismatch| explain(text, &steps, mismatch))?)
}

fn explain(text: &str, steps: &[Step], Mismatch { step, matched, at }: Mismatch) -> ParseError {
    let Step { token, literal } = steps[step];
    let expected = match token {
        Token::Word(_) | Token::Spaces(_) => format!("{:?}", &literal[matched..]),
        Token::End => "the end of the line".to_owned(),
        Token::Field(Kind::Integer { signed: false }) => "an unsigned integer".to_owned(),
        Token::Field(Kind::Integer { signed: true }) => "an integer".to_owned(),
        Token::Field(Kind::Coordinates(count)) => format!("{count} integers separated by commas"),
        // Text and lists may be empty, so only a character can be missing.
        Token::Field(_) => "a character".to_owned(),
    };
    let rest = &text[at..];
    let found =
        if rest.is_empty() { "nothing".to_owned() } else { format!("{:?}", shortened(rest)) };
    ParseError::new(text, rest, format!("expected {expected}, found {found}"))
}
