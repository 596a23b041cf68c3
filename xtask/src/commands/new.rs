use anyhow::{Context, Result, ensure};
use harness::output;

use super::default_day;
use super::target::{Target, Word};
use crate::workspace::Workspace;
use crate::{calendar, template};

#[derive(clap::Args)]
pub struct Args {
    /// Such as `2023-07` or `2023 7`
    #[arg(value_name = "DAY", required = true)]
    words: Vec<Word>,
}

pub fn execute(workspace: &Workspace, args: &Args) -> Result<()> {
    let day = Target::new(&args.words)?.day()?.context("name a day, such as 2023-07")?;
    calendar::ensure_exists(day)?;
    let added = template::add_day(workspace, day)?.join(", ");
    ensure!(
        !added.is_empty(),
        "{day} already exists; nothing was changed. To start it again, first delete \
         crates/day{day}/src/lib.rs. Its other files, inputs and stored answers are kept\n\
         For a day that came solved, see \"Remove one of our days\" in xtask/UPDATING.md"
    );
    default_day::remember(workspace, day);
    output::print(format_args!(
        "Added {added}. Next:\n\
         1. `cargo xtask fetch {day}`, or paste inputs/{day}/example.txt and input.txt yourself\n\
         2. solve it in crates/day{day}/src/lib.rs, and try it with `cargo xtask run {day}`\n\
         3. `cargo xtask submit {day}`"
    ))
}
