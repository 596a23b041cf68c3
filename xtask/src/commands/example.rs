use anyhow::{Context, Result, ensure};
use common::support::output;
use common::{Day, Part};
use itertools::Itertools;

use super::options::{OptionalDay, Timeout};
use crate::inputs::answers::Answers;
use crate::site::candidates::Candidate;
use crate::site::download;
use crate::site::saved_examples::SavedExamples;
use crate::terminal;
use crate::workspace::{Lock, Workspace};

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
    let examples = download::candidates(workspace, day, &page);
    ensure!(
        !examples.is_empty(),
        "the page of {day} has no block to offer; paste the example yourself"
    );
    let Some(number) = args.save else { return list(workspace, day, &examples) };
    let chosen = (examples.get(number.wrapping_sub(1))).with_context(|| {
        format!("there is no block {number}: they run from 1 to {}", examples.len())
    })?;
    save(workspace, day, chosen, &examples, &workspace.lock()?)
}

fn list(workspace: &Workspace, day: Day, examples: &[Candidate]) -> Result<()> {
    let saved = SavedExamples::read(workspace, day)?;
    for (number, example) in (1..).zip(examples) {
        let lines = example.text.lines().count();
        let name = saved.holding(example).map(|case| terminal::one_line(&case.name));
        let more = (lines > PREVIEW_LINES).then(|| format!("… {lines} lines in all"));
        let mut preview =
            example.text.lines().take(PREVIEW_LINES).map(terminal::one_line).chain(more);
        output::print(format_args!(
            "Block {number}, in part {}{}\n    {}\n",
            example.part,
            name.map(|name| format!(", saved as {name}.txt")).unwrap_or_default(),
            preview.join("\n    ")
        ))?;
    }
    output::print(format_args!("`cargo xtask example {day} --save N` saves one."))
}

fn save(
    workspace: &Workspace,
    day: Day,
    chosen: &Candidate,
    all: &[Candidate],
    lock: &Lock,
) -> Result<()> {
    let saved = SavedExamples::read(workspace, day)?;
    if let Some(case) = saved.holding(chosen) {
        output::print(format_args!("Saved {}", case.input))?;
        return saved.suggest(chosen, case, &Part::BOTH, lock);
    }
    let first = saved.first();
    let answers = Answers::read(&first)?;
    let in_first =
        all.iter().find(|it| saved.holding(it).is_some_and(|case| case.name == first.name));
    // A block of the page can be saved again, so replacing one loses nothing.
    let replaces_first = answers.parts().is_empty()
        && (!first.has_input() || chosen.part == Part::One && in_first.is_some());

    // A likely answer goes with its block.
    for part in Part::BOTH {
        let Some(likely) = answers.likely(part) else { continue };
        let gives_it = |example: &Candidate| example.answer(part) == Some(&likely.0);
        let has_moved = gives_it(chosen) && !in_first.is_some_and(gives_it);
        if has_moved || replaces_first && all.iter().any(gives_it) {
            Answers::update(&first, lock, |answers| answers.withdraw(part, &likely))?;
        }
    }
    saved.save(chosen, &if replaces_first { first } else { saved.unused()? }, lock)
}
