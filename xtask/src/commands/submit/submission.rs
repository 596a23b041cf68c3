//! Computes the answer to send.

use anyhow::{Context, Result, bail, ensure};
use harness::{Day, Part, output};

use super::mistakes::{ensure_not_an_example, read_if_unanswered};
use super::options::Options;
use super::other_inputs::{self, Mismatch};
use crate::days::{Mode, Plan, Runner};
use crate::inputs::answers::AnswerText;
use crate::inputs::case::{self, Case};
use crate::terminal::indented;
use crate::workspace::Workspace;

const MAX_ANSWER_BYTES: usize = 1000;

pub struct Submission {
    pub answer: AnswerText,
    pub own: Case,
    pub part: Part,
    /// The day's own answer. With `--answer`, this may be a picture or missing.
    pub printed: Option<AnswerText>,
    pub mismatches: Vec<Mismatch>,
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
                match plan.and_then(|plan| other_inputs::check(&runner, &plan, args.force)) {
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
    let answer = match (&args.answer, &printed) {
        (Some(given), _) => AnswerText::from(given.as_str()).0,
        (None, Ok(printed)) => printed.canonical(),
        (None, Err(failure)) => bail!("part {part} has no answer: {failure}"),
    };
    ensure!(
        !answer.contains(['\n', '\r']),
        "the answer has several lines, and xtask cannot read it as letters; read it yourself and use --answer TEXT\n    {}",
        indented(&answer)
    );
    ensure!(!answer.is_empty(), "the answer is empty");
    ensure!(!answer.contains(char::is_control), "the answer has control characters");
    ensure!(answer.len() <= MAX_ANSWER_BYTES, "the answer is over the limit of 1,000 bytes");
    Ok((AnswerText(answer), printed.ok()))
}
