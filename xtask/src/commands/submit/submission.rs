//! The answer to send: getting it, holding back one that would only cost a wait, and storing it.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use common::support::output;
use common::{Day, Part, letters};
use itertools::Itertools;

use crate::commands::options::Timeout;
use crate::days::{Mode, PartResult, Runner};
use crate::inputs::answers::{AnswerText, Answers};
use crate::inputs::case::{self, Case};
use crate::site::clock;
use crate::site::guesses::Guesses;
use crate::terminal::{indented, one_line};
use crate::workspace::{Lock, Workspace};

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

pub struct Submission {
    pub answer: AnswerText,
    own: Case,
    part: Part,
    /// What the day prints, which with `--answer` may be a picture or nothing.
    printed: Option<AnswerText>,
    /// The other inputs that the part fails on.
    failing: Vec<Case>,
}

impl Submission {
    pub fn prepare(workspace: &Workspace, args: &Args) -> Result<Self> {
        let Args { day, part, .. } = *args;
        let own = Case::own(workspace, day);
        ensure!(own.input.exists(), "there is no {}; `cargo xtask fetch {day}` gets it", own.input);
        let answers = unanswered(&own, part)?;

        let mut runner =
            Runner::build(workspace, [day], Mode::Quiet { timeout: args.timeout.given })?;
        let failing = match runner.build_failure(day) {
            None => failing_inputs(&runner, &own, part, args.force)?,
            Some(failure) => {
                ensure!(args.answer.is_some(), "{day} cannot run: {failure}");
                output::note(format_args!(
                    "note: no example was tried, as {day} cannot run: {failure}"
                ));
                Vec::new()
            }
        };
        if args.answer.is_some() {
            runner.mode = Mode::Quiet { timeout: Some(GIVEN_ANSWER_TIMEOUT) };
        }
        let printed =
            runner.solve(&own, &answers, &[part]).pop().context("the part did not run")?.answer;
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
        Ok(Self { own, part, answer: answer.into(), printed, failing })
    }

    /// Refuses an answer whose fate is known, or easy to guess.
    pub fn ensure_worth_sending(&self, guesses: &Guesses, force: bool) -> Result<()> {
        let Self { answer, part, .. } = self;
        let part1 = unanswered(&self.own, *part)?.get(Part::One);
        ensure!(
            force || part1.as_ref() != Some(answer),
            "{answer} is the answer to part 1; --force sends it for part 2 all the same"
        );
        ensure!(
            force || !is_float(&answer.0),
            "{answer} is not a whole number, as the puzzles' numbers are; --force sends it all the same"
        );
        guesses.ensure_not_known_wrong(*part, answer)?;
        guesses.ensure_wait_is_over(clock::now())
    }

    /// Stores what lets `verify` pass. That is the answer, which is right, unless the day prints it
    /// with spaces around, or as a picture that cannot be read.
    pub fn store(&self, lock: &Lock) -> Result<()> {
        let Self { answer, own, part, .. } = self;
        let is_sent = |text: &AnswerText| text.0.trim() == answer.0;
        let is_unread =
            |AnswerText(text): &AnswerText| is_picture(text) && letters::read(text).is_err();
        let stored =
            self.printed.as_ref().filter(|it| is_sent(it) || is_unread(it)).unwrap_or(answer);
        let updated = Answers::update(own, lock, |answers| {
            answers.set(*part, stored);
            if !is_sent(stored) {
                answers.annotate(*part, &format!("reads as {}", answer.0));
            }
        });
        updated.with_context(|| format!("{answer} is right, but is not stored"))?;
        output::print(format_args!("{answer} is the right answer. Stored in {}", own.answers))?;

        if self.printed.as_ref() != Some(stored) {
            output::note("note: `verify` will fail this part until the day gives that answer");
            return Ok(());
        }
        for other in &self.failing {
            output::note(format_args!(
                "note: the day is right on your input, so the stored answer of {} is suspect; {}",
                one_line(&other.name),
                other.way_past(*part)
            ));
        }
        Ok(())
    }
}

/// Whether `text` is rows of a few kinds of mark. Digits and letters can be ink, but a few short
/// lines of them are likelier to be left over from debugging.
fn is_picture(text: &str) -> bool {
    let rows = text.trim().lines().collect_vec();
    let marks = text.chars().filter(|c| !c.is_whitespace()).unique().collect_vec();
    let is_large = rows.len() >= 5 && rows.iter().any(|row| row.len() >= 5);
    rows.len() > 1 && marks.len() <= 3 && (is_large || !marks.iter().any(|c| c.is_alphanumeric()))
}

/// Whether only a float is printed so. `12e4` is not, since it may be a password in hex.
fn is_float(answer: &str) -> bool {
    matches!(answer, "NaN" | "inf" | "-inf" | "-0")
        || answer.parse::<f64>().is_ok() && (answer.contains('.') || answer.contains("e-"))
}

fn unanswered(case: &Case, part: Part) -> Result<Answers> {
    let answers = Answers::read(case)?;
    if let Some(stored) = answers.get(part) {
        bail!(
            "part {part} is already stored as {stored}; remove it from {} to submit",
            case.answers
        );
    }
    Ok(answers)
}

/// Gives the inputs whose stored answer the part does not give, which only `force` lets pass.
fn failing_inputs(runner: &Runner, own: &Case, part: Part, force: bool) -> Result<Vec<Case>> {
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

    #[test]
    fn debugging_lines_are_no_picture() {
        for picture in ["#.\n.#", "\n█ █\n █\n", &"01101\n".repeat(6)] {
            assert!(is_picture(picture), "{picture}");
        }
        for text in ["#.#", "8\n8", "step 1\n8", &"1\n".repeat(9), &"x = 12\n".repeat(6)] {
            assert!(!is_picture(text), "{text}");
        }
    }
}
