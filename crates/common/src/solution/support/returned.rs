//! Accepts a plain value, an `Option` or a `Result` from one of the day's functions.

use std::convert::Infallible;

use crate::Answer;

/// What one of the day's functions returned.
///
/// One trait cannot cover `Option`, `Result` and every printable type, since those impls could
/// overlap. So the first two get inherent methods, which Rust prefers to those of [`PlainValue`].
pub struct Returned<T>(pub T);

impl<T> Returned<Option<T>> {
    pub fn into_answer(self) -> Result<Option<Answer>, Infallible>
    where
        T: PartOutput,
    {
        Ok(self.0.map(T::into_answer))
    }
}

impl<T, E> Returned<Result<T, E>> {
    pub fn into_answer(self) -> Result<Option<Answer>, E>
    where
        T: PartOutput,
    {
        Ok(Some(self.0?.into_answer()))
    }

    pub fn into_result(self) -> Result<T, E> {
        self.0
    }
}

pub trait PlainValue<T>: Sized {
    fn into_result(self) -> Result<T, Infallible>;

    fn into_answer(self) -> Result<Option<Answer>, Infallible>
    where
        T: PartOutput,
    {
        Ok(Some(self.into_result()?.into_answer()))
    }
}

impl<T> PlainValue<T> for Returned<T> {
    fn into_result(self) -> Result<T, Infallible> {
        Ok(self.0)
    }
}

#[diagnostic::on_unimplemented(
    message = "a part's answer cannot be `{Self}`",
    label = "one of these parts returns `{Self}`",
    note = "a part returns something printable such as a number or a `String`, an `Answer`, or an `Option` or `Result` of one of those",
    note = "for a list, return `list.iter().join(\",\")`; for a part that is not written yet, return `Answer::Unwritten`"
)]
pub trait PartOutput {
    fn into_answer(self) -> Answer;
}

#[diagnostic::do_not_recommend]
impl<T: Into<Answer>> PartOutput for T {
    fn into_answer(self) -> Answer {
        self.into()
    }
}
