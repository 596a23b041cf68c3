//! Gets the answer to send, and holds back one that would only cost a wait.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use common::support::output;
use common::{Day, Part};

use crate::commands::options::Timeout;
use crate::days::{Mode, PartResult, Runner};
use crate::inputs::answers::{AnswerText, Answers};
use crate::inputs::case::{self, Case};
use crate::site::clock;
use crate::site::guesses::Guesses;
use crate::terminal::{indented, one_line};
use crate::workspace::Workspace;

const MAX_ANSWER_BYTES: usize = 1000;

/// With `--answer` the part runs only to see if it draws that answer, which is not worth a wait.
const GIVEN_ANSWER_TIMEOUT: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
pub struct Args {
    /// Such as 2023-07
    pub day: Day,
    pub part: Part,
    /// Send this in place of what the day prints
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    answer: Option<String>,
    /// Send even if an example fails, or the answer looks like a mistake
    #[arg(long)]
    pub force: bool,
    #[command(flatten)]
    pub timeout: Timeout,
}

pub struct Submission<'a> {
    pub workspace: &'a Workspace,
    pub case: Case,
    pub part: Part,
    pub answer: String,
    /// What the day prints, which with `--answer` may be a picture or nothing.
    pub printed: Option<AnswerText>,
    /// The other inputs that the part fails on.
    pub failing: Vec<Case>,
}

impl<'a> Submission<'a> {
    pub fn prepare(workspace: &'a Workspace, args: &Args) -> Result<Self> {
        let Args { day, part, .. } = *args;
        clock::ensure_open(day)?;
        let case = Case::own(workspace, day);
        let shown = &case.input;
        ensure!(case.input.exists(), "there is no {shown}; `cargo xtask fetch {day}` gets it");
        let answers = unanswered(&case, part)?;

        let mut runner =
            Runner::build(workspace, [day], Mode::Quiet { timeout: args.timeout.given })?;
        if let Some(failure) = runner.build_failure(day) {
            bail!("{day} cannot run: {failure}");
        }
        let failing = check_other_inputs(&runner, &case, part, args.force)?;
        if args.answer.is_some() {
            runner.mode = Mode::Quiet { timeout: Some(GIVEN_ANSWER_TIMEOUT) };
        }
        let printed =
            runner.solve(&case, &answers, &[part]).pop().context("the part did not run")?.answer;
        let text = match (&args.answer, &printed) {
            (Some(given), _) => given.clone(),
            (None, Ok(printed)) => printed.canonical(),
            (None, Err(failure)) => bail!("part {part} has no answer: {failure}"),
        };
        let answer = text.trim();
        ensure!(
            !answer.contains(['\n', '\r']),
            "the answer spans several lines, and is not known letters; send what it reads as with --answer TEXT\n    {}",
            indented(&text)
        );
        ensure!(!answer.is_empty(), "the answer is empty");
        ensure!(!answer.contains(char::is_control), "the answer has control characters");
        ensure!(answer.len() <= MAX_ANSWER_BYTES, "the answer is over the limit of 1,000 bytes");
        let printed = printed.ok();
        Ok(Self { workspace, case, part, answer: answer.to_owned(), printed, failing })
    }

    /// Refuses an answer whose fate is known, or easy to guess.
    pub fn check(&self, force: bool) -> Result<Guesses> {
        let answers = unanswered(&self.case, self.part)?;
        let part1 = answers.get(Part::One);
        ensure!(
            force || part1.is_none_or(|part1| part1 != self.answer.as_str().into()),
            "{} is the answer to part 1; --force sends it for part 2 all the same",
            one_line(&self.answer)
        );
        ensure!(
            force || !is_float(&self.answer),
            "{} is not a whole number, as the puzzles' numbers are; --force sends it all the same",
            one_line(&self.answer)
        );
        let guesses = Guesses::read(self.workspace, self.case.day)?;
        guesses.check_answer(self.part, &self.answer, clock::now())?;
        Ok(guesses)
    }
}

/// Whether only a float is printed so. `12e4` is not, since it may be a password in hex.
fn is_float(answer: &str) -> bool {
    matches!(answer, "NaN" | "inf" | "-inf" | "-0")
        || answer.parse::<f64>().is_ok() && (answer.contains('.') || answer.contains("e-"))
}

fn unanswered(case: &Case, part: Part) -> Result<Answers> {
    let answers = Answers::read(case)?;
    if let Some(stored) = answers.get(part) {
        let shown = &case.answers;
        bail!("part {part} is already stored as {stored}; remove it from {shown} to submit");
    }
    Ok(answers)
}

/// Gives the inputs whose stored answer the part does not give, which only `force` lets pass.
fn check_other_inputs(runner: &Runner, own: &Case, part: Part, force: bool) -> Result<Vec<Case>> {
    let workspace = runner.workspace;
    let mut failing = Vec::new();
    for other in
        case::of_day(workspace, own.day)?.into_iter().filter(|case| *case.input != *own.input)
    {
        let complaint = match Answers::read(&other) {
            Ok(answers) if answers.get(part).is_none() => None,
            Ok(answers) => {
                runner.solve(&other, &answers, &[part]).iter().find_map(PartResult::complaint)
            }
            Err(error) => Some(format!("{error:#}")),
        };
        let Some(complaint) = complaint else { continue };
        let way_past = other.way_past(part);
        ensure!(force, "{complaint}\n{way_past}; or add --force, to send all the same");
        output::note(format_args!("note: {complaint}"));
        failing.push(other);
    }
    Ok(failing)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_float_is_taken_for_one() {
        for float in ["NaN", "inf", "-inf", "-0", "6.999999999", "-7.0", "1e-7", "1.5e21"] {
            assert!(is_float(float), "{float}");
        }
        for other in ["7", "-7", "007", "1,2,3", "2=-0", "1.2.3", "12e4", "infinity", "a.b"] {
            assert!(!is_float(other), "{other}");
        }
    }
}
