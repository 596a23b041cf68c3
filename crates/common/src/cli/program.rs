//! A [`Solution`] behind trait objects, so that the command line is compiled once for all days.

use anyhow::Result;
use clap::{ArgMatches, Command};

use crate::picture::Picture;
use crate::{Answer, Day, Part, Solution};

pub struct Program {
    pub day: Day,
    title: &'static str,
    pub add_options: fn(Command) -> Command,
    pub solver: fn(&ArgMatches) -> Result<Box<dyn Solver>, clap::Error>,
}

impl Program {
    pub fn of<S: Solution + 'static>() -> Self {
        Self {
            day: S::DAY,
            title: S::TITLE,
            add_options: S::augment_args,
            solver: |matches| Ok(Box::new(S::from_arg_matches(matches)?)),
        }
    }

    pub fn name(&self) -> String {
        format!("{} {}", self.day, self.title).trim_end().to_owned()
    }
}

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
