use anyhow::{Result, ensure};
use harness::{Day, output};
use itertools::Itertools;

use super::default_day::Effect;
use super::options::Timeout;
use super::target::{Target, Word};
use crate::inputs::case::{Case, Filter};
use crate::site::{Site, TokenError, clock, download};
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct Args {
    /// A day such as `2023-07` or `2023 7`, or a year for each of its days that has a crate
    /// [default: the day of the current folder, or else the one edited last]
    #[arg(value_name = "DAY|YEAR")]
    words: Vec<Word>,
    /// Count down until the day unlocks
    #[arg(long)]
    wait: bool,
    #[command(flatten)]
    timeout: Timeout,
}

pub fn execute(workspace: &Workspace, args: &Args) -> Result<()> {
    let target = Target::new(&args.words)?;
    match target.filters[..] {
        [year @ Filter::Year(_)] => fetch_year(workspace, year, args),
        _ => fetch_day(workspace, target.day_or_default(workspace, Effect::Harmless)?, args),
    }
}

fn fetch_day(workspace: &Workspace, day: Day, args: &Args) -> Result<()> {
    if download::is_complete(workspace, day) {
        return output::print(format_args!(
            "The input, the text and the answers are already stored; if an answer is wrong, remove \
             it from {} and fetch again",
            Case::own(workspace, day).answers
        ));
    }
    download::all_of_day(workspace, day, args.wait, args.timeout.for_request()).map(drop)
}

fn fetch_year(workspace: &Workspace, year: Filter, args: &Args) -> Result<()> {
    ensure!(!args.wait, "--wait is for one day, not a year");
    let days = workspace.days.keys().copied().filter(|&day| year.matches(day)).collect_vec();
    ensure!(!days.is_empty(), "no day of {year} has a crate here");

    let mut failed = Vec::new();
    let mut suspected_before = false;
    for (number, &day) in (1..).zip(&days) {
        output::print(format_args!("[{number}/{}] {day}", days.len()))?;
        if let Err(closed) = clock::ensure_open(day) {
            output::print(format_args!("Skipped: {closed}"))?;
            continue;
        } else if !download::is_complete(workspace, day) {
            // A missing token would fail every day, so stop at once.
            Site::new(workspace, day, args.timeout.for_request())?;
        }
        let result = fetch_day(workspace, day, args);
        let token = result.as_ref().err().and_then(|error| error.downcast_ref::<TokenError>());
        // One server error may be the site's own fault, but two in a row point to the token.
        if token.is_some_and(|token| token.is_certain || suspected_before) {
            return result;
        }
        suspected_before = token.is_some();
        if let Err(error) = result {
            output::error(&error);
            failed.push(day);
        }
    }
    ensure!(failed.is_empty(), "could not fetch everything for {}", failed.iter().join(", "));
    Ok(())
}
