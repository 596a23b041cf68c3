//! Runs one stage of a day, times it, and catches any panic.

use std::panic::{self, AssertUnwindSafe};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::panics;
use super::program::{Parsed, Solver};
use crate::report::{Outcome, Record};
use crate::{Answer, Day, NotFound, Part};

/// A parsed input, ready for its parts.
pub struct ParsedInput<'a> {
    day: Day,
    pub parsed: Box<dyn Parsed + 'a>,
    pub parse_time: Duration,
}

impl<'a> ParsedInput<'a> {
    pub fn parse(day: Day, solver: &'a dyn Solver, text: &'a str) -> Result<Self, Outcome> {
        let (parsed, parse_time) = run_timed(|| solver.parse(text));
        Ok(Self { day, parsed: parsed?, parse_time })
    }

    pub fn solve(&self, part: Part) -> Record {
        let (answer, time) = run_timed(|| self.parsed.solve(part));
        let outcome = match answer {
            Ok(Answer::Value(answer)) => Outcome::Answer(answer),
            Ok(Answer::Unwritten) => Outcome::Unwritten,
            Ok(Answer::Absent) => Outcome::Absent,
            // Other templates have the part that does not exist return `None`.
            Err(Outcome::NotFound)
                if part == Part::Two && self.day == Day::last_of(self.day.year) =>
            {
                Outcome::Absent
            }
            Err(failure) => failure,
        };
        Record { part, outcome, parse_time: self.parse_time, time }
    }
}

fn run_timed<T>(stage: impl FnOnce() -> Result<T>) -> (Result<T, Outcome>, Duration) {
    let started = Instant::now();
    let result = panic::catch_unwind(AssertUnwindSafe(stage));
    let time = started.elapsed();
    let message = panics::take_message();
    let result = match result {
        Ok(Err(error)) if error.is::<NotFound>() => Err(Outcome::NotFound),
        Ok(result) => result.map_err(|error| Outcome::Error(format!("{error:#}"))),
        Err(_) => Err(Outcome::Panic(message.unwrap_or_else(|| "panicked".to_owned()))),
    };
    (result, time)
}
