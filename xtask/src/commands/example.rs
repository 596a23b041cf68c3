use anyhow::{Context, Result, ensure};
use harness::output;
use itertools::Itertools;

use super::options::{OptionalDay, Timeout};
use crate::site::download;
use crate::site::saved_examples::SavedExamples;
use crate::terminal::one_line;
use crate::workspace::Workspace;

/// How much of each block the list shows.
const PREVIEW_LINES: usize = 4;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    day: OptionalDay,
    /// Save the block with this number as an example
    #[arg(long, value_name = "N")]
    save: Option<usize>,
    #[command(flatten)]
    timeout: Timeout,
}

pub fn execute(workspace: &Workspace, args: &Args) -> Result<()> {
    let day = args.day.choose(workspace)?;
    let page = download::page(workspace, day, args.timeout.for_request())?;
    download::note_missing_part(day, &page);
    let candidates = download::candidates(workspace, day, &page);
    let count = candidates.len();
    ensure!(count > 0, "the page of {day} has no code block; paste the example yourself");
    let mut saved = SavedExamples::new(workspace, day, &candidates);
    if let Some(number) = args.save {
        let chosen = (candidates.get(number.wrapping_sub(1))).with_context(|| {
            format!("there is no block {number}: the blocks are numbered from 1 to {count}")
        })?;
        let result = saved.choose(chosen, &workspace.lock()?);
        return saved.messages.iter().try_for_each(output::print).and(result);
    }

    for (number, candidate) in (1..).zip(&candidates) {
        let lines = candidate.text.lines().count();
        let name = saved.find_saved(candidate)?.map(|case| one_line(&case.name));
        let more = (lines > PREVIEW_LINES).then(|| format!("… {lines} lines in all"));
        let mut preview = candidate.text.lines().take(PREVIEW_LINES).map(one_line).chain(more);
        output::print(format_args!(
            "Block {number}, in part {}{}\n    {}\n",
            candidate.part,
            name.map(|name| format!(", saved as {name}.txt")).unwrap_or_default(),
            preview.join("\n    ")
        ))?;
    }
    output::print(format_args!("`cargo xtask example {day} --save N` saves block N as an example."))
}
