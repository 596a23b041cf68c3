use anyhow::{Context, Result, ensure};
use common::support::{atomic, output};
use common::{Day, Part, input};
use itertools::Itertools;

use super::options::{OptionalDay, Timeout};
use crate::page::{self, Page};
use crate::store::answers::Answers;
use crate::store::case::{self, Case};
use crate::ui::text;
use crate::workspace::{Lock, Workspace};
use crate::{download, verdict};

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

struct Choice {
    part: Part,
    text: String,
    likely_answer: Option<String>,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<()> {
    let day = args.day.choose(workspace)?;
    let choices = choices(&download::page(workspace, day, args.timeout.for_request())?);
    ensure!(
        !choices.is_empty(),
        "the page of {day} has no block to offer; paste the example yourself"
    );
    let Some(number) = args.save else { return list(workspace, day, &choices) };
    let chosen = (choices.get(number.wrapping_sub(1))).with_context(|| {
        format!("there is no block {number}: they run from 1 to {}", choices.len())
    })?;
    save(workspace, day, chosen, &choices, &workspace.lock()?)
}

fn choices(page: &Page) -> Vec<Choice> {
    let of_part = |(part, article): (Part, &Vec<_>)| {
        let choice = |example| {
            let likely_answer = page::likely_answer(article, Some(&example));
            Choice { part, text: example.text, likely_answer }
        };
        page::examples(article).into_iter().map(choice).collect_vec()
    };
    Part::BOTH.into_iter().zip(&page.articles).flat_map(of_part).collect()
}

fn list(workspace: &Workspace, day: Day, choices: &[Choice]) -> Result<()> {
    let cases = case::of_day(workspace, day)?;
    for (number, choice) in (1..).zip(choices) {
        let lines = choice.text.lines().count();
        let saved = cases.iter().find(|case| choice.is_in(case));
        let saved = saved.map(|case| format!(", saved as {}.txt", text::one_line(&case.name)));
        let more = (lines > PREVIEW_LINES).then(|| format!("… {lines} lines in all"));
        let mut preview = choice.text.lines().take(PREVIEW_LINES).map(text::one_line).chain(more);
        output::print(format_args!(
            "Block {number}, in part {}{}\n    {}\n",
            choice.part,
            saved.unwrap_or_default(),
            preview.join("\n    ")
        ))?;
    }
    output::print(format_args!("`cargo xtask example {day} --save N` saves one."))
}

fn save(
    workspace: &Workspace,
    day: Day,
    chosen: &Choice,
    choices: &[Choice],
    lock: &Lock,
) -> Result<()> {
    let first = Case::named(workspace, day, "example");
    let mut first_answers = Answers::read(workspace, &first)?;
    // A block of the page can be saved again, so replacing one loses nothing.
    let is_replaceable = first_answers.parts().is_empty()
        && (!first.has_input()
            || chosen.part == Part::One && choices.iter().any(|choice| choice.is_in(&first)));
    let saved = case::of_day(workspace, day)?
        .into_iter()
        .find(|case| case.is_example() && chosen.is_in(case));
    let case = match saved {
        Some(case) => case,
        None if is_replaceable => Case::named(workspace, day, "example"),
        None => unused_case(workspace, day)?,
    };

    if !chosen.is_in(&case) {
        // The likely answer that `fetch` wrote was for a block that is not the example after all.
        let page_answers = choices.iter().filter(|choice| choice.part == chosen.part);
        let mut suggested = page_answers.filter_map(|choice| choice.likely_answer.as_deref());
        if suggested.any(|answer| first_answers.withdraw(chosen.part, answer)) {
            first_answers.write(&first, lock)?;
        }
        atomic::write(&case.input, format!("{}\n", chosen.text).as_bytes())?;
    }
    output::print(format_args!("Saved {}", workspace.shown(&case.input)))?;

    let mut answers = Answers::read(workspace, &case)?;
    if let Some(answer) =
        chosen.likely_answer.as_deref().filter(|answer| answers.suggest(chosen.part, answer))
    {
        answers.write(&case, lock)?;
        output::print(format_args!(
            "Its part {} is likely {}",
            chosen.part,
            verdict::shown(answer)
        ))?;
    }
    Ok(())
}

fn unused_case(workspace: &Workspace, day: Day) -> Result<Case> {
    let mut cases =
        (2..u16::MAX).map(|number| Case::named(workspace, day, &format!("example{number}")));
    let unused = cases.find(|case| !case.has_input() && case.answers.symlink_metadata().is_err());
    unused.context("there are too many examples")
}

impl Choice {
    fn is_in(&self, case: &Case) -> bool {
        input::read_file(&case.input).is_ok_and(|text| text.trim_end() == self.text.trim_end())
    }
}
