use std::slice;

use anyhow::{Result, bail, ensure};
use harness::output;

use super::default_day::Effect;
use super::options::{DayAndPart, Selection, Timeout};
use crate::days::{Mode, PartResult, Plan, Purpose, Request, Runner, Status};
use crate::inputs::answers::{AnswerText, Answers};
use crate::inputs::case::{self, Case};
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    days: DayAndPart,
    #[command(flatten)]
    selection: Selection,
    /// Overwrite stored or likely answers that differ, and record both parts of every example
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    timeout: Timeout,
}

#[derive(Default)]
struct Counts {
    answered: usize,
    failed: usize,
}

pub fn execute(workspace: &Workspace, args: &Args) -> Result<()> {
    let Selection { input, extra, .. } = &args.selection;
    ensure!(
        extra.is_empty() || input.is_some(),
        "options are stored for one input; name it with --input"
    );
    let target = args.days.target()?;
    let cases = case::find(workspace, &target.filters_or_default_day(workspace, Effect::Lasting)?)?;
    let days = cases.keys().copied();
    let runner = &Runner::build(workspace, days, Mode::Quiet)?;
    let request = args.selection.request(
        Purpose::Record { force: args.force },
        target.part,
        args.timeout.given,
    );
    let mut counts = Counts::default();
    for (&day, cases) in &cases {
        let chosen = args.selection.named(day, cases)?.map_or(&cases[..], slice::from_ref);
        for case in chosen.iter().filter(|case| !case.is_blank()) {
            if let Err(error) = record(runner, case, cases, &request, &mut counts) {
                output::error(&error);
                counts.failed += 1;
            }
        }
    }
    ensure!(counts.failed == 0, "not everything was recorded");
    ensure!(counts.answered > 0, "nothing to record: no part returned an answer for any input");
    Ok(())
}

fn record(
    runner: &Runner,
    case: &Case,
    day_cases: &[Case],
    request: &Request,
    counts: &mut Counts,
) -> Result<()> {
    let force = request.purpose == Purpose::Record { force: true };
    let has_new_args = !request.extra_args.is_empty();
    let plan = Plan::new(case, day_cases, request)?;
    let results = runner.execute(&plan);
    if has_new_args {
        ensure_args_break_nothing(&results, request, force)?;
    }
    let is_built = runner.build_failure(case.day).is_none();

    let mut lines = Vec::new();
    Answers::update(case, &runner.workspace.lock()?, |answers| {
        if has_new_args && results.iter().any(|result| result.answer.is_ok()) {
            answers.set_args(&plan.args);
            lines.push(format!("{}: args = {:?}", case.answers, answers.args));
        }
        for result in results {
            // The file may have changed while the day ran.
            let result = result.with_expected(answers);
            if matches!(result.status(), Status::Unwritten | Status::Absent) {
                continue;
            }
            let message = match &result.answer {
                Ok(answer) => {
                    counts.answered += 1;
                    store(answer, &result, answers, force, counts)
                }
                Err(failure) if is_built && result.is_allowed_failure() => {
                    format!(
                        "note: not recorded, since the example may not apply to this part: {failure}"
                    )
                }
                Err(failure) => {
                    counts.failed += 1;
                    format!("not recorded: {failure}")
                }
            };
            lines.push(format!("{}: {message}", result.subject()));
        }
    })?;
    lines.iter().try_for_each(output::print)
}

/// New options apply to both parts, so they are stored with all of their answers or not at all.
fn ensure_args_break_nothing(results: &[PartResult], request: &Request, force: bool) -> Result<()> {
    for result in results {
        let Some(failure_message) = result.failure_message() else { continue };
        let is_selected = request.part.is_none_or(|part| part == result.part);
        if result.is_allowed_failure() || force && is_selected && result.answer.is_ok() {
            continue;
        }
        let advice = match (result.contradicts_stored(), is_selected) {
            (false, _) => "",
            (true, true) => "; use --force to replace a stored answer",
            (true, false) => "; the options apply to both parts, so record both with --force",
        };
        bail!("{failure_message}\nnothing was stored{advice}");
    }
    Ok(())
}

/// Stores `answer` unless it conflicts with the file, and returns a message about what happened.
fn store(
    answer: &AnswerText,
    result: &PartResult,
    answers: &mut Answers,
    force: bool,
    counts: &mut Counts,
) -> String {
    if result.status() == Status::Ok {
        return format!("{answer} as before");
    }
    if !force && let Some(stored) = &result.stored {
        counts.failed += 1;
        return format!(
            "kept the stored {stored}, but your code returns {answer}; use --force to replace it"
        );
    }
    if !force
        && let Some(likely) = &result.likely
        && likely != answer
    {
        return format!(
            "note: {answer} was not recorded, since the page's likely answer is {likely}; use --force to store it"
        );
    }
    answers.set(result.part, answer);
    format!("stored {answer}")
}
