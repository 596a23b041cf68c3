//! A [`Solution`] behind trait objects, so that the driver is compiled once for all days.

use anyhow::Result;

use crate::picture::Picture;
use crate::{Answer, Part, Solution};

pub trait Solver {
    fn parse<'a>(&'a self, text: &'a str) -> Result<Box<dyn Parsed + 'a>>;
}

pub trait Parsed {
    fn solve(&self, part: Part) -> Result<Answer>;
    fn picture(&self, part: Option<Part>) -> Result<Picture>;
}

impl<S: Solution> Solver for S {
    fn parse<'a>(&'a self, text: &'a str) -> Result<Box<dyn Parsed + 'a>> {
        let input = Solution::parse(self, text)?;
        Ok(Box::new(WithInput { solution: self, input }))
    }
}

struct WithInput<'a, S: Solution> {
    solution: &'a S,
    input: S::Input<'a>,
}

impl<S: Solution> Parsed for WithInput<'_, S> {
    fn solve(&self, part: Part) -> Result<Answer> {
        match part {
            Part::One => self.solution.part1(&self.input),
            Part::Two => self.solution.part2(&self.input),
        }
    }

    fn picture(&self, part: Option<Part>) -> Result<Picture> {
        self.solution.picture(&self.input, part)
    }
}
