//! Computes the answer to send, checks it for obvious mistakes, and stores it once it is accepted.

use std::io::{self, IsTerminal};

use anyhow::{Context, Result, bail, ensure};
use harness::{Day, Part, input, letters, output};
use itertools::Itertools;

use crate::commands::options::Timeout;
use crate::days::{Mode, Need, Plan, Purpose, Request, Runner, Status};
use crate::inputs::answers::{AnswerText, Answers};
use crate::inputs::case::{self, Case};
use crate::site::guesses::Guesses;
use crate::terminal::indented;
use crate::workspace::{Lock, Workspace};

const MAX_ANSWER_BYTES: usize = 1000;

pub struct Submission {
    pub answer: AnswerText,
    own: Case,
    part: Part,
    /// The day's own answer. With `--answer`, this may be a picture or missing.
    printed: Option<AnswerText>,
    mismatches: Vec<Mismatch>,
}

/// Another input, on which the day does not return the stored or likely answer.
struct Mismatch {
    case: Case,
    /// `None` if the expected answer is a stored one.
    likely: Option<AnswerText>,
    has_answer: bool,
}

/// The options of `submit`.
#[derive(clap::Args)]
pub struct Options {
    /// Send this text instead of the day's answer
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    answer: Option<String>,
    /// Send even if an example fails, or the answer looks like a mistake
    #[arg(long)]
    pub force: bool,
    /// Count down the site's wait after a wrong answer, and then send
    #[arg(long)]
    pub wait: bool,
    #[command(flatten)]
    pub timeout: Timeout,
}

impl Options {
    fn request(&self, part: Part) -> Request<'_> {
        let purpose = Purpose::Submit { has_answer: self.answer.is_some() };
        Request { part: Some(part), ..Request::new(purpose, self.timeout.given) }
    }
}

impl Submission {
    pub fn prepare(workspace: &Workspace, day: Day, part: Part, args: &Options) -> Result<Self> {
        let cases = &case::of_day(workspace, day)?;
        let own = Case::own(workspace, day);
        ensure!(
            own.input.exists(),
            "there is no {}; run `cargo xtask fetch {day}` to download it",
            own.input
        );
        read_if_unanswered(&own, part)?;
        if !args.force && args.answer.is_none() {
            ensure_not_an_example(&own, cases)?;
        }

        let runner = Runner::build(workspace, [day], Mode::Quiet)?;
        let build_time = runner.build_time(day);
        let request = args.request(part);
        let mut mismatches = Vec::new();
        if let Some(failure) = runner.build_failure(day) {
            ensure!(args.answer.is_some(), "{day} cannot run: {failure}");
            output::note("note: no example was tried, since the day cannot run");
        } else {
            for case in cases.iter().filter(|case| !case.is_own()) {
                let plan = Plan::new(case, cases, &request);
                match plan.and_then(|plan| check_other_input(&runner, &plan, args.force)) {
                    Err(error) if args.force => output::note(format_args!("note: {error:#}")),
                    result => mismatches.extend(result?),
                }
            }
        }
        let (answer, printed) = compute(&runner, &own, cases, part, args)?;
        ensure!(
            runner.build_time(day) == build_time,
            "{day} was built again while `submit` ran it; run `submit` again"
        );
        Ok(Self { answer, own, part, printed, mismatches })
    }

    /// Refuses an answer that is known to be wrong, or looks like a mistake.
    pub fn ensure_worth_sending(&self, guesses: &Guesses, force: bool) -> Result<()> {
        let Self { answer, part, .. } = self;
        let is_input = input::read_file(&self.own.input).is_ok_and(|text| text.trim() == answer.0);
        let problem = match read_if_unanswered(&self.own, *part)?.get(Part::One) {
            _ if force => None,
            Some(part1) if part1 == *answer => Some("is the answer to part 1"),
            _ if answer.0 == "0" => Some("looks like a placeholder"),
            _ if is_input => Some("is your whole input"),
            _ if is_float(&answer.0) => Some("is not a whole number"),
            _ => is_debug_print(&answer.0).then_some("looks like a debug print of the value"),
        };
        if let Some(problem) = problem {
            bail!("{answer} {problem}; use --force to send it anyway");
        }
        guesses.ensure_not_known_wrong(*part, answer)
    }

    /// On a terminal, asks whether to go on although the day does not give a likely answer. Returns
    /// whether it asked.
    pub fn confirm(&self, force: bool) -> Result<bool> {
        // A likely answer is only a guess, so it must not stop a script.
        let is_terminal = io::stdin().is_terminal() && io::stderr().is_terminal();
        if force || self.mismatches.is_empty() || !is_terminal {
            return Ok(false);
        }
        output::note(format_args!("Send {} anyway? Type y to send.", self.answer));
        let reply = io::stdin().lines().next().transpose()?.unwrap_or_default();
        ensure!(reply.trim().eq_ignore_ascii_case("y"), "you did not answer y");
        Ok(true)
    }

    /// Stores the accepted answer. If the day prints it with surrounding spaces or as an unreadable
    /// picture, that form is stored instead, so that `verify` passes.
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
                answers.add_comment(*part, &format!("reads as {}", answer.0));
            }
        });
        updated.with_context(|| format!("{answer} is right, but could not be stored"))?;
        output::print(format_args!("{answer} is the right answer. Stored in {}", own.answers))?;

        if self.printed.as_ref() != Some(stored) {
            output::note("note: `verify` will fail this part until your code returns that answer");
            return Ok(());
        }
        for Mismatch { case, likely, has_answer } in &self.mismatches {
            // An error does not make the expected answer suspect: the example may just need options.
            if !has_answer {
                continue;
            }
            let message = match likely {
                None => {
                    format!(
                        "its stored answer is probably wrong; {}",
                        case.stored_answer_advice(*part)
                    )
                }
                Some(likely) => {
                    Answers::update(case, lock, |answers| answers.remove_likely(*part, likely))?;
                    format!("the likely answer {likely} was removed")
                }
            };
            output::note(format_args!(
                "note: your code is correct, so for {}, {message}",
                case.input
            ));
        }
        Ok(())
    }
}

/// Runs the part on the user's own input. Returns the answer to send, and what the part printed.
fn compute(
    runner: &Runner,
    own: &Case,
    cases: &[Case],
    part: Part,
    args: &Options,
) -> Result<(AnswerText, Option<AnswerText>)> {
    let plan = Plan::new(own, cases, &args.request(part))?;
    let printed = runner.execute(&plan).pop().context("the part did not run")?.answer;
    let text = match (&args.answer, &printed) {
        (Some(given), _) => given.clone(),
        (None, Ok(printed)) => printed.canonical(),
        (None, Err(failure)) => bail!("part {part} has no answer: {failure}"),
    };
    let answer = text.trim();
    ensure!(
        !answer.contains(['\n', '\r']),
        "the answer has several lines, and xtask cannot read it as letters; read it yourself and use --answer TEXT\n    {}",
        indented(&text)
    );
    ensure!(!answer.is_empty(), "the answer is empty");
    ensure!(!answer.contains(char::is_control), "the answer has control characters");
    ensure!(answer.len() <= MAX_ANSWER_BYTES, "the answer is over the limit of 1,000 bytes");
    Ok((answer.into(), printed.ok()))
}

/// Whether `text` looks like a drawing: several rows of at most three characters. A few short lines
/// of digits or letters are more likely to be debug output.
fn is_picture(text: &str) -> bool {
    let rows = text.trim().lines().collect_vec();
    let marks = text.chars().filter(|c| !c.is_whitespace()).unique().collect_vec();
    let is_large = rows.len() >= 5 && rows.iter().any(|row| row.len() >= 5);
    rows.len() > 1 && marks.len() <= 3 && (is_large || !marks.iter().any(|c| c.is_alphanumeric()))
}

/// Whether this looks like a printed float. `12e4` does not count, since it may be a hex password.
fn is_float(answer: &str) -> bool {
    matches!(answer, "NaN" | "inf" | "-inf" | "-0")
        || answer.parse::<f64>().is_ok() && (answer.contains('.') || answer.contains("e-"))
}

/// Whether this looks like `{:?}` output for an option, a list, a struct or a string.
fn is_debug_print(answer: &str) -> bool {
    answer == "None" || answer.ends_with([')', ']', '}', '"', '\''])
}

fn ensure_not_an_example(own: &Case, cases: &[Case]) -> Result<()> {
    let text_of = |case: &Case| input::read_file(&case.input).unwrap_or_default();
    let text = text_of(own);
    for example in cases.iter().filter(|case| case.is_example()) {
        ensure!(
            text.is_empty() || text != text_of(example),
            "{} has the same text as {}; put your own input there, or use --force",
            own.input,
            example.input
        );
    }
    Ok(())
}

fn read_if_unanswered(case: &Case, part: Part) -> Result<Answers> {
    let answers = Answers::read(case)?;
    if let Some(stored) = answers.get(part) {
        bail!(
            "part {part} is already stored as {stored}; remove it from {} to submit",
            case.answers
        );
    }
    Ok(answers)
}

/// Runs the part on another input, and notes any mismatch. Failing a stored answer is an error
/// unless `force` is set.
fn check_other_input(runner: &Runner, plan: &Plan, force: bool) -> Result<Option<Mismatch>> {
    let result = runner.execute(plan).pop();
    let Some(result) = result.filter(|it| !matches!(it.status(), Status::Ok | Status::Likely))
    else {
        return Ok(None);
    };
    let failure_message = match (&result.answer, &result.likely) {
        (Ok(answer), Some(_)) => format!("{} returns {answer}", result.subject()),
        (Err(failure), _) => format!("{}: {failure}", result.subject()),
        _ => result.failure_message().unwrap_or_default(),
    };
    if !force && result.step.need == Need::Required {
        ensure!(
            result.contradicts_stored(),
            "{failure_message}\nadd --force to send the answer anyway"
        );
        bail!("{failure_message}\n{}; or add --force", plan.case.stored_answer_advice(result.part));
    }
    let likely = result.likely.as_ref().map(|it| format!("; the page's likely answer is {it}"));
    output::note(format_args!("note: {failure_message}{}", likely.unwrap_or_default()));
    Ok(Some(Mismatch {
        case: plan.case.clone(),
        has_answer: result.answer.is_ok(),
        likely: result.likely,
    }))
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
    fn debug_output_is_not_taken_for_a_picture() {
        for picture in ["#.\n.#", "\n█ █\n █\n", &"01101\n".repeat(6)] {
            assert!(is_picture(picture), "{picture}");
        }
        for text in ["#.#", "8\n8", "step 1\n8", &"1\n".repeat(9), &"x = 12\n".repeat(6)] {
            assert!(!is_picture(text), "{text}");
        }
    }
}
