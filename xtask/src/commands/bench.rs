use anyhow::{Result, bail, ensure};
use common::{Part, input, interrupt, output};

use crate::answers::Answers;
use crate::case::{self, Case};
use crate::compile::Profile;
use crate::filter::Filter;
use crate::runner::{Run, Runner, Timeout};
use crate::table;
use crate::verdict::Verdict;
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct Args {
    /// Days such as 2023-07, or years [default: all]
    #[arg(value_name = "FILTER")]
    filters: Vec<Filter>,
    #[command(flatten)]
    timeout: Timeout,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<()> {
    let mut cases = case::find(workspace, &args.filters)?;
    cases.retain(|day, _| workspace.days.contains_key(day));
    let runner = Runner::build(workspace, cases.keys().copied(), Profile::Release, args.timeout)?;

    let (mut rows, mut failed) = (Vec::new(), 0);
    for (day, cases) in &cases {
        let Some(case) = default_case(cases) else {
            output::note(format_args!("{day} has no input to time"));
            continue;
        };
        match measure(&runner, case) {
            Ok(row) => rows.push(row),
            Err(error) => {
                output::error(&error);
                failed += 1;
            }
        }
    }
    let headings = ["day", "input", "parse", "part 1", "part 2", "total"];
    ensure!(!rows.is_empty(), "nothing was timed");
    output::print(table::render(headings, rows.into_iter()))?;
    ensure!(failed == 0, "{failed} of the days could not be timed");
    Ok(())
}

fn default_case(cases: &[Case]) -> Option<&Case> {
    let usable = |case: &&Case| case.input.exists() && !case.is_blank();
    (input::DEFAULTS.iter())
        .find_map(|name| cases.iter().filter(|case| case.input.ends_with(name)).find(usable))
}

/// A time for a wrong answer would mislead, so that is an error.
fn measure(runner: &Runner, case: &Case) -> Result<[String; 6]> {
    let answers = Answers::read(runner.workspace, case)?;
    let mut runs = interrupt::deferred(|| runner.run(case, &answers.args, &Part::BOTH));
    let parse_time = runs.first().map(|run| run.parse_time).unwrap_or_default();
    runs.retain(|run| !run.is_vacant() || answers.get(run.part).is_some());
    for run in &runs {
        if let Some(complaint) = Verdict::of(case, answers.get(run.part), run).complaint() {
            bail!(complaint);
        }
    }
    let time = |part| {
        let run = runs.iter().find(|run: &&Run| run.part == part);
        run.map_or("-".to_owned(), |run| output::time(run.time))
    };
    Ok([
        case.day.to_string(),
        table::cell(&case.name),
        output::time(parse_time),
        time(Part::One),
        time(Part::Two),
        output::time(parse_time + runs.iter().map(|run| run.time).sum()),
    ])
}
