//! The result of one part on one input, compared with that input's answers file.

use std::fmt;
use std::time::Duration;

use harness::Part;
use harness::report::{Outcome, Record};

use super::plan::{Need, Plan, Step};
use crate::inputs::answers::{AnswerText, Answers};
use crate::inputs::case::Case;
use crate::terminal;

pub struct PartResult<'a> {
    pub case: &'a Case,
    pub part: Part,
    pub step: Step,
    pub answer: Result<AnswerText, Failure>,
    pub stored: Option<AnswerText>,
    pub likely: Option<AnswerText>,
    /// Of the first call.
    pub times: Times,
    pub repeats: Option<Repeats>,
}

/// Why there is no answer.
#[derive(Clone)]
pub struct Failure {
    pub status: Status,
    why: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// It returned the stored answer.
    Ok,
    /// It returned a different answer, or is unwritten or absent although an answer is stored.
    Wrong,
    Error,
    /// It returned `None`.
    NotFound,
    /// The day failed before reading its input, as it does for an unknown option.
    BadOptions,
    /// The day exited successfully before reading its input, as it does for `--help`.
    PrintedHelp,
    Panic,
    Timeout,
    BuildFailed,
    MissingInput,
    /// There is no stored answer to compare with.
    Unrecorded,
    /// It returned an example's likely answer.
    Likely,
    /// It differs from the likely answer, which may itself be wrong.
    DiffersFromLikely,
    Unwritten,
    Absent,
}

#[derive(Clone, Copy, Default)]
pub struct Times {
    pub parse: Duration,
    pub part: Duration,
}

/// What a benchmark measured after the first call.
#[derive(Clone, Copy)]
pub struct Repeats {
    pub median: Times,
    pub has_same_outcome: bool,
}

impl<'a> PartResult<'a> {
    /// For a part that the day did not report.
    pub(super) fn failed(plan: &Plan<'a>, step: Step, failure: Failure, time: Duration) -> Self {
        Self::new(plan, step, Err(failure), Times { part: time, ..Times::default() })
    }

    /// `repeats` has the median times of a benchmark.
    pub(super) fn reported(
        plan: &Plan<'a>,
        step: Step,
        first: &Record,
        repeats: Option<&Record>,
    ) -> Self {
        let status = match first.outcome {
            Outcome::Unwritten => Status::Unwritten,
            Outcome::Absent => Status::Absent,
            Outcome::NotFound => Status::NotFound,
            Outcome::Panic(_) => Status::Panic,
            _ => Status::Error,
        };
        let answer = first.outcome.answer().map_err(|why| Failure::new(status, why));
        let repeats = repeats.map(|repeats| Repeats {
            median: Times::of(repeats),
            has_same_outcome: repeats.outcome == first.outcome,
        });
        Self { repeats, ..Self::new(plan, step, answer.map(Into::into), Times::of(first)) }
    }

    fn new(plan: &Plan<'a>, step: Step, answer: Result<AnswerText, Failure>, times: Times) -> Self {
        let (case, part) = (plan.case, step.part);
        Self { case, part, step, answer, stored: None, likely: None, times, repeats: None }
            .with_expected(&plan.answers)
    }

    pub fn with_expected(self, answers: &Answers) -> Self {
        Self { stored: answers.get(self.part), likely: answers.likely(self.part), ..self }
    }

    pub fn status(&self) -> Status {
        match (&self.answer, &self.stored, &self.likely) {
            (Ok(answer), Some(stored), _) if answer == stored => Status::Ok,
            (Ok(_), Some(_), _) => Status::Wrong,
            (Ok(answer), _, Some(likely)) if answer == likely => Status::Likely,
            (Ok(_), _, Some(_)) => Status::DiffersFromLikely,
            (Ok(_), ..) => Status::Unrecorded,
            (Err(failure), Some(_), _) if !failure.status.fails() => Status::Wrong,
            (Err(failure), ..) => failure.status,
        }
    }

    /// Whether it failed where the plan allows that.
    pub fn is_allowed_failure(&self) -> bool {
        self.status().fails() && self.step.need == Need::Optional
    }

    /// Whether the day returned an answer, and the stored one is different. Only then may the
    /// stored answer be the mistake.
    pub fn contradicts_stored(&self) -> bool {
        self.answer.is_ok() && self.status() == Status::Wrong
    }

    /// Such as `2022-12 example part 1`.
    pub fn subject(&self) -> String {
        format!("{} {} part {}", self.case.day, terminal::one_line(&self.case.name), self.part)
    }

    /// A message that names the part and what went wrong, if it failed.
    pub fn failure_message(&self) -> Option<String> {
        let why = match (&self.answer, &self.stored) {
            _ if !self.status().fails() => return None,
            (Err(failure), _) => failure.to_string(),
            (Ok(answer), stored) => terminal::indented(&difference(stored.as_ref()?, answer)),
        };
        Some(format!("{}: {why}", self.subject()))
    }
}

fn difference(AnswerText(expected): &AnswerText, actual: &AnswerText) -> String {
    let (reading, actual) = (actual.canonical(), &actual.0);
    if reading != *actual && !expected.contains('\n') {
        format!("expected {expected:?}, but got a picture of {reading:?}")
    } else if expected.contains('\n') || actual.contains('\n') {
        let framed = |text: &str| format!("|{}|", text.replace('\n', "|\n|"));
        format!("expected\n{}\nbut got\n{}", framed(expected), framed(actual))
    } else {
        format!("expected {expected:?}, but got {actual:?}")
    }
}

impl Failure {
    pub fn new(status: Status, why: impl Into<String>) -> Self {
        Self { status, why: why.into() }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&terminal::indented(&self.why))
    }
}

impl From<anyhow::Error> for Failure {
    fn from(error: anyhow::Error) -> Self {
        Self::new(Status::Error, format!("{error:#}"))
    }
}

impl Status {
    pub fn fails(self) -> bool {
        use Status::{Absent, DiffersFromLikely, Likely, Unrecorded, Unwritten};

        !matches!(self, Self::Ok | Unrecorded | Likely | DiffersFromLikely | Unwritten | Absent)
    }
}

impl Times {
    fn of(record: &Record) -> Self {
        Self { parse: record.parse_time, part: record.time }
    }
}

#[cfg(test)]
mod tests {
    use testing::Folder;

    use super::*;
    use crate::days::{Purpose, Request};

    #[test]
    fn the_status_follows_from_the_outcome_and_the_answers_file() {
        let answer = |text: &str| Outcome::Answer(text.to_owned());
        let [error, panic] = [Outcome::Error, Outcome::Panic].map(|of| move || of(String::new()));
        let (none, stored, likely) = ("", "part1 = 7", "# part1 = 7");
        let both = "part1 = 7\n# part1 = 8";

        #[rustfmt::skip]
        let table = [
            // outcome           answers  status                     fails
            (answer("7"),        stored,  Status::Ok,                false),
            (answer("8"),        stored,  Status::Wrong,             true),
            (answer("8"),        both,    Status::Wrong,             true),
            (answer("7"),        likely,  Status::Likely,            false),
            (answer("8"),        likely,  Status::DiffersFromLikely, false),
            (answer("7"),        none,    Status::Unrecorded,        false),
            (Outcome::Unwritten, stored,  Status::Wrong,             true),
            (Outcome::Unwritten, likely,  Status::Unwritten,         false),
            (Outcome::Unwritten, none,    Status::Unwritten,         false),
            (Outcome::Absent,    stored,  Status::Wrong,             true),
            (Outcome::Absent,    none,    Status::Absent,            false),
            (Outcome::NotFound,  stored,  Status::NotFound,          true),
            (Outcome::NotFound,  none,    Status::NotFound,          true),
            (error(),            stored,  Status::Error,             true),
            (error(),            likely,  Status::Error,             true),
            (panic(),            stored,  Status::Panic,             true),
            (panic(),            none,    Status::Panic,             true),
        ];
        for (row, (outcome, answers, status, fails)) in (1..).zip(table) {
            let folder = Folder::default();
            let case = Case::for_test(&folder, "example", answers);
            let plan = Plan::new(&case, &[], &Request::new(Purpose::Run, None)).unwrap();
            let time = Duration::ZERO;
            let record = Record { part: Part::One, outcome, parse_time: time, time };
            let actual = PartResult::reported(&plan, plan.steps[0], &record, None).status();
            assert_eq!((actual, actual.fails()), (status, fails), "row {row}");
        }
    }
}
