//! Accepts a plain value, an `Option` or a `Result` from one of the day's functions.

use std::convert::Infallible;
use std::fmt::Display;

use crate::Answer;

/// What one of the day's functions returned.
///
/// One trait cannot cover `Option`, `Result` and every printable type, since those impls could
/// overlap. So the first two get inherent methods, which Rust prefers to those of [`PlainValue`].
pub struct Returned<T>(pub T);

impl<T> Returned<Option<T>> {
    pub fn into_answer<Kind>(self) -> Result<Option<Answer>, Infallible>
    where
        T: PartOutput<Kind>,
    {
        Ok(self.0.and_then(T::into_answer))
    }
}

impl<T, E> Returned<Result<T, E>> {
    pub fn into_answer<Kind>(self) -> Result<Option<Answer>, E>
    where
        T: PartOutput<Kind>,
    {
        Ok(self.0?.into_answer())
    }

    pub fn into_result(self) -> Result<T, E> {
        self.0
    }
}

pub trait PlainValue<T>: Sized {
    fn into_result(self) -> Result<T, Infallible>;

    fn into_answer<Kind>(self) -> Result<Option<Answer>, Infallible>
    where
        T: PartOutput<Kind>,
    {
        Ok(self.into_result()?.into_answer())
    }
}

impl<T> PlainValue<T> for Returned<T> {
    fn into_result(self) -> Result<T, Infallible> {
        Ok(self.0)
    }
}

/// `Kind` only keeps the impls from overlapping, and the compiler infers it.
#[diagnostic::on_unimplemented(
    message = "a part's answer cannot be `{Self}`",
    label = "one of these parts returns `{Self}`",
    note = "a part returns something printable, such as a number or a `String`, or an `Answer`",
    note = "that may be inside one `Option` or one `Result`, but not both; `option.context(\"why\")` turns an `Option` into a `Result`",
    note = "for a list, return `list.iter().join(\",\")`; for a part that is not written yet, return `Answer::Unwritten`"
)]
pub trait PartOutput<Kind> {
    fn into_answer(self) -> Option<Answer>;
}

pub struct Printable;

/// A closure such as `|(a, _)| a` returns a reference into the parsed input.
pub struct Borrowed;

#[diagnostic::do_not_recommend]
impl<T: Into<Answer>> PartOutput<Printable> for T {
    fn into_answer(self) -> Option<Answer> {
        Some(self.into())
    }
}

#[diagnostic::do_not_recommend]
impl PartOutput<Borrowed> for &Answer {
    fn into_answer(self) -> Option<Answer> {
        Some(self.clone())
    }
}

#[diagnostic::do_not_recommend]
impl<T: Display> PartOutput<Borrowed> for &Option<T> {
    fn into_answer(self) -> Option<Answer> {
        self.as_ref().map(Answer::from)
    }
}
