//! Holds a parsed input without naming its type, which the macro does not know.

use anyhow::{Context, Error, Result, anyhow};
use harness::NotFound;

use crate::picture::Picture;
use crate::{Answer, Part};

/// A closure that owns the parsed input, and calls the day's functions on it.
pub struct Input<'a, Puzzle>(Box<Closure<'a, Puzzle>>);

type Closure<'a, Puzzle> = dyn Fn(&Puzzle, Task) -> Result<()> + 'a;

/// What the closure is asked to do, and where it puts the result if there is one.
pub enum Task<'r> {
    Solve(Part, &'r mut Option<Answer>),
    Draw(Option<Part>, &'r mut Option<Picture>),
}

impl<'a, Puzzle> Input<'a, Puzzle> {
    pub fn new(closure: impl Fn(&Puzzle, Task) -> Result<()> + 'a) -> Self {
        Self(Box::new(closure))
    }

    pub fn solve(&self, puzzle: &Puzzle, part: Part) -> Result<Answer> {
        let mut answer = None;
        (self.0)(puzzle, Task::Solve(part, &mut answer))?;
        answer.context(NotFound)
    }

    pub fn draw(&self, puzzle: &Puzzle, part: Option<Part>) -> Result<Picture> {
        let mut picture = None;
        (self.0)(puzzle, Task::Draw(part, &mut picture))?;
        picture.ok_or_else(no_picture)
    }
}

pub fn no_picture() -> Error {
    anyhow!(
        "this day has no picture; add `picture = draw` to `solution!`, or implement `Solution::picture`"
    )
}
