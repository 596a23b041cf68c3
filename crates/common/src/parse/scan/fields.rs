//! The types that `scan` can return.

use std::any::type_name;
use std::str::FromStr;

use anyhow::Result;

use super::pattern::Kind;
use crate::parse::{does_not_fit, from_str};
use crate::{Point, Point3};

/// What a `{}` can be read as: `&str`, `String`, `char`, an integer, a `Vec` of integers, [`Point`]
/// or [`Point3`].
#[diagnostic::on_unimplemented(
    message = "`scan` cannot read a field of type `{Self}`",
    note = "a field is a `&str`, `String`, `char`, integer, `Vec` of integers, `Point` or `Point3`",
    note = "for anything else, scan a `&str`. Then split it, or pass it to `parse::from_str` if the type implements `FromStr`"
)]
pub trait Field<'a>: Sized {
    #[doc(hidden)]
    const KIND: Kind;
    #[doc(hidden)]
    fn read(text: &'a str) -> Result<Self>;
}

/// A tuple of one to eight [`Field`]s.
#[diagnostic::on_unimplemented(note = "`scan` returns a tuple; for one field, write `(T,)`")]
pub trait Fields<'a>: Sized {
    #[doc(hidden)]
    const KINDS: &'static [Kind];
    #[doc(hidden)]
    fn read(fields: &[&'a str]) -> Result<Self>;
}

macro_rules! fields {
    ($kind:expr, $read:expr, $($field:ty),+) => {$(
        impl<'a> Field<'a> for $field {
            const KIND: Kind = $kind;
            // Inline, so that only the types that a day uses are compiled.
            #[inline]
            fn read(text: &'a str) -> Result<Self> {
                $read(text)
            }
        }
    )+};
}

macro_rules! integer_fields {
    ($signed:expr, $($integer:ty),+) => {
        fields!(Kind::Integer { signed: $signed }, integer, $($integer),+);
        fields!(Kind::List { signed: $signed }, list, $(Vec<$integer>),+);
    };
}

fields!(Kind::Text, Ok, &'a str);
fields!(Kind::Text, |text| Ok(Self::from(text)), String);
fields!(Kind::Character, |text: &str| Ok(text.parse()?), char);
fields!(Kind::Coordinates(2), from_str, Point);
fields!(Kind::Coordinates(3), from_str, Point3);
integer_fields!(false, u8, u16, u32, u64, u128, usize);
integer_fields!(true, i8, i16, i32, i64, i128, isize);

fn integer<T: FromStr>(text: &str) -> Result<T> {
    let word = text.trim();
    word.parse().map_err(|_| does_not_fit(text, word, type_name::<T>()))
}

fn list<T: FromStr>(text: &str) -> Result<Vec<T>> {
    let words = text.split(|c: char| c == ',' || c.is_whitespace());
    words.filter(|word| !word.is_empty()).map(integer).collect()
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
