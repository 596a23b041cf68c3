use anyhow::{Result, bail, ensure};
use common::support::{interrupt, output};
use common::{Part, letters};
use console::Style;

use super::options::OptionalDay;
use crate::run::{Binaries, Mode, Profile, Run, Runner};
use crate::store::answers::Answers;
use crate::store::case::{self, Case};
use crate::store::examples::SavedExamples;
use crate::ui::text;
use crate::verdict::{self, Finding};
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    day: OptionalDay,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<()> {
    let day = args.day.choose(workspace)?;
    let binaries = &Binaries::build(workspace, [day], Profile::Dev)?;
    if let Err(failure) = binaries.get(day) {
        bail!("{day} cannot run: {failure}");
    }
    let runner = Runner { binaries, mode: Mode::Watched };

    let mut findings = Vec::new();
    for example in case::of_day(workspace, day)?.iter().filter(|case| case.is_example()) {
        findings.extend(run_example(runner, example)?);
    }
    let own = Case::own(workspace, day);
    if own.has_input() {
        findings.extend(run_own(runner, &own, &findings)?);
    } else {
        let shown = workspace.shown(&own.input);
        let missing = format!("{shown} is missing or empty; `cargo xtask fetch {day}` gets it");
        ensure!(!findings.is_empty(), "there is no example to run, and {missing}");
        output::note(format_args!("note: {missing}"));
    }

    for part in Part::BOTH {
        let found = || findings.iter().filter(|found| found.0 == part).map(|found| found.1);
        let is_excused = found().any(|finding| finding == Finding::Excused);
        ensure!(!found().any(Finding::fails), "part {part} of {day} fails");
        ensure!(
            found().any(Finding::has_answer) || !is_excused,
            "part {part} of {day} fails on every input"
        );
    }
    Ok(())
}

fn run_example(runner: Runner, example: &Case) -> Result<Vec<(Part, Finding)>> {
    let workspace = runner.binaries.workspace;
    let answers = Answers::read(workspace, example)?;
    let has_stored = !answers.parts().is_empty();
    if !has_stored && !example.has_input() {
        output::note(format_args!("note: {} is empty", workspace.shown(&example.input)));
        return Ok(Vec::new());
    }
    let mut parts = Part::BOTH.to_vec();
    let examples = SavedExamples::read(workspace, example.day)?;
    parts.retain(|&part| {
        answers.mentions(part) || !has_stored && !examples.is_for_another(&answers, part)
    });
    run_and_show(runner, example, &answers, &parts)
}

fn run_own(
    runner: Runner,
    own: &Case,
    examples: &[(Part, Finding)],
) -> Result<Vec<(Part, Finding)>> {
    let (held_back, parts): (Vec<_>, Vec<_>) = Part::BOTH
        .into_iter()
        .partition(|&part| examples.iter().any(|found| found.0 == part && found.1.fails()));
    let answers = Answers::read(runner.binaries.workspace, own)?;
    let findings = run_and_show(runner, own, &answers, &parts)?;
    for part in held_back {
        show(own, part, &text::paint("not run, since an example fails", &Style::new().dim()))?;
    }
    Ok(findings)
}

/// Shows each part as soon as it is done.
fn run_and_show(
    runner: Runner,
    case: &Case,
    answers: &Answers,
    parts: &[Part],
) -> Result<Vec<(Part, Finding)>> {
    let mut findings = Vec::new();
    interrupt::deferred(|| {
        runner.run_telling(case, answers, parts, &mut |run| {
            if !interrupt::pending() && (!run.is_absent() || answers.get(run.part).is_some()) {
                let finding = conclude(runner.binaries.workspace, case, answers, run);
                findings.push(finding.map(|finding| (run.part, finding)));
            }
        })
    });
    findings.into_iter().collect()
}

/// Shows what came of a part, and stores a likely answer that it gave.
fn conclude(workspace: &Workspace, case: &Case, answers: &Answers, run: &Run) -> Result<Finding> {
    let finding = Finding::of(case, answers, run);
    let stored = if finding == Finding::Likely { confirm(workspace, case, run) } else { Ok(false) };
    show(case, run.part, &describe(finding, answers, run, matches!(stored, Ok(true))))?;
    if finding.fails() && answers.get(run.part).is_some() {
        output::note(format_args!("note: {}", verdict::way_past(workspace, case, run.part)));
    }
    stored.map(|_| finding)
}

/// Tells whether it stored the answer, since the user may have edited the file while the day ran.
fn confirm(workspace: &Workspace, example: &Case, run: &Run) -> Result<bool> {
    let lock = workspace.lock()?;
    let mut answers = Answers::read(workspace, example)?;
    let is_still_likely = Finding::of(example, &answers, run) == Finding::Likely;
    let Some(likely) = answers.likely(run.part).filter(|_| is_still_likely) else {
        return Ok(false);
    };
    answers.set(run.part, &likely);
    answers.write(example, &lock).map(|()| true)
}

fn show(case: &Case, part: Part, news: &str) -> Result<()> {
    output::print(format_args!("{:<8} part {part}: {news}", text::one_line(&case.name)))
}

fn describe(finding: Finding, answers: &Answers, run: &Run, is_now_stored: bool) -> String {
    let expected = answers.expected(run.part).as_deref().map(in_full).unwrap_or_default();
    let remark = match finding {
        Finding::Right => format!("ok, expected {expected}"),
        Finding::Wrong => format!("wrong, expected {expected}"),
        Finding::Likely if is_now_stored => "ok, as the page says; now stored".to_owned(),
        Finding::Likely => "ok, as the page says".to_owned(),
        Finding::Unlikely => format!("differs from the page's likely answer, {expected}"),
        Finding::Unchecked => "no answer is stored".to_owned(),
        Finding::Unwritten => String::new(),
        Finding::Excused => "failed, but no answer is stored for this part".to_owned(),
        Finding::Failed if answers.get(run.part).is_none() => "failed".to_owned(),
        Finding::Failed => format!("failed, expected {expected}"),
    };
    let style = match finding {
        Finding::Right | Finding::Likely => Style::new().green(),
        Finding::Wrong | Finding::Failed => Style::new().red().bold(),
        _ => Style::new().yellow(),
    };
    let remark = text::paint(&remark, &style);
    let time = output::time(run.parse_time + run.time);
    match run.answer() {
        Ok(answer) if answer.contains('\n') => {
            let reading = letters::read(answer).unwrap_or_else(|_| "a picture".to_owned());
            format!("{reading}  ({time})  {remark}\n    {}", text::indented(answer))
        }
        Ok(answer) => format!("{}  ({time})  {remark}", text::indented(answer)),
        Err(failure) if finding == Finding::Unwritten => {
            text::paint(&failure.to_string(), &Style::new().dim())
        }
        Err(failure) => format!("{remark}: {failure}"),
    }
}

/// An expected answer. A picture of no known letters starts on a line of its own.
fn in_full(answer: &str) -> String {
    let start = if answer.contains('\n') { "\n" } else { "" };
    letters::read(answer).unwrap_or_else(|_| text::indented(&format!("{start}{answer}")))
}
