use anyhow::{Result, ensure};
use common::Day;
use common::support::output;

use crate::workspace::Workspace;
use crate::{calendar, template};

#[derive(clap::Args)]
pub struct Args {
    /// Such as `2023-07` or `2023 7`
    #[arg(required = true, num_args = 1..=2)]
    day: Vec<String>,
}

pub fn execute(workspace: &Workspace, args: &Args) -> Result<()> {
    let day: Day = args.day.join("-").parse()?;
    calendar::ensure_exists(day)?;
    let added = template::add_day(workspace, day)?.join(", ");
    ensure!(
        !added.is_empty(),
        "{day} already exists; nothing was changed. To replace it with a new one, first run \
         `git rm -r crates/day{day} inputs/{day}`, which leaves your private files"
    );
    output::print(format_args!(
        "Added {added}. Next:\n\
         1. `cargo xtask fetch {day}`, or paste inputs/{day}/example.txt and input.txt yourself\n\
         2. solve it in crates/day{day}/src/lib.rs, and try it with `cargo xtask run {day}`\n\
         3. `cargo xtask submit {day}`"
    ))
}
