use std::time::Duration;

use anyhow::{Context, Result, bail};
use harness::{Day, output};

use super::default_day;
use super::options::Timeout;
use super::target::{Target, Word};
use crate::days::{Mode, Runner};
use crate::site::{clock, download, page};
use crate::workspace::Workspace;
use crate::{calendar, template};

/// For this long after an unlock, `--wait` probably means that day and not the next.
const LATE: Duration = Duration::from_hours(1);

#[derive(clap::Args)]
pub struct Args {
    /// Such as `2023-07` or `2023 7` [default: today's puzzle, or with --wait the next one]
    #[arg(value_name = "DAY")]
    words: Vec<Word>,
    /// Count down until the day unlocks
    #[arg(long)]
    wait: bool,
    #[command(flatten)]
    timeout: Timeout,
}

pub fn execute(workspace: &Workspace, args: &Args) -> Result<()> {
    let day = match Target::new(&args.words)?.day()? {
        Some(day) => day,
        None => day_by_calendar(workspace, args.wait)?,
    };
    calendar::ensure_exists(day)?;
    for added in template::add_day(workspace, day)? {
        output::print(format_args!("Added {added}"))?;
    }
    default_day::remember(workspace, day);
    // Build before the countdown, so that the first edit compiles quickly.
    let workspace = &Workspace::find()?;
    if let Some(failure) = Runner::build(workspace, [day], Mode::Quiet)?.build_failure(day) {
        output::note(format_args!("note: {day} cannot run yet: {failure}"));
    }

    let page = match download::saved_with_input(workspace, day) {
        Some(page) => page,
        None => download::all_of_day(workspace, day, args.wait, args.timeout.for_request())
            .with_context(|| format!("crates/day{day} is ready, but could not be fetched"))?,
    };
    output::print("")?;
    page::show(&page, 0)?;
    output::print(format_args!(
        "\nSolve it in crates/day{day}/src/lib.rs, and try it with `cargo xtask run`."
    ))
}

fn day_by_calendar(workspace: &Workspace, wait: bool) -> Result<Day> {
    let now = clock::now();
    if let Some(today) = clock::today(now) {
        let is_just_missed = now < clock::unlock(today) + LATE
            && download::saved_with_input(workspace, today).is_none();
        if !wait || is_just_missed {
            return Ok(today);
        }
    }
    if wait && let Some(tomorrow) = clock::tomorrow(now) {
        return Ok(tomorrow);
    }

    let mut message =
        if wait { "no puzzle unlocks within a day" } else { "there is no puzzle today" }.to_owned();
    if let Some(next) = clock::first_after(now) {
        let left = clock::format_wait(clock::unlock(next) - now);
        message += &format!(", and the next, {next}, unlocks in {left}");
    }
    bail!("{message}; name a day, as in `cargo xtask start 2023-07`")
}
