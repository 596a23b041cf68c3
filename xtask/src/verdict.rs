//! Decides whether a stored answer still holds.

use std::fmt;
use std::time::Duration;

use common::{Day, Part};

use crate::answers::Answers;
use crate::case::Case;
use crate::runner::{Run, Runner};
use crate::table;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Ok,
    Wrong,
    Error,
    Panic,
    Timeout,
    BuildFailed,
    MissingInput,
    Unrecorded,
}

impl Status {
    pub fn fails(self) -> bool {
        !matches!(self, Self::Ok | Self::Unrecorded)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Wrong => "wrong",
            Self::Error => "error",
            Self::Panic => "panic",
            Self::Timeout => "timeout",
            Self::BuildFailed => "build-failed",
            Self::MissingInput => "missing-input",
            Self::Unrecorded => "unrecorded",
        }
    }
}

/// Why there is no answer, or not the right one.
#[derive(Clone, Debug)]
pub struct Failure {
    pub status: Status,
    pub why: String,
}

impl Failure {
    pub fn new(status: Status, why: impl Into<String>) -> Self {
        Self { status, why: why.into() }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&table::harmless(&self.why))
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
    pub fn unrun(runner: &Runner, day: Day, case: Option<&Case>) -> Self {
        let has_crate = runner.workspace.days.contains_key(&day);
        Self {
            day,
            input: case.map(|case| case.name.clone()),
            part: None,
            expected: None,
            actual: None,
            time: None,
            failure: runner.binary(day).err().filter(|_| has_crate),
        }
    }

    pub fn of(case: &Case, expected: Option<String>, run: &Run) -> Self {
        let answer = run.answer();
        let failure = match (&answer, &expected) {
            (Err(failure), _) => Some(failure.clone()),
            (Ok(actual), Some(expected)) if actual != expected => {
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
        let input = self.input.as_ref().map(|name| format!(" {}", table::cell(name)));
        let part = self.part.map(|part| format!(" part {part}"));
        format!("{}{}{}", self.day, input.unwrap_or_default(), part.unwrap_or_default())
    }
}

/// Checks those of `parts` that have a stored answer. Gives at least one verdict.
pub fn check(runner: &Runner, case: &Case, parts: &[Part]) -> Vec<Verdict> {
    let unrun = Verdict::unrun(runner, case.day, Some(case));
    let answers = match Answers::read(runner.workspace, case) {
        Ok(answers) => answers,
        Err(error) => {
            let failure = Some(Failure::new(Status::Error, format!("{error:#}")));
            return vec![Verdict { failure, ..unrun }];
        }
    };
    let mut stored = answers.parts();
    stored.retain(|part| parts.contains(part));
    if stored.is_empty() {
        return vec![unrun];
    }
    let runs = runner.run(case, &answers.args, &stored);
    runs.iter().map(|run| Verdict::of(case, answers.get(run.part), run)).collect()
}

fn difference(expected: &str, actual: &str) -> String {
    if expected.contains('\n') || actual.contains('\n') {
        let framed = |text: &str| format!("|{}|", text.replace('\n', "|\n|"));
        format!("expected\n{}\nbut got\n{}", framed(expected), framed(actual))
    } else {
        format!("expected {expected:?}, but got {actual:?}")
    }
}
