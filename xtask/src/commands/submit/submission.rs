//! The answer to send: getting it, holding back one that would only cost a wait, and storing it.

use std::io::{self, IsTerminal};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use common::support::output;
use common::{Day, Part, letters};
use itertools::Itertools;

use crate::commands::options::Timeout;
use crate::days::{Mode, Runner, Status};
use crate::inputs::answers::{AnswerText, Answers};
use crate::inputs::case::{self, Case};
use crate::site::clock;
use crate::site::guesses::Guesses;
use crate::terminal::{indented, one_line};
use crate::workspace::{Lock, Workspace};

const MAX_ANSWER_BYTES: usize = 1000;

/// With `--answer` the part runs only to see if it draws that answer, which is not worth a wait.
const GIVEN_ANSWER_TIMEOUT: Duration = Duration::from_secs(2);

pub struct Submission {
    pub answer: AnswerText,
    own: Case,
    part: Part,
    /// What the day prints, which with `--answer` may be a picture or nothing.
    printed: Option<AnswerText>,
    /// The other inputs that the part fails on.
    failing: Vec<Case>,
    /// The examples whose likely answer it does not give.
    doubted: Vec<Case>,
}

/// How the user wants the answer got.
#[derive(clap::Args)]
pub struct Options {
    /// Send this in place of what the day prints
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    answer: Option<String>,
    /// Send even if an example fails, or the answer looks like a mistake
    #[arg(long)]
    pub force: bool,
    #[command(flatten)]
    pub timeout: Timeout,
}

impl Submission {
    pub fn prepare(workspace: &Workspace, day: Day, part: Part, args: &Options) -> Result<Self> {
        let own = Case::own(workspace, day);
        ensure!(own.input.exists(), "there is no {}; `cargo xtask fetch {day}` gets it", own.input);
        let answers = unanswered(&own, part)?;

        let mut runner =
            Runner::build(workspace, [day], Mode::Quiet { timeout: args.timeout.given })?;
        let mut others = case::of_day(workspace, day)?;
        others.retain(|case| !case.is_own());
        if let Some(failure) = runner.build_failure(day) {
            ensure!(args.answer.is_some(), "{day} cannot run: {failure}");
            output::note(format_args!(
                "note: no example was tried, as {day} cannot run: {failure}"
            ));
            others.clear();
        }
        let (failing, doubted) = try_on(others, &runner, part, args.force)?;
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
        Ok(Self { own, part, answer: answer.into(), printed, failing, doubted })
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
        ensure!(
            force || !is_debug_print(&answer.0),
            "{answer} looks like a debug print, and not the value in it; --force sends it all the same"
        );
        guesses.ensure_not_known_wrong(*part, answer)?;
        guesses.ensure_wait_is_over(clock::now())?;

        // A guess from the page must not stop a script.
        if !force
            && !self.doubted.is_empty()
            && io::stdin().is_terminal()
            && io::stderr().is_terminal()
        {
            output::note(format_args!("Send {answer} all the same? Type y to send."));
            let reply = io::stdin().lines().next().transpose()?.unwrap_or_default();
            ensure!(reply.trim().eq_ignore_ascii_case("y"), "you did not answer y");
        }
        Ok(())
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
        for example in &self.doubted {
            Answers::update(example, lock, |answers| {
                answers.likely(*part).map(|it| answers.withdraw(*part, &it))
            })?;
            output::note(format_args!("note: removed the likely answer from {}", example.answers));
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

/// Whether only `{:?}` prints so, as for an option, a list, a struct or a string.
fn is_debug_print(answer: &str) -> bool {
    answer == "None" || answer.ends_with([')', ']', '}', '"', '\''])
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

/// Gives the `cases` whose stored answer the part does not give, which only `force` lets pass, and
/// those whose likely answer it does not give.
fn try_on(
    cases: Vec<Case>,
    runner: &Runner,
    part: Part,
    force: bool,
) -> Result<(Vec<Case>, Vec<Case>)> {
    let (mut failing, mut doubted) = (Vec::new(), Vec::new());
    for case in cases {
        let complaint = match Answers::read(&case) {
            Ok(answers) if !answers.mentions(part) => continue,
            Ok(answers) => {
                let result = runner.solve(&case, &answers, &[part]).remove(0);
                if let Some(likely) =
                    result.likely.as_ref().filter(|_| result.status() != Status::Likely)
                {
                    let gives = result
                        .answer
                        .as_ref()
                        .map_or_else(|why| format!("no answer ({why})"), |it| it.to_string());
                    output::note(format_args!(
                        "note: {} gives {gives}, but the page's likely answer is {likely}",
                        result.subject()
                    ));
                    doubted.push(case);
                    continue;
                }
                result.complaint()
            }
            Err(error) => Some(format!("{error:#}")),
        };
        let Some(complaint) = complaint else { continue };
        ensure!(
            force,
            "{complaint}\n{}; or add --force, to send all the same",
            case.way_past(part)
        );
        output::note(format_args!("note: {complaint}"));
        failing.push(case);
    }
    Ok((failing, doubted))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_debug_print_is_taken_for_one() {
        for print in ["Some(8)", "Ok(8)", "None", "[1, 2]", "(1, 2)", "P { x: 1 }", "\"ab\"", "'a'"]
        {
            assert!(is_debug_print(print), "{print}");
        }
        for other in ["8", "1,2", "2=-0", "Some", "NONE"] {
            assert!(!is_debug_print(other), "{other}");
        }
    }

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
