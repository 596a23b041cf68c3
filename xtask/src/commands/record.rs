use std::slice;

use anyhow::{Result, bail, ensure};
use common::support::output;

use super::options::{Selection, Timeout};
use crate::days::{Mode, PartResult, Runner, Status};
use crate::inputs::answers::Answers;
use crate::inputs::case::{self, Case, Filter};
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct Args {
    /// Days such as 2023-07, or years
    #[arg(value_name = "FILTER", required = true)]
    filters: Vec<Filter>,
    #[command(flatten)]
    selection: Selection,
    /// Store answers that differ from stored or likely ones, and both parts of every example
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    timeout: Timeout,
}

#[derive(Default)]
struct Tally {
    answered: usize,
    failed: usize,
}

pub fn execute(workspace: &Workspace, args: &Args) -> Result<()> {
    let Selection { input, extra, .. } = &args.selection;
    ensure!(
        extra.is_empty() || input.is_some(),
        "options are stored for one input; name it with --input"
    );
    let cases = case::find(workspace, &args.filters)?;
    let days = cases.keys().copied();
    let runner = &Runner::build(workspace, days, Mode::Quiet, args.timeout.given)?;
    let mut tally = Tally::default();
    for (&day, cases) in &cases {
        let chosen = args.selection.named(day, cases)?.map_or(&cases[..], slice::from_ref);
        for case in chosen.iter().filter(|case| !case.is_blank()) {
            if let Err(error) = record(runner, case, cases, args, &mut tally) {
                output::error(&error);
                tally.failed += 1;
            }
        }
    }
    ensure!(tally.failed == 0, "not everything was recorded");
    ensure!(tally.answered > 0, "nothing to record: no part gave an answer for any input");
    Ok(())
}

fn record(
    runner: &Runner,
    case: &Case,
    cases: &[Case],
    args: &Args,
    tally: &mut Tally,
) -> Result<()> {
    // With no other example to leave a part to, `--force` takes both.
    let parts = args.selection.parts(case, if args.force { &[] } else { cases });
    let (mut before, extra) = (Answers::read(case)?, &args.selection.extra);
    before.add_args(extra);
    let results = runner.solve(case, &before, &parts);
    // New options apply to both parts, so they are stored with all of their answers or not at all.
    let objects = |it: &&PartResult| {
        !(extra.is_empty() || it.is_excused() || args.force && it.answer.is_ok())
    };
    if let Some(complaint) = results.iter().filter(objects).find_map(PartResult::complaint) {
        bail!("{complaint}\nnothing was stored; --force replaces a stored answer");
    }
    let is_built = runner.build_failure(case.day).is_none();

    let mut lines = Vec::new();
    Answers::update(case, &runner.workspace.lock()?, |answers| {
        if !extra.is_empty() && results.iter().any(|result| result.answer.is_ok()) {
            answers.add_args(extra);
            lines.push(format!("{}: args = {:?}", case.answers, answers.args));
        }
        for result in results {
            let result = result.held_against(answers);
            let news = match (result.status(), &result.answer, &result.stored, &result.likely) {
                (Status::Unwritten | Status::Absent, ..) => continue,
                (_, Err(failure), ..) if is_built && result.is_excused() => {
                    format!("note: left out, as the example may not be for this part: {failure}")
                }
                (_, Err(failure), ..) => {
                    tally.failed += 1;
                    format!("not recorded: {failure}")
                }
                (Status::Ok, Ok(answer), ..) => format!("{answer} as before"),
                (_, Ok(answer), Some(stored), _) if !args.force => {
                    tally.failed += 1;
                    format!("kept {stored}, though the day gives {answer}; --force replaces it")
                }
                (Status::Unlikely, Ok(answer), _, Some(likely)) if !args.force => format!(
                    "note: left out {answer}, as the page's likely answer is {likely}; --force stores it"
                ),
                (_, Ok(answer), ..) => {
                    answers.set(result.part, answer);
                    format!("stored {answer}")
                }
            };
            tally.answered += usize::from(result.answer.is_ok());
            lines.push(format!("{}: {news}", result.subject()));
        }
    })?;
    lines.iter().try_for_each(output::print)
}
