mod describe;

use anyhow::{Context, Result, bail, ensure};
use common::support::output;
use common::{Day, Part};
use console::Style;
use itertools::Itertools;

use self::describe::{News, describe};
use super::options::OptionalDay;
use crate::days::verdict::{self, Finding};
use crate::days::{Mode, Run, Runner};
use crate::inputs::answers::{self, Answers};
use crate::inputs::case::{self, Case};
use crate::terminal;
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    day: OptionalDay,
    /// Run only this part
    #[arg(long, value_name = "N")]
    part: Option<Part>,
    /// Run only this input of the day's folder, such as `example2` or `input`
    #[arg(long, value_name = "NAME")]
    input: Option<String>,
    /// For the day, after the input's stored `args`
    #[arg(last = true, value_name = "ARGS")]
    extra: Vec<String>,
}

/// One day's runs, and what has come of them so far.
struct Trial<'a> {
    workspace: &'a Workspace,
    runner: &'a Runner<'a>,
    args: &'a Args,
    cases: &'a [Case],
    findings: Vec<(Part, Finding)>,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<()> {
    let is_part = |word: &String| word.split('=').next() == Some("--part");
    ensure!(!args.extra.iter().any(is_part), "--part goes before the `--`");
    let day = args.day.choose(workspace)?;
    let cases = case::of_day(workspace, day)?;
    let named = args.input.as_deref().map(|name| named(&cases, day, name)).transpose()?;
    let runner = &Runner::build(workspace, [day], Mode::Watched)?;
    if let Some(failure) = runner.build_failure(day) {
        bail!("{day} cannot run: {failure}");
    }

    let mut trial = Trial { workspace, runner, args, cases: &cases, findings: Vec::new() };
    match named {
        Some(case) => trial.run(case)?,
        None => trial.run_usual_inputs(day, &cases)?,
    }
    for part in Part::BOTH {
        let is_excused = trial.found(part).any(|finding| finding == Finding::Excused);
        ensure!(!trial.found(part).any(Finding::fails), "part {part} of {day} fails");
        ensure!(
            trial.found(part).any(Finding::has_answer) || !is_excused,
            "part {part} of {day} fails on every input"
        );
    }
    Ok(())
}

fn named<'a>(cases: &'a [Case], day: Day, name: &str) -> Result<&'a Case> {
    let inputs = || cases.iter().filter(|case| case.input.exists());
    inputs().find(|case| case.name == name || case.input.ends_with(name)).with_context(|| {
        let names = inputs().map(|case| terminal::one_line(&case.name)).join(", ");
        format!(
            "{day} has no input {name:?}; it has {}",
            if names.is_empty() { "none" } else { &names }
        )
    })
}

impl Trial<'_> {
    /// The examples, and then the user's own input or else the sample.
    fn run_usual_inputs(&mut self, day: Day, cases: &[Case]) -> Result<()> {
        let workspace = self.workspace;
        let mut has_example = false;
        for example in cases.iter().filter(|case| case.is_example()) {
            if example.has_input() || !Answers::read(example)?.parts().is_empty() {
                self.run(example)?;
                has_example = true;
            } else {
                output::note(format_args!("note: {} is empty", example.input));
            }
        }
        let (own, sample) = (Case::own(workspace, day), Case::named(workspace, day, "sample"));
        if own.has_input() {
            return self.run(&own);
        }
        let shown = &own.input;
        let missing = format!("{shown} is missing or empty; `cargo xtask fetch {day}` gets it");
        if sample.has_input() {
            self.run(&sample)?;
        } else {
            ensure!(has_example, "there is no example to run, and {missing}");
        }
        output::note(format_args!("note: {missing}"));
        Ok(())
    }

    /// Shows each part as soon as it is done.
    fn run(&mut self, case: &Case) -> Result<()> {
        let mut answers = Answers::read(case)?;
        answers.args.extend_from_slice(&self.args.extra);
        let (held_back, parts): (Vec<_>, Vec<_>) = (self.parts(case, &answers).into_iter())
            .partition(|&part| !case.is_example() && self.found(part).any(Finding::fails));

        let mut findings = Vec::new();
        self.runner.run_telling(case, &answers, &parts, &mut |run| {
            let is_wanted = self.args.part.is_some() || answers.get(run.part).is_some();
            if is_wanted || !run.is_absent() {
                let finding = self.conclude(case, &answers, run, findings.is_empty());
                findings.push(finding.map(|finding| (run.part, finding)));
            }
        });
        self.findings.extend(findings.into_iter().collect::<Result<Vec<_>>>()?);
        let why = format!("not run, since an example fails; `--input {}` runs it", case.name);
        let why = terminal::paint(&why, &Style::new().dim());
        held_back.into_iter().try_for_each(|part| show(case, part, &why))
    }

    /// An example may be for one part alone, unless the user names both it and a part.
    fn parts(&self, case: &Case, answers: &Answers) -> Vec<Part> {
        let mut parts = self.args.part.map_or(Part::BOTH.to_vec(), |part| vec![part]);
        if case.is_example() && (self.args.input.is_none() || self.args.part.is_none()) {
            let has_stored = !answers.parts().is_empty();
            parts.retain(|&part| {
                answers.mentions(part)
                    || !has_stored && answers::parts_for(case, self.cases).contains(&part)
            });
        }
        parts
    }

    /// Shows what came of a part, and stores a likely answer that it gave.
    fn conclude(
        &self,
        case: &Case,
        answers: &Answers,
        run: &Run,
        is_first: bool,
    ) -> Result<Finding> {
        let is_as_stored = self.args.extra.is_empty();
        let finding = match Finding::of(case, answers, run) {
            Finding::Wrong if !is_as_stored => Finding::OtherOptions,
            finding => finding,
        };
        let confirms = finding == Finding::Likely && is_as_stored;
        let stored = if confirms { confirm(self.workspace, case, run) } else { Ok(false) };
        let (expected, is_now_stored) = (answers.expected(run.part), matches!(stored, Ok(true)));
        show(case, run.part, &describe(News { run, finding, expected, is_now_stored, is_first }))?;
        if finding.fails() && is_as_stored && answers.get(run.part).is_some() {
            output::note(format_args!("note: {}", verdict::way_past(case, run.part)));
        }
        stored.map(|_| finding)
    }

    fn found(&self, part: Part) -> impl Iterator<Item = Finding> {
        self.findings.iter().filter(move |found| found.0 == part).map(|found| found.1)
    }
}

/// Tells whether it stored the answer, since the user may have edited the file while the day ran.
fn confirm(workspace: &Workspace, example: &Case, run: &Run) -> Result<bool> {
    Answers::update(example, &workspace.lock()?, |answers| {
        let is_still_likely = Finding::of(example, answers, run) == Finding::Likely;
        let likely = answers.likely(run.part).filter(|_| is_still_likely);
        likely.inspect(|likely| answers.set(run.part, likely)).is_some()
    })
}

fn show(case: &Case, part: Part, news: &str) -> Result<()> {
    output::print(format_args!("{:<8} part {part}: {news}", terminal::one_line(&case.name)))
}
