//! Decides what a command runs on an input: which parts, with which arguments, and for how long.

use std::time::Duration;

use anyhow::Result;
use harness::Part;

use super::args;
use crate::inputs::answers::{self, Answers};
use crate::inputs::case::Case;

pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);

/// For a part whose answer is not worth a long wait.
const SHORT_TIMEOUT: Duration = Duration::from_secs(2);

/// Why a day is being run.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Verify,
    Run,
    Record { force: bool },
    Bench,
    Submit { has_answer: bool },
}

/// What the user asked for.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub purpose: Purpose,
    /// `None` for both.
    pub part: Option<Part>,
    /// Whether the user picked the input with `--input`.
    pub names_input: bool,
    /// The words after `--`.
    pub extra_args: &'a [String],
    /// From `--timeout`.
    pub timeout: Option<Duration>,
}

impl Request<'_> {
    pub fn new(purpose: Purpose, timeout: Option<Duration>) -> Self {
        Self { purpose, part: None, names_input: false, extra_args: &[], timeout }
    }
}

pub struct Plan<'a> {
    pub case: &'a Case,
    pub answers: Answers,
    /// The day's own options.
    pub args: Vec<String>,
    pub steps: [Step; 2],
}

/// The plan for one part.
#[derive(Clone, Copy)]
pub struct Step {
    pub part: Part,
    pub need: Need,
    pub timeout: Option<Duration>,
    /// Whether the input is an example that has only the other part's answer.
    pub is_for_other_part: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Need {
    /// A failure fails the command.
    Required,
    /// It runs, but may fail, since the example stores no answer for it.
    Optional,
    Skipped,
}

impl<'a> Plan<'a> {
    /// `day_cases` are all the inputs of the day that `case` belongs to.
    pub fn new(case: &'a Case, day_cases: &[Case], request: &Request) -> Result<Self> {
        let answers = Answers::read(case)?;
        let steps = Part::BOTH.map(|part| step(case, &answers, part, day_cases, request));
        Ok(Self { case, args: args::merge(&answers.args, request.extra_args), answers, steps })
    }

    pub fn steps_to_run(&self) -> Vec<Step> {
        self.steps.into_iter().filter(|step| step.need != Need::Skipped).collect()
    }
}

fn step(case: &Case, answers: &Answers, part: Part, day_cases: &[Case], request: &Request) -> Step {
    let is_stored = answers.get(part).is_some();
    let is_selected = request.part.is_none_or(|selected| selected == part);
    // Naming both the input and the part overrides any guess about what an example is for.
    let is_exact = request.names_input && request.part.is_some();
    let is_for_other_part = case.is_example()
        && !answers.has_stored_or_likely(part)
        && Part::BOTH.into_iter().any(|other| answers.has_stored_or_likely(other));
    let has_better_example = is_for_other_part
        && !is_exact
        && day_cases.iter().any(|other| answers::is_example_for(other, part));

    let runs = match request.purpose {
        Purpose::Verify => is_stored,
        Purpose::Bench => true,
        Purpose::Run => is_selected && !has_better_example,
        // New options are stored for both parts, so they must not break either answer.
        Purpose::Record { .. } if is_stored && !request.extra_args.is_empty() => true,
        Purpose::Record { force } => is_selected && (force || !has_better_example),
        Purpose::Submit { .. } => {
            is_selected && (case.is_own() || answers.has_stored_or_likely(part))
        }
    };
    let need = if !runs {
        Need::Skipped
    } else if case.is_example() && !is_stored && request.purpose != Purpose::Bench {
        Need::Optional
    } else {
        Need::Required
    };
    let timeout = match request.purpose {
        // The user is watching, and can press Ctrl-C.
        Purpose::Run => (is_for_other_part && !is_exact).then_some(SHORT_TIMEOUT),
        // The part runs only to see whether it draws the answer that the user gave.
        Purpose::Submit { has_answer: true } if case.is_own() => Some(SHORT_TIMEOUT),
        _ => Some(request.timeout.or(answers.timeout).unwrap_or(DEFAULT_TIMEOUT)),
    };
    Step { part, need, timeout, is_for_other_part }
}

#[cfg(test)]
mod tests {
    use testing::Folder;

    use super::*;

    /// Part 2's step for the input `name`, whose answers file is `answers`. The day's other example
    /// has the answers file `other`.
    fn part_2(request: Request, name: &str, answers: &str, other: &str) -> (Need, Option<u64>) {
        let folder = Folder::default();
        let cases =
            [Case::for_test(&folder, name, answers), Case::for_test(&folder, "example2", other)];
        let [_, step] = Plan::new(&cases[0], &cases, &request).unwrap().steps;
        let timeout = step.timeout.filter(|_| step.need != Need::Skipped);
        (step.need, timeout.map(|timeout| timeout.as_secs()))
    }

    #[test]
    fn each_command_decides_whether_a_part_runs_and_for_how_long() {
        use Need::{Optional, Required, Skipped};

        let plain = |purpose| Request::new(purpose, None);
        let (verify, run, bench) =
            (plain(Purpose::Verify), plain(Purpose::Run), plain(Purpose::Bench));
        let [record, record_force] = [false, true].map(|force| plain(Purpose::Record { force }));
        let [submit, submit_given] =
            [false, true].map(|has_answer| plain(Purpose::Submit { has_answer }));
        let verify_5s = Request { timeout: Some(Duration::from_secs(5)), ..verify };
        let run_part_1 = Request { part: Some(Part::One), ..run };
        let run_exactly = Request { part: Some(Part::Two), names_input: true, ..run };
        let record_part_1 = Request { part: Some(Part::One), ..record };
        let record_args = Request { extra_args: &["--size=7".to_owned()], ..record_part_1 };
        let (none, one, two, likely) = ("", "part1 = 1", "part2 = 2", "# part2 = 2");
        let slow = "part2 = 2\ntimeout = 90";

        #[rustfmt::skip]
        let table = [
            // request      input      its      the other  part 2's  its limit
            //                         answers  example's  need      in seconds
            (verify,        "input",   two,     none,      Required, Some(30)),
            (verify,        "input",   slow,    none,      Required, Some(90)),
            (verify_5s,     "input",   slow,    none,      Required, Some(5)),
            (verify,        "input",   one,     none,      Skipped,  None),
            (verify,        "example", likely,  none,      Skipped,  None),
            (bench,         "example", one,     two,       Required, Some(30)),
            (run,           "input",   one,     two,       Required, None),
            (run_part_1,    "input",   two,     none,      Skipped,  None),
            (run,           "example", slow,    none,      Required, None),
            (run,           "example", likely,  two,       Optional, None),
            (run,           "example", none,    two,       Optional, None),
            (run,           "example", one,     none,      Optional, Some(2)),
            (run,           "example", one,     likely,    Skipped,  None),
            (run_exactly,   "example", one,     two,       Optional, None),
            (record,        "input",   none,    none,      Required, Some(30)),
            (record,        "example", one,     none,      Optional, Some(30)),
            (record,        "example", one,     two,       Skipped,  None),
            (record_force,  "example", one,     two,       Optional, Some(30)),
            (record_part_1, "example", two,     none,      Skipped,  None),
            (record_args,   "example", two,     none,      Required, Some(30)),
            (record_args,   "example", none,    none,      Skipped,  None),
            (submit,        "input",   none,    none,      Required, Some(30)),
            (submit_given,  "input",   none,    none,      Required, Some(2)),
            (submit_given,  "example", two,     none,      Required, Some(30)),
            (submit,        "example", likely,  none,      Optional, Some(30)),
            (submit,        "example", one,     none,      Skipped,  None),
        ];
        for (row, (request, name, answers, other, need, timeout)) in (1..).zip(table) {
            assert_eq!(part_2(request, name, answers, other), (need, timeout), "row {row}");
        }
    }
}
