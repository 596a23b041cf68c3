mod markdown;
mod measure;
mod readme;
mod sample;
mod show;
mod times_table;

use anyhow::{Context, Result, ensure};
use harness::output;

use super::options::{Filters, Timeout};
use crate::days::{Mode, Runner};
use crate::inputs::timings::Timings;
use crate::workspace::{self, Workspace};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    filters: Filters,
    /// Save these times, so that later runs show the change
    #[arg(long)]
    save: bool,
    /// Print a JSON array instead of the table
    #[arg(long)]
    json: bool,
    /// Print a Markdown table of days, stars and times
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
    /// Update that table in README.md, between <!-- bench:start --> and <!-- bench:end -->
    #[arg(long)]
    readme: bool,
    #[command(flatten)]
    timeout: Timeout,
}

pub fn execute(workspace: &Workspace, args: &Args) -> Result<()> {
    let saved = Timings::read(workspace)?;
    let path = workspace.path("README.md");
    if args.readme {
        // Report a problem with the README before spending time on the benchmarks.
        readme::with_times(&path, &[]).context("README.md")?;
    }
    let mut cases = args.filters.find_cases(workspace)?;
    cases.retain(|day, _| workspace.days.contains_key(day));
    let days = cases.keys().copied();
    let runner = &Runner::build(workspace, days, Mode::Benchmark)?;

    let (mut timed, mut failed) = (Vec::new(), 0);
    for result in measure::all(runner, &cases, args.timeout.given) {
        match result {
            Ok(measured) => timed.push(measured),
            Err(error) => {
                output::error(&error);
                failed += 1;
            }
        }
    }
    ensure!(!timed.is_empty(), "nothing was timed");
    output::print(match args {
        Args { json: true, .. } => show::to_json(&timed, &saved),
        Args { markdown: true, .. } => times_table::new(&timed),
        _ => show::to_table(&timed, &saved),
    })?;

    // Each file is read again, since it may have changed in the meantime.
    let lock = workspace.lock()?;
    if args.save {
        let mut timings = Timings::read(workspace)?;
        for measured in &timed {
            timings.set(measured.day, measured.timing.clone());
        }
        timings.write(workspace, &lock)?;
    }
    if args.readme {
        let updated = readme::with_times(&path, &timed).context("README.md")?;
        workspace::write(&path, updated.text)?;
        for note in updated.notes {
            output::note(format_args!("note: {note}"));
        }
        output::note("Saved the table in README.md");
    }
    ensure!(failed == 0, "{failed} of the days could not be timed");
    Ok(())
}
