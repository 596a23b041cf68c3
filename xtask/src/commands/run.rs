use anyhow::{Result, bail, ensure};
use common::support::{interrupt, output};
use common::{Part, letters};
use console::Style;

use super::options::OptionalDay;
use crate::run::{Binaries, Mode, Profile, Run, Runner};
use crate::store::answers::Answers;
use crate::store::case::{self, Case};
use crate::ui::text;
use crate::verdict::{self, Verdict};
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    day: OptionalDay,
}

/// What came of a part on one input.
#[derive(Clone, Copy, PartialEq)]
enum Finding {
    /// The answer is the stored one.
    Right,
    /// The answer is an example's likely one, which is therefore stored.
    Confirmed,
    /// There is an answer, and no stored one to hold it to.
    Unchecked,
    Unwritten,
    /// It failed on an example that may not be meant for it.
    Excused,
    Failed,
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
        let found = |finding| findings.contains(&(part, finding));
        let answered =
            [Finding::Right, Finding::Confirmed, Finding::Unchecked].into_iter().any(found);
        ensure!(!found(Finding::Failed), "part {part} of {day} fails");
        ensure!(answered || !found(Finding::Excused), "part {part} of {day} fails on every input");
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
    parts.retain(|&part| !has_stored || answers.mentions(part));
    let findings = run_and_show(runner, example, &answers, &parts)?;

    for &(part, _) in findings.iter().filter(|(_, finding)| *finding == Finding::Confirmed) {
        // Read again, since the user may have edited the file while the day ran.
        let lock = workspace.lock()?;
        let mut now = Answers::read(workspace, example)?;
        if let Some(likely) =
            now.likely(part).filter(|likely| Some(likely) == answers.likely(part).as_ref())
        {
            now.set(part, &likely);
            now.write(example, &lock)?;
        }
    }
    Ok(findings)
}

fn run_own(
    runner: Runner,
    own: &Case,
    examples: &[(Part, Finding)],
) -> Result<Vec<(Part, Finding)>> {
    let (held_back, parts): (Vec<_>, Vec<_>) =
        Part::BOTH.into_iter().partition(|&part| examples.contains(&(part, Finding::Failed)));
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
                let (finding, news) = judge(case, answers, run);
                findings.push(show(case, run.part, &news).map(|()| (run.part, finding)));
            }
        })
    });
    findings.into_iter().collect()
}

fn show(case: &Case, part: Part, news: &str) -> Result<()> {
    output::print(format_args!("{:<8} part {part}: {news}", text::one_line(&case.name)))
}

fn judge(case: &Case, answers: &Answers, run: &Run) -> (Finding, String) {
    let stored = answers.get(run.part);
    let holds = Verdict::of(case, stored.clone(), run).failure.is_none();
    let likely = answers.likely(run.part).filter(|_| case.is_example());
    let (finding, remark) = match (run.answer(), stored.as_deref().map(in_full), likely) {
        (Ok(_), Some(stored), _) if holds => (Finding::Right, format!("ok, expected {stored}")),
        (Ok(_), Some(stored), _) => (Finding::Failed, format!("wrong, expected {stored}")),
        (Err(_), Some(stored), _) => (Finding::Failed, format!("failed, expected {stored}")),
        (Ok(answer), None, Some(likely)) if verdict::are_same(&likely, answer) => {
            (Finding::Confirmed, "ok, as the page says; now stored".to_owned())
        }
        (Ok(_), None, Some(likely)) => (
            Finding::Unchecked,
            format!("differs from the page's likely answer, {}", in_full(&likely)),
        ),
        (Ok(_), None, None) => (Finding::Unchecked, "no answer is stored".to_owned()),
        (Err(failure), None, _) if run.is_unwritten_or_absent() => {
            return (Finding::Unwritten, text::paint(&failure.to_string(), &Style::new().dim()));
        }
        (Err(_), None, _) if case.is_example() => {
            (Finding::Excused, "failed, but no answer is stored for this part".to_owned())
        }
        (Err(_), None, _) => (Finding::Failed, "failed".to_owned()),
    };
    let style = match finding {
        Finding::Right | Finding::Confirmed => Style::new().green(),
        Finding::Failed => Style::new().red().bold(),
        _ => Style::new().yellow(),
    };
    let remark = text::paint(&remark, &style);
    let time = output::time(run.parse_time + run.time);
    let news = match run.answer() {
        Ok(answer) if answer.contains('\n') => {
            let reading = letters::read(answer).unwrap_or_else(|_| "a picture".to_owned());
            format!("{reading}  ({time})  {remark}\n    {}", text::indented(answer))
        }
        Ok(answer) => format!("{}  ({time})  {remark}", text::indented(answer)),
        Err(failure) => format!("{remark}: {failure}"),
    };
    (finding, news)
}

/// An expected answer. A picture of no known letters starts on a line of its own.
fn in_full(answer: &str) -> String {
    let start = if answer.contains('\n') { "\n" } else { "" };
    letters::read(answer).unwrap_or_else(|_| text::indented(&format!("{start}{answer}")))
}
