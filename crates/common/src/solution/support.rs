//! What the code that [`solution!`](crate::solution!) generates calls. A day has no other use for
//! it.

use std::fmt::Display;

pub use anyhow::Result;
use anyhow::{Context, Error, anyhow};
pub use clap;

use crate::picture::Picture;
use crate::{Answer, Part};

/// A parsed input of any type. Hiding that type means that the macro never has to name it.
pub type Input<'a, Puzzle> = Box<dyn Stages<Puzzle> + 'a>;

pub trait Stages<Puzzle> {
    fn solve(&self, puzzle: &Puzzle, part: Part) -> Result<Answer>;
    fn draw(&self) -> Result<Picture>;
}

/// A parsed input, and the day's functions that take it.
pub struct Functions<Parsed, Puzzle, Options> {
    parsed: Parsed,
    options: fn(&Puzzle) -> &Options,
    solve: fn(&Parsed, &Options, Part) -> Result<Answer>,
    draw: fn(&Parsed) -> Result<Picture>,
}

impl<Parsed, Puzzle, Options> Functions<Parsed, Puzzle, Options> {
    pub fn new(
        parsed: Parsed,
        options: fn(&Puzzle) -> &Options,
        solve: fn(&Parsed, &Options, Part) -> Result<Answer>,
    ) -> Self {
        Self { parsed, options, solve, draw: |_| Err(no_picture()) }
    }

    pub fn with_picture(self, draw: fn(&Parsed) -> Result<Picture>) -> Self {
        Self { draw, ..self }
    }

    pub fn into_input<'a>(self) -> Input<'a, Puzzle>
    where
        Self: 'a,
    {
        Box::new(self)
    }
}

impl<Parsed, Puzzle, Options> Stages<Puzzle> for Functions<Parsed, Puzzle, Options> {
    fn solve(&self, puzzle: &Puzzle, part: Part) -> Result<Answer> {
        (self.solve)(&self.parsed, (self.options)(puzzle), part)
    }

    fn draw(&self) -> Result<Picture> {
        (self.draw)(&self.parsed)
    }
}

pub(super) fn no_picture() -> Error {
    anyhow!(
        "this day has no picture; add `picture = draw` to `solution!`, or implement `Solution::picture`"
    )
}

/// What one of the day's functions returned.
///
/// One trait cannot cover `Option`, `Result` and every printable type, since those impls could
/// overlap. So the first two get inherent methods, which Rust prefers to those of [`PlainValue`].
pub struct Returned<T>(pub T);

impl<T> Returned<Option<T>> {
    pub fn into_answer(self) -> Result<Answer>
    where
        T: PartOutput,
    {
        self.0.map(T::into_answer).context("found no answer")
    }
}

impl<T, E> Returned<Result<T, E>> {
    pub fn into_answer(self) -> Result<Answer>
    where
        T: PartOutput,
        E: Display,
    {
        self.into_result().map(T::into_answer)
    }

    /// Takes any error that prints, since a `String` or a `Box<dyn Error>` does not convert.
    pub fn into_result(self) -> Result<T>
    where
        E: Display,
    {
        self.0.map_err(|error| anyhow!("{error:#}"))
    }
}

pub trait PlainValue<T>: Sized {
    fn into_result(self) -> Result<T>;

    fn into_answer(self) -> Result<Answer>
    where
        T: PartOutput,
    {
        self.into_result().map(T::into_answer)
    }
}

impl<T> PlainValue<T> for Returned<T> {
    fn into_result(self) -> Result<T> {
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
