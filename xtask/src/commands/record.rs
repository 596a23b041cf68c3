use anyhow::{Result, ensure};
use common::{Part, interrupt, output};

use crate::answers::Answers;
use crate::case::{self, Case};
use crate::compile::Profile;
use crate::filter::Filter;
use crate::runner::{Runner, Timeout};
use crate::table::cell;
use crate::verdict::Verdict;
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct Args {
    /// Days such as 2023-07, or years
    #[arg(value_name = "FILTER", required = true)]
    filters: Vec<Filter>,
    /// Replace stored answers that differ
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

pub fn run(workspace: &Workspace, args: &Args) -> Result<()> {
    let cases = case::find(workspace, &args.filters)?;
    let runner = Runner::build(workspace, cases.keys().copied(), Profile::Dev, args.timeout)?;
    let mut tally = Tally::default();
    for case in cases.values().flatten().filter(|case| !case.is_blank()) {
        if let Err(error) = record(&runner, case, args.force, &mut tally) {
            output::error(&error);
            tally.failed += 1;
        }
    }
    ensure!(tally.failed == 0, "not everything was recorded");
    ensure!(tally.answered > 0, "nothing to record: no part gave an answer for any input");
    Ok(())
}

fn record(runner: &Runner, case: &Case, force: bool, tally: &mut Tally) -> Result<()> {
    let args = Answers::read(runner.workspace, case)?.args;
    let runs = interrupt::deferred(|| runner.run(case, &args, &Part::BOTH));

    // Read again, since another command may have stored an answer while the day ran.
    let lock = runner.workspace.lock()?;
    let mut answers = Answers::read(runner.workspace, case)?;
    let (mut lines, mut changed) = (Vec::new(), false);
    for run in &runs {
        let verdict = Verdict::of(case, answers.get(run.part), run);
        let news = match (run.answer(), &verdict.expected) {
            (Err(_), None) if run.is_vacant() => continue,
            (Err(failure), _) => {
                tally.failed += 1;
                format!("not recorded: {failure}")
            }
            (Ok(answer), Some(stored)) if answer == stored => format!("{} as before", cell(answer)),
            (Ok(answer), Some(stored)) if !force => {
                tally.failed += 1;
                format!(
                    "kept {}, though the day gives {}; --force replaces it",
                    cell(stored),
                    cell(answer)
                )
            }
            (Ok(answer), _) => {
                answers.set(run.part, answer);
                changed = true;
                format!("stored {}", cell(answer))
            }
        };
        tally.answered += usize::from(verdict.actual.is_some());
        lines.push(format!("{}: {news}", verdict.subject()));
    }
    if changed {
        answers.write(case, &lock)?;
    }
    lines.iter().try_for_each(output::print)
}
