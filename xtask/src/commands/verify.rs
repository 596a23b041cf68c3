use std::num::NonZeroUsize;

use anyhow::{Result, ensure};
use console::Style;
use harness::{Day, output};
use itertools::Itertools;
use miniserde::{Serialize, json};
use rayon::prelude::*;

use super::options::{Filters, Timeout};
use crate::days::{Failure, Mode, PartResult, Plan, Purpose, Request, Runner, Status};
use crate::inputs::answers::AnswerText;
use crate::inputs::case::{Case, Cases};
use crate::terminal;
use crate::workspace::Workspace;

/// If more days than this lack an input, only their years are named.
const MAX_NAMED_DAYS: usize = 5;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    filters: Filters,
    #[command(flatten)]
    timeout: Timeout,
    /// How many inputs to run at once [default: the number of cores]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Print a JSON array instead of the table
    #[arg(long)]
    json: bool,
}

/// A row of the table: one part, or an input or day for which no part ran.
struct Row<'a> {
    day: Day,
    case: Option<&'a Case>,
    result: Result<PartResult<'a>, Failure>,
}

pub fn execute(workspace: &Workspace, args: &Args) -> Result<()> {
    let cases = args.filters.find_cases(workspace)?;
    let runner = Runner::build(workspace, cases.keys().copied(), Mode::Quiet)?;
    let rows = all_rows(&runner, &cases, args)?;

    let mut failure_messages = rows.iter().filter_map(Row::failure_message);
    let note = missing_input_note(workspace, &cases);
    if args.json {
        output::print(json::to_string(&rows.iter().map(Cells::of).collect_vec()))?;
        failure_messages.chain(note).for_each(output::note);
    } else {
        let summary = [summary(&rows)].into_iter().chain(note).join("\n");
        let sections = [table(&rows), failure_messages.join("\n"), summary];
        output::print(sections.iter().filter(|section| !section.is_empty()).join("\n\n"))?;
    }

    let failed = rows.iter().filter(|row| row.status().fails()).count();
    ensure!(failed == 0, "{failed} of the checks failed");
    ensure!(
        rows.iter().any(|row| row.status() == Status::Ok),
        "nothing was checked: no answers are stored; run `cargo xtask record DAY` to store them"
    );
    Ok(())
}

fn all_rows<'a>(runner: &Runner, cases: &'a Cases, args: &Args) -> Result<Vec<Row<'a>>> {
    let all = cases.values().flatten().collect_vec();
    let request = Request::new(Purpose::Verify, args.timeout.given);
    let threads = args.jobs.map_or(0, |jobs| jobs.get().min(all.len()));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
    let bar = terminal::progress_bar(all.len());

    // One input per task, so that a hang does not delay the others.
    let tasks = all
        .par_iter()
        .with_max_len(1)
        .map(|case| rows_of(runner, case, &cases[&case.day], &request));
    let mut rows: Vec<_> = pool.install(|| tasks.inspect(|_| bar.inc(1)).flatten_iter().collect());
    bar.finish_and_clear();

    let without_inputs = cases.iter().filter(|(_, cases)| cases.is_empty());
    rows.extend(without_inputs.map(|(&day, _)| Row::with_nothing_stored(runner, day, None)));
    rows.retain(|row| row.status() != Status::Unrecorded || !row.case.is_some_and(Case::is_blank));
    rows.sort_by_key(|row| row.day);
    Ok(rows)
}

fn rows_of<'a>(
    runner: &Runner,
    case: &'a Case,
    day_cases: &[Case],
    request: &Request,
) -> Vec<Row<'a>> {
    let row = |result| Row { day: case.day, case: Some(case), result };
    match Plan::new(case, day_cases, request) {
        Err(error) => vec![row(Err(error.into()))],
        Ok(plan) if plan.steps_to_run().is_empty() => {
            vec![Row::with_nothing_stored(runner, case.day, Some(case))]
        }
        Ok(plan) => runner.execute(&plan).into_iter().map(Ok).map(row).collect(),
    }
}

impl<'a> Row<'a> {
    /// With no stored answer, only the build can fail.
    fn with_nothing_stored(runner: &Runner, day: Day, case: Option<&'a Case>) -> Self {
        let failure =
            runner.build_failure(day).filter(|_| runner.workspace.days.contains_key(&day));
        Self { day, case, result: Err(failure.unwrap_or(Failure::new(Status::Unrecorded, ""))) }
    }

    fn status(&self) -> Status {
        self.result.as_ref().map_or_else(|failure| failure.status, PartResult::status)
    }

    fn failure_message(&self) -> Option<String> {
        let input = self.case.map(|case| format!(" {}", terminal::one_line(&case.name)));
        match &self.result {
            Ok(result) => result.failure_message(),
            Err(failure) => (failure.status.fails())
                .then(|| format!("{}{}: {failure}", self.day, input.unwrap_or_default())),
        }
    }
}

/// A row as `--json` prints it.
#[derive(Serialize)]
struct Cells {
    actual: Option<String>,
    day: String,
    expected: Option<String>,
    input: Option<String>,
    part: Option<u8>,
    status: &'static str,
}

impl Cells {
    fn of(row: &Row) -> Self {
        let result = row.result.as_ref().ok();
        Self {
            actual: result.and_then(|result| Some(result.answer.clone().ok()?.0)),
            day: row.day.to_string(),
            expected: result.and_then(|result| Some(result.stored.clone()?.0)),
            input: row.case.map(|case| case.name.clone()),
            part: result.map(|result| result.part as u8),
            status: name(row.status()),
        }
    }
}

fn name(status: Status) -> &'static str {
    match status {
        Status::Ok => "ok",
        Status::Wrong => "wrong",
        Status::Panic => "panic",
        Status::Timeout => "timeout",
        Status::BuildFailed => "build-failed",
        Status::MissingInput => "missing-input",
        _ if status.fails() => "error",
        _ => "unrecorded",
    }
}

fn table(rows: &[Row]) -> String {
    let cell = |text: Option<String>| text.map_or("-".to_owned(), |it| AnswerText(it).to_string());
    let lines = rows.iter().map(|row| {
        let style = match row.status() {
            Status::Ok => Style::new().green(),
            Status::Unrecorded => Style::new().dim(),
            _ => Style::new().red().bold(),
        };
        let Cells { actual, day, expected, input, part, status } = Cells::of(row);
        let time = row.result.as_ref().ok().map(|result| result.times.parse + result.times.part);
        let time = time.filter(|time| !time.is_zero()).map(output::time);
        let (part, status) = (part.map(|part| part.to_string()), terminal::paint(status, &style));
        vec![day, cell(input), cell(part), status, cell(expected), cell(actual), cell(time)]
    });
    let headings = ["day", "input", "part", "status", "expected", "actual", "time"];
    terminal::table(&headings, lines.collect())
}

fn summary(rows: &[Row]) -> String {
    let counts = rows.iter().map(Row::status).sorted().map(name).dedup_with_count();
    counts.map(|(count, status)| format!("{count} {status}")).join(", ")
}

/// The user's inputs are not committed, so in a fresh clone a pass does not cover them.
fn missing_input_note(workspace: &Workspace, cases: &Cases) -> Option<String> {
    let has_own = |day| cases[day].iter().any(|case| case.is_own() && case.has_input());
    // `fetch YEAR` skips a folder of inputs that has no crate.
    let days = cases.keys().filter(|day| workspace.days.contains_key(day) && !has_own(day));
    Some(match &days.collect_vec()[..] {
        [] => return None,
        [day] => {
            format!("{day} lacks your own input; run `cargo xtask fetch {day}` to download it")
        }
        days if days.len() <= MAX_NAMED_DAYS => format!(
            "{} days lack your own input ({}); run `cargo xtask fetch DAY` to download one",
            days.len(),
            days.iter().join(", ")
        ),
        days => format!(
            "{} days lack your own input (in {}); run `cargo xtask fetch YEAR` to download them",
            days.len(),
            days.iter().map(|day| day.year).dedup().join(", ")
        ),
    })
}
