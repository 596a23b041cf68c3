use anyhow::{Result, ensure};
use common::Part;
use common::support::output;

use super::options::Timeout;
use crate::days::{Mode, Runner, Status};
use crate::inputs::answers::{self, Answers};
use crate::inputs::case::Filter;
use crate::inputs::case::{self, Case};
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct Args {
    /// Days such as 2023-07, or years
    #[arg(value_name = "FILTER", required = true)]
    filters: Vec<Filter>,
    /// Record only this part
    #[arg(long, value_name = "N")]
    part: Option<Part>,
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
    let cases = case::find(workspace, &args.filters)?;
    let runner = &Runner::build(
        workspace,
        cases.keys().copied(),
        Mode::Quiet { timeout: args.timeout.given },
    )?;
    let mut tally = Tally::default();
    for cases in cases.values() {
        for case in cases.iter().filter(|case| !case.is_blank()) {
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
    let mut parts = if args.force { Part::BOTH.to_vec() } else { answers::parts_for(case, cases) };
    parts.retain(|&part| args.part.is_none_or(|only| only == part));
    let results = runner.solve(case, &Answers::read(case)?, &parts);
    let is_built = runner.build_failure(case.day).is_none();

    let mut lines = Vec::new();
    Answers::update(case, &runner.workspace.lock()?, |answers| {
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
