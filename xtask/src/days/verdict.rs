//! Judges what a part gives against its stored or likely answer.

use std::time::Duration;

use common::{Day, Part, letters};

use crate::days::{Failure, Run, Runner, Status};
use crate::inputs::answers::Answers;
use crate::inputs::case::Case;
use crate::terminal;

/// What came of a part on one input.
#[derive(Clone, Copy, PartialEq)]
pub enum Finding {
    /// It gave the stored answer.
    Right,
    /// It gave another.
    Wrong,
    /// It gave an example's likely answer.
    Likely,
    /// It gave another, which proves nothing.
    Unlikely,
    /// It gave another than expected, with options that may explain that.
    OtherOptions,
    /// It gave an answer, and there is none to hold it to.
    Unchecked,
    /// It is unwritten or absent, and no answer is stored.
    Unwritten,
    /// It failed on an example that may not be meant for it.
    Excused,
    /// It gave no answer where it should.
    Failed,
}

impl Finding {
    pub fn of(case: &Case, answers: &Answers, run: &Run) -> Self {
        let likely = answers.likely(run.part);
        match (run.answer(), answers.get(run.part), likely) {
            (Ok(answer), Some(stored), _) if are_same(&stored, answer) => Self::Right,
            (Ok(_), Some(_), _) => Self::Wrong,
            (Ok(answer), None, Some(likely)) if are_same(&likely, answer) => Self::Likely,
            (Ok(_), None, Some(_)) => Self::Unlikely,
            (Ok(_), None, None) => Self::Unchecked,
            (Err(_), None, _) if run.is_unwritten_or_absent() => Self::Unwritten,
            (Err(_), None, _) if case.is_example() => Self::Excused,
            (Err(_), ..) => Self::Failed,
        }
    }

    pub fn fails(self) -> bool {
        matches!(self, Self::Wrong | Self::Failed)
    }

    pub fn has_answer(self) -> bool {
        !matches!(self, Self::Unwritten | Self::Excused | Self::Failed)
    }
}

/// A row of `verify`: about a part, or else a whole input, or else a whole day.
pub struct Verdict {
    pub day: Day,
    pub input: Option<String>,
    pub part: Option<Part>,
    pub expected: Option<String>,
    pub actual: Option<String>,
    pub time: Option<Duration>,
    pub failure: Option<Failure>,
}

impl Verdict {
    pub fn status(&self) -> Status {
        match (&self.failure, &self.expected) {
            (Some(failure), _) => failure.status,
            (None, Some(_)) => Status::Ok,
            (None, None) => Status::Unrecorded,
        }
    }

    /// With nothing to run, all that can fail is a crate's build.
    pub fn of_build(runner: &Runner, day: Day, case: Option<&Case>) -> Self {
        let has_crate = runner.workspace.days.contains_key(&day);
        Self {
            day,
            input: case.map(|case| case.name.clone()),
            part: None,
            expected: None,
            actual: None,
            time: None,
            failure: runner.build_failure(day).filter(|_| has_crate),
        }
    }

    pub fn of(case: &Case, answers: &Answers, run: &Run) -> Self {
        let (answer, expected) = (run.answer(), answers.get(run.part));
        let failure = match (&answer, &expected) {
            (Err(failure), _) => Some(failure.clone()),
            (Ok(actual), Some(expected)) if Finding::of(case, answers, run).fails() => {
                Some(Failure::new(Status::Wrong, difference(expected, actual)))
            }
            _ => None,
        };
        Self {
            day: case.day,
            input: Some(case.name.clone()),
            part: Some(run.part),
            expected,
            actual: answer.ok().map(str::to_owned),
            time: Some(run.parse_time + run.time).filter(|time| !time.is_zero()),
            failure,
        }
    }

    /// The subject and what went wrong with it, if anything did.
    pub fn complaint(&self) -> Option<String> {
        self.failure.as_ref().map(|failure| format!("{}: {failure}", self.subject()))
    }

    /// Such as `2022-12 example part 1`.
    pub fn subject(&self) -> String {
        let input = self.input.as_ref().map(|name| format!(" {}", terminal::one_line(name)));
        let part = self.part.map(|part| format!(" part {part}"));
        format!("{}{}{}", self.day, input.unwrap_or_default(), part.unwrap_or_default())
    }
}

/// Checks those of `parts` that have a stored answer. Gives at least one verdict.
pub fn check(runner: &Runner, case: &Case, parts: &[Part]) -> Vec<Verdict> {
    let not_run = Verdict::of_build(runner, case.day, Some(case));
    let answers = match Answers::read(case) {
        Ok(answers) => answers,
        Err(error) => return vec![Verdict { failure: Some(error.into()), ..not_run }],
    };
    let mut stored = answers.parts();
    stored.retain(|part| parts.contains(part));
    if stored.is_empty() {
        return vec![not_run];
    }
    let runs = runner.run(case, &answers, &stored);
    runs.iter().map(|run| Verdict::of(case, &answers, run)).collect()
}

/// What to do about a stored answer that stops the user, and may itself be the mistake.
pub fn way_past(case: &Case, part: Part) -> String {
    let file = &case.answers;
    format!("if the stored answer is what is wrong, correct or delete `part{part}` in {file}")
}

/// Letters are the same answer as a picture of them.
pub fn are_same(a: &str, b: &str) -> bool {
    let reads_as = |picture, text| letters::read(picture).is_ok_and(|reading| reading == text);
    a == b || reads_as(a, b) || reads_as(b, a)
}

/// An answer on one line: its reading, if it is a picture of letters.
pub fn shown(answer: &str) -> String {
    letters::read(answer).unwrap_or_else(|_| terminal::one_line(answer))
}

fn difference(expected: &str, actual: &str) -> String {
    if let (false, Ok(reading)) = (expected.contains('\n'), letters::read(actual)) {
        format!("expected {expected:?}, but got a picture of {reading:?}")
    } else if expected.contains('\n') || actual.contains('\n') {
        let framed = |text: &str| format!("|{}|", text.replace('\n', "|\n|"));
        format!("expected\n{}\nbut got\n{}", framed(expected), framed(actual))
    } else {
        format!("expected {expected:?}, but got {actual:?}")
    }
}
