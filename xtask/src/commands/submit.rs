use std::fs;

use anyhow::{Context, Result, bail, ensure};
use common::{Day, Part, atomic, interrupt, output};

use crate::answers::Answers;
use crate::case::{self, Case};
use crate::compile::Profile;
use crate::filter::Filter;
use crate::guesses::Guesses;
use crate::runner::{Runner, Timeout};
use crate::site::{Reply, Site};
use crate::table::{cell, harmless};
use crate::workspace::{Lock, Workspace};
use crate::{calendar, verdict};

const MAX_ANSWER_BYTES: usize = 1000;

#[derive(clap::Args)]
pub struct Args {
    /// Such as 2023-07
    day: Day,
    part: Part,
    /// Send this, such as letters read off a picture, in place of what the day prints
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    answer: Option<String>,
    #[command(flatten)]
    timeout: Timeout,
}

struct Submission<'a> {
    workspace: &'a Workspace,
    case: Case,
    part: Part,
    answer: String,
    /// What the day prints, which with `--answer` may be a picture or nothing.
    printed: Option<String>,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<()> {
    let site = Site::new(workspace, args.timeout)?;
    let submission = Submission::prepare(workspace, args).context("nothing was sent")?;

    // Held from the checks to the stored reply, so that two commands cannot both send.
    let lock = workspace.lock()?;
    let guesses = submission.screen().context("nothing was sent")?;
    let mark = workspace.inputs(args.day).join("awaiting-reply");
    if let Ok(earlier) = fs::read_to_string(&mark) {
        output::note(format_args!(
            "note: an earlier submit was cut short; the site may have judged {}",
            harmless(&earlier)
        ));
    }
    // Outlives a kill, and shows before the request that the reply can be stored.
    let sending = format!("{} for part {}", submission.answer, args.part);
    atomic::write(&mark, sending.as_bytes()).context("nothing was sent")?;
    output::note(format_args!("Sending {} of {}", harmless(&sending), args.day));
    let reply = site.submit(args.day, args.part, &submission.answer, &lock);
    let settled = reply.and_then(|reply| submission.settle(reply, guesses, &lock));
    let _ = fs::remove_file(&mark);
    settled
}

impl<'a> Submission<'a> {
    fn prepare(workspace: &'a Workspace, args: &Args) -> Result<Self> {
        let Args { day, part, .. } = *args;
        calendar::check(day)?;
        ensure!(part == Part::One || calendar::has_part2(day), "an event's last day has no part 2");
        if let Some(left) = calendar::until(calendar::unlock(day)) {
            bail!("{day} unlocks in {}", calendar::spell(left));
        }
        let case = Case::own(workspace, day);
        let shown = workspace.shown(&case.input);
        ensure!(case.input.exists(), "there is no {shown}; `cargo xtask fetch {day}` gets it");
        let options = unanswered(workspace, &case, part)?.args;

        let runner = Runner::build(workspace, [day], Profile::Dev, args.timeout)?;
        if let Err(failure) = runner.binary(day) {
            bail!("{day} cannot run: {failure}");
        }
        let run = interrupt::deferred(|| {
            check_examples(&runner, &case, part)?;
            runner.run(&case, &options, &[part]).pop().context("the part did not run")
        })?;
        let answer = match (&args.answer, run.answer()) {
            (Some(given), _) => given.trim(),
            (None, Ok(printed)) => printed.trim(),
            (None, Err(failure)) => bail!("part {part} has no answer: {failure}"),
        };
        ensure!(
            !answer.contains(['\n', '\r']),
            "the answer spans several lines; send what it reads as with --answer TEXT\n    {}",
            harmless(run.answer().unwrap_or(answer))
        );
        ensure!(!answer.is_empty(), "the answer is empty");
        ensure!(!answer.contains(char::is_control), "the answer has control characters");
        ensure!(answer.len() <= MAX_ANSWER_BYTES, "the answer is over the limit of 1,000 bytes");
        let printed = run.answer().ok().map(str::to_owned);
        Ok(Self { workspace, case, part, answer: answer.to_owned(), printed })
    }

    /// Refuses an answer whose fate is already known.
    fn screen(&self) -> Result<Guesses> {
        unanswered(self.workspace, &self.case, self.part)?;
        let guesses = Guesses::read(self.workspace, self.case.day)?;
        guesses.screen(self.part, &self.answer, calendar::now())?;
        Ok(guesses)
    }

    fn settle(&self, reply: Reply, mut guesses: Guesses, lock: &Lock) -> Result<()> {
        let (day, part, answer) = (self.case.day, self.part, cell(&self.answer));
        match reply {
            Reply::Right => {
                let day_agrees = (self.store(lock))
                    .with_context(|| format!("{answer} is right, but is not stored"))?;
                let shown = self.workspace.shown(&self.case.answers);
                output::print(format_args!("{answer} is the right answer. Stored in {shown}"))?;
                if !day_agrees {
                    output::note(
                        "note: `verify` will fail this part until the day gives that answer",
                    );
                }
                Ok(())
            }
            Reply::Wrong { bound, wait } => {
                let hint =
                    bound.map(|bound| format!(": it is {}", bound.name())).unwrap_or_default();
                let verdict = format!("{answer} is not the right answer{hint}");
                guesses.add(part, &self.answer, bound, wait.map(|wait| calendar::now() + wait));
                guesses
                    .write(self.workspace, day, lock)
                    .with_context(|| format!("{verdict}, but is not remembered"))?;
                let wait =
                    wait.map(|wait| format!("; wait {} to try again", calendar::spell(wait)));
                bail!("{verdict}{}", wait.unwrap_or_default())
            }
            Reply::TooSoon { left } => {
                let left = left.map_or("a while".to_owned(), calendar::spell);
                bail!("too soon after your last answer, so {answer} was not judged; wait {left}")
            }
            Reply::WrongLevel => bail!(
                "part {part} is already solved, or not yet open, so {answer} was not judged; \
                 `cargo xtask fetch {day}` stores what is solved"
            ),
            Reply::Unknown(text) => bail!(
                "the site gave an unknown reply, so see the puzzle's page before you try again: {}",
                harmless(&text)
            ),
        }
    }

    /// `verify` compares with what the day prints, so a picture is stored and not its letters.
    /// Tells whether the day prints what was stored.
    fn store(&self, lock: &Lock) -> Result<bool> {
        let mut answers = Answers::read(self.workspace, &self.case)?;
        let printed = (self.printed.as_deref())
            .filter(|printed| printed.trim() == self.answer || printed.trim().contains('\n'));
        answers.set(self.part, printed.unwrap_or(&self.answer));
        if printed.is_some_and(|printed| printed.trim() != self.answer) {
            answers.annotate(self.part, &format!("reads as {}", self.answer));
        }
        answers.write(&self.case, lock)?;
        Ok(printed.is_some())
    }
}

fn unanswered(workspace: &Workspace, case: &Case, part: Part) -> Result<Answers> {
    let answers = Answers::read(workspace, case)?;
    if let Some(stored) = answers.get(part) {
        let shown = workspace.shown(&case.answers);
        bail!(
            "part {part} is already stored as {}; remove it from {shown} to submit",
            cell(&stored)
        );
    }
    Ok(answers)
}

fn check_examples(runner: &Runner, own: &Case, part: Part) -> Result<()> {
    let cases = case::find(runner.workspace, &[Filter::Day(own.day)])?;
    for example in cases.values().flatten().filter(|case| case.input != own.input) {
        for verdict in verdict::check(runner, example, &[part]) {
            if let Some(failure) = &verdict.failure {
                bail!("{} fails: {failure}", verdict.subject());
            }
        }
    }
    Ok(())
}
