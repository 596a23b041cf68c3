//! Runs one stage of a day, timing it and outliving its panic.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::erased::{Parsed, Solver};
use crate::parse::ParseError;
use crate::report::{Outcome, Record};
use crate::{Answer, Part};

static LAST_PANIC: Mutex<Option<String>> = Mutex::new(None);

/// Keeps a panic's message and place for its [`Outcome`], in place of printing them.
pub fn capture_panics() {
    panic::set_hook(Box::new(|info| {
        let message = info.payload_as_str().unwrap_or("panicked");
        let place = info.location().map(|at| format!(" (at {at})")).unwrap_or_default();
        if let Ok(mut last) = LAST_PANIC.lock() {
            *last = Some(format!("{message}{place}"));
        }
    }));
}

/// A parsed input, ready for its parts.
pub struct Ready<'a> {
    text: &'a str,
    pub parsed: Box<dyn Parsed + 'a>,
    pub parse_time: Duration,
}

impl<'a> Ready<'a> {
    pub fn parse(solver: &'a dyn Solver, text: &'a str) -> Result<Self, Outcome> {
        let (parsed, parse_time) = guarded(text, || solver.parse(text));
        Ok(Self { text, parsed: parsed?, parse_time })
    }

    pub fn solve(&self, part: Part) -> Record {
        let (answer, time) = guarded(self.text, || self.parsed.solve(part));
        let outcome = match answer {
            Ok(Answer::Value(answer)) => Outcome::Answer(answer),
            Ok(Answer::Unwritten) => Outcome::Unwritten,
            Ok(Answer::Absent) => Outcome::Absent,
            Err(failure) => failure,
        };
        Record { part, outcome, parse_time: self.parse_time, time }
    }
}

fn guarded<T>(text: &str, stage: impl FnOnce() -> Result<T>) -> (Result<T, Outcome>, Duration) {
    let started = Instant::now();
    let result = panic::catch_unwind(AssertUnwindSafe(stage));
    let time = started.elapsed();
    let result = match result {
        Ok(Ok(value)) => Ok(value),
        Ok(Err(mut error)) => {
            if let Some(error) = error.downcast_mut::<ParseError>() {
                error.relocate(text);
            }
            Err(Outcome::Error(format!("{error:#}")))
        }
        Err(_) => {
            let message = LAST_PANIC.lock().ok().and_then(|mut last| last.take());
            Err(Outcome::Panic(message.unwrap_or_else(|| "panicked".to_owned())))
        }
    };
    (result, time)
}
