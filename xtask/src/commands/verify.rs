use std::num::NonZeroUsize;

use anyhow::{Result, ensure};
use common::Part;
use common::support::output;
use console::Style;
use itertools::Itertools;
use miniserde::{Serialize, json};
use rayon::prelude::*;

use super::options::Timeout;
use crate::days::verdict::{self, Verdict};
use crate::days::{Mode, Runner, Status};
use crate::inputs::case::Filter;
use crate::inputs::case::{self, Cases};
use crate::terminal;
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
    let runner = &Runner::build(
        workspace,
        cases.keys().copied(),
        Mode::Quiet { timeout: args.timeout.given },
    )?;
    let verdicts = check_all(runner, &cases, args.jobs)?;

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
    let bar = terminal::progress_bar(all.len());

    // One case a task, so that a hang holds up no other.
    let checks = all.par_iter().with_max_len(1).flat_map_iter(|case| {
        let mut verdicts = verdict::check(runner, case, &Part::BOTH);
        verdicts.retain(|verdict| verdict.status() != Status::Unrecorded || !case.is_blank());
        bar.inc(1);
        verdicts
    });
    let mut verdicts: Vec<_> = pool.install(|| checks.collect());
    bar.finish_and_clear();

    let without_inputs = cases.iter().filter(|(_, cases)| cases.is_empty());
    verdicts.extend(without_inputs.map(|(&day, _)| Verdict::of_build(runner, day, None)));
    verdicts.sort_by_key(|verdict| verdict.day);
    Ok(verdicts)
}

fn to_table(verdicts: &[Verdict]) -> String {
    let cell = |text: &Option<String>| text.as_deref().map_or("-".to_owned(), verdict::shown);
    let rows = verdicts.iter().map(|verdict| {
        let style = match verdict.status() {
            Status::Ok => Style::new().green(),
            Status::Unrecorded => Style::new().dim(),
            _ => Style::new().red().bold(),
        };
        vec![
            verdict.day.to_string(),
            cell(&verdict.input),
            cell(&verdict.part.map(|part| part.to_string())),
            terminal::paint(verdict.status().name(), &style),
            cell(&verdict.expected),
            cell(&verdict.actual),
            cell(&verdict.time.map(output::time)),
        ]
    });
    terminal::table(
        &["day", "input", "part", "status", "expected", "actual", "time"],
        rows.collect(),
    )
}

fn summary(verdicts: &[Verdict]) -> String {
    let counts = verdicts.iter().map(Verdict::status).sorted().dedup_with_count();
    counts.map(|(count, status)| format!("{count} {}", status.name())).join(", ")
}

fn to_json(verdicts: &[Verdict]) -> String {
    #[derive(Serialize)]
    struct Object {
        actual: Option<String>,
        day: String,
        expected: Option<String>,
        input: Option<String>,
        part: Option<u8>,
        status: &'static str,
    }

    let object = |verdict: &Verdict| Object {
        actual: verdict.actual.clone(),
        day: verdict.day.to_string(),
        expected: verdict.expected.clone(),
        input: verdict.input.clone(),
        part: verdict.part.map(|part| part as u8),
        status: verdict.status().name(),
    };
    json::to_string(&verdicts.iter().map(object).collect_vec())
}
