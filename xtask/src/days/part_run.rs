//! What came of one part, and how long it took.

use std::time::Duration;

use common::Part;
use common::support::report::{Outcome, Record};

use super::failure::{Failure, Status};

pub struct Run {
    pub part: Part,
    result: Result<Outcome, Failure>,
    pub parse_time: Duration,
    pub time: Duration,
    /// Whether a benchmark had to use the first call, since the day remembers its work.
    pub is_first_call: bool,
}

impl Run {
    pub(super) fn failed(part: Part, failure: Failure, time: Duration) -> Self {
        Self { part, result: Err(failure), parse_time: Duration::ZERO, time, is_first_call: false }
    }

    pub(super) fn of_repeats(median: Record, first: Record) -> Self {
        let differs = first.outcome != median.outcome;
        let stages = [(first.parse_time, median.parse_time), (first.time, median.time)];
        let skipped = stages.map(|(first, median)| differs || skipped_work(first, median));
        let [parse_time, time] =
            [0, 1].map(|at| if skipped[at] { stages[at].0 } else { stages[at].1 });
        Self { parse_time, time, is_first_call: skipped.contains(&true), ..first.into() }
    }

    /// Whether the day says that there is no such part.
    pub fn is_absent(&self) -> bool {
        matches!(self.result, Ok(Outcome::Absent))
    }

    /// Whether the day says that this part is unwritten or does not exist.
    pub fn is_unwritten_or_absent(&self) -> bool {
        matches!(self.result, Ok(Outcome::Unwritten | Outcome::Absent))
    }

    pub fn answer(&self) -> Result<&str, Failure> {
        let outcome = self.result.as_ref().map_err(Failure::clone)?;
        let status = match outcome {
            Outcome::Error(_) => Status::Error,
            Outcome::Panic(_) => Status::Panic,
            _ => Status::Wrong,
        };
        outcome.answer().map_err(|why| Failure::new(status, why))
    }
}

impl From<Record> for Run {
    fn from(Record { part, outcome, parse_time, time }: Record) -> Self {
        Self { part, result: Ok(outcome), parse_time, time, is_first_call: false }
    }
}

/// Cold caches make a first call a few times slower, and by microseconds. More than that is work
/// that the repeats did not do.
fn skipped_work(first: Duration, repeat: Duration) -> bool {
    first > (4 * repeat + Duration::from_millis(1)).min(100 * repeat + Duration::from_micros(100))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_call_stands_where_the_repeats_did_other_work() {
        let record = |nanos, answer: &str| Record {
            part: Part::One,
            outcome: Outcome::Answer(answer.to_owned()),
            parse_time: Duration::ZERO,
            time: Duration::from_nanos(nanos),
        };
        for (first, repeat, repeated_answer, stands) in [
            (30_000_000, 40, "a", true),
            (30_000_000, 5_000_000, "a", true),
            (500_000, 40, "a", true),
            (9000, 8000, "b", true),
            (30_000_000, 20_000_000, "a", false),
            (150_000, 5000, "a", false),
            (20_000, 40, "a", false),
        ] {
            let run = Run::of_repeats(record(repeat, repeated_answer), record(first, "a"));
            let time = Duration::from_nanos(if stands { first } else { repeat });
            assert_eq!((run.time, run.is_first_call, run.answer().unwrap()), (time, stands, "a"));
        }
    }
}
