//! Reads a line by its pattern.

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::{ParseError, from_str, shortened, value};
use crate::{Point, Point3};

/// The fields of `text`, one for each `{}` of `pattern`. A field ends where the pattern's next text
/// begins, and all of `text` must match. For a type of your own, take a `&str` to [`from_str`].
///
/// ```
/// let line = "Valve AA has flow rate=20";
/// let (name, rate): (&str, u32) = common::parse::scan(line, "Valve {} has flow rate={}")?;
/// assert_eq!((name, rate), ("AA", 20));
/// # anyhow::Ok(())
/// ```
pub fn scan<'a, T: Fields<'a>>(text: &'a str, pattern: &str) -> Result<T> {
    let pieces = pattern.split("{}").collect_vec();
    let (count, wanted) = (pieces.len() - 1, T::KINDS.len());
    ensure!(count == wanted, "the pattern {pattern:?} has {count} fields, and the tuple {wanted}");
    let are_apart = !pieces[1..count].contains(&"");
    ensure!(are_apart, "the pattern {pattern:?} has two fields with nothing between them");

    let mut rest = text.strip_prefix(pieces[0]).ok_or_else(|| mismatch(text, text, pieces[0]))?;
    let mut fields = Vec::new();
    for (&next, kind) in pieces[1..].iter().zip(T::KINDS) {
        // A field's first character does not end it, even if that is a minus sign before a dash.
        let first = match kind {
            Kind::Text => None,
            Kind::Character => rest.char_indices().next(),
            Kind::Number => rest.char_indices().find(|&(_, c)| c != ' '),
        };
        let from = first.map_or(0, |(at, c)| at + c.len_utf8());
        let found = if next.is_empty() { Some(rest.len() - from) } else { rest[from..].find(next) };
        let end = from + found.ok_or_else(|| mismatch(text, nearest(&rest[from..], next), next))?;
        fields.push(&rest[..end]);
        rest = &rest[end + next.len()..];
    }
    ensure!(rest.is_empty(), ParseError::expected(text, rest, "the end of the line"));
    T::read(&fields).map_err(|mut error| {
        error.downcast_mut::<ParseError>().into_iter().for_each(|error| error.relocate(text));
        error
    })
}

fn mismatch(text: &str, at: &str, expected: &str) -> ParseError {
    let found = if at.is_empty() { "nothing".to_owned() } else { format!("{:?}", shortened(at)) };
    ParseError::new(text, at, format!("expected {expected:?}, found {found}"))
}

/// `text` from where the longest start of `wanted` is, or else its end.
fn nearest<'a>(text: &'a str, wanted: &str) -> &'a str {
    let mut starts = wanted.char_indices().rev().map(|(end, _)| &wanted[..end]);
    let found = starts.find_map(|start| text.find(start).filter(|_| !start.is_empty()));
    &text[found.unwrap_or(text.len())..]
}

pub enum Kind {
    Text,
    Character,
    Number,
}

/// What a `{}` can be read as: `&str`, `String`, `char`, an integer, [`Point`] or [`Point3`].
#[diagnostic::on_unimplemented(note = "scan a `&str`, and give that to `parse::from_str`")]
pub trait Field<'a>: Sized {
    #[doc(hidden)]
    const KIND: Kind;
    #[doc(hidden)]
    fn read(text: &'a str) -> Result<Self>;
}

/// A tuple of one to eight [`Field`]s.
#[diagnostic::on_unimplemented(note = "`scan` gives a tuple, which for one field is `(T,)`")]
pub trait Fields<'a>: Sized {
    #[doc(hidden)]
    const KINDS: &'static [Kind];
    #[doc(hidden)]
    fn read(fields: &[&'a str]) -> Result<Self>;
}

macro_rules! fields {
    ($name:ident, $read:expr, $($kind:ty)+) => {$(
        impl<'a> Field<'a> for $kind {
            const KIND: Kind = Kind::$name;
            fn read(text: &'a str) -> Result<Self> {
                $read(text)
            }
        }
    )+};
}

fields!(Text, Ok, &'a str);
fields!(Text, |text| Ok(Self::from(text)), String);
fields!(Character, character, char);
fields!(Number, value, u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
fields!(Number, from_str, Point Point3);

fn character(text: &str) -> Result<char> {
    let message = || format!("expected one character, found {:?}", shortened(text));
    Ok(text.parse().map_err(|_| ParseError::new(text, text, message()))?)
}

macro_rules! tuples {
    ($(($($kind:ident $at:tt)+))+) => {$(
        impl<'a, $($kind: Field<'a>),+> Fields<'a> for ($($kind,)+) {
            const KINDS: &'static [Kind] = &[$($kind::KIND),+];
            fn read(fields: &[&'a str]) -> Result<Self> {
                Ok(($($kind::read(fields[$at])?,)+))
            }
        }
    )+};
}

tuples! {
    (A 0) (A 0 B 1) (A 0 B 1 C 2) (A 0 B 1 C 2 D 3) (A 0 B 1 C 2 D 3 E 4) (A 0 B 1 C 2 D 3 E 4 F 5)
    (A 0 B 1 C 2 D 3 E 4 F 5 G 6) (A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7)
}
