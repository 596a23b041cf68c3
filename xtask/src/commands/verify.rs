use std::io;
use std::num::NonZeroUsize;

use anyhow::{Result, ensure};
use common::{Part, interrupt, output};
use console::Style;
use indicatif::ProgressBar;
use itertools::Itertools;
use rayon::prelude::*;
use serde_json::json;

use crate::case::{self, Cases};
use crate::compile::Profile;
use crate::filter::Filter;
use crate::runner::{Runner, Timeout};
use crate::table;
use crate::verdict::{self, Status, Verdict};
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct Args {
    /// Days such as 2023-07, or years [default: all]
    #[arg(value_name = "FILTER")]
    filters: Vec<Filter>,
    #[command(flatten)]
    timeout: Timeout,
    /// How many inputs to run at once [default: one a core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Print a JSON array in place of the table
    #[arg(long)]
    json: bool,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<()> {
    let cases = case::find(workspace, &args.filters)?;
    let runner = Runner::build(workspace, cases.keys().copied(), Profile::Dev, args.timeout)?;
    let verdicts = interrupt::deferred(|| check_all(&runner, &cases, args.jobs))?;

    let mut failures = verdicts.iter().filter_map(Verdict::complaint);
    if args.json {
        output::print(to_json(&verdicts))?;
        failures.for_each(output::note);
    } else {
        let sections = [to_table(&verdicts), failures.join("\n"), summary(&verdicts)];
        output::print(sections.iter().filter(|section| !section.is_empty()).join("\n\n"))?;
    }

    let failed = verdicts.iter().filter(|verdict| verdict.status().fails()).count();
    ensure!(failed == 0, "{failed} of the checks failed");
    ensure!(
        verdicts.iter().any(|verdict| verdict.status() == Status::Ok),
        "nothing was checked: no answers are stored; `cargo xtask record DAY` stores them"
    );
    Ok(())
}

fn check_all(runner: &Runner, cases: &Cases, jobs: Option<NonZeroUsize>) -> Result<Vec<Verdict>> {
    let all = cases.values().flatten().collect_vec();
    let threads = jobs.map_or(0, |jobs| jobs.get().min(all.len()));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
    let shown = output::is_colourful(&io::stderr());
    let bar = if shown { ProgressBar::new(all.len() as u64) } else { ProgressBar::hidden() };
    bar.tick();

    // One case a task, so that a hang holds up no other.
    let checks = all.par_iter().with_max_len(1).flat_map_iter(|case| {
        let verdicts = verdict::check(runner, case, &Part::BOTH);
        bar.inc(1);
        verdicts
    });
    let mut verdicts: Vec<_> = pool.install(|| checks.collect());
    bar.finish_and_clear();

    let without_inputs = cases.iter().filter(|(_, cases)| cases.is_empty());
    verdicts.extend(without_inputs.map(|(&day, _)| Verdict::unrun(runner, day, None)));
    verdicts.sort_by_key(|verdict| verdict.day);
    Ok(verdicts)
}

fn to_table(verdicts: &[Verdict]) -> String {
    let cell = |text: &Option<String>| text.as_deref().map_or("-".to_owned(), table::cell);
    let rows = verdicts.iter().map(|verdict| {
        let style = match verdict.status() {
            Status::Ok => Style::new().green(),
            Status::Unrecorded => Style::new().dim(),
            _ => Style::new().red().bold(),
        };
        [
            verdict.day.to_string(),
            cell(&verdict.input),
            cell(&verdict.part.map(|part| part.to_string())),
            table::paint(verdict.status().name(), &style),
            cell(&verdict.expected),
            cell(&verdict.actual),
            cell(&verdict.time.map(output::time)),
        ]
    });
    table::render(["day", "input", "part", "status", "expected", "actual", "time"], rows)
}

fn summary(verdicts: &[Verdict]) -> String {
    let counts = verdicts.iter().map(Verdict::status).sorted().dedup_with_count();
    counts.map(|(count, status)| format!("{count} {}", status.name())).join(", ")
}

fn to_json(verdicts: &[Verdict]) -> serde_json::Value {
    let object = |verdict: &Verdict| {
        json!({
            "day": verdict.day.to_string(),
            "input": verdict.input,
            "part": verdict.part.map(|part| part as u8),
            "status": verdict.status().name(),
            "expected": verdict.expected,
            "actual": verdict.actual,
        })
    };
    verdicts.iter().map(object).collect()
}
