use std::fs;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use common::support::{atomic, interrupt, output};
use common::{Day, Part, letters};

use super::options::Timeout;
use crate::download::Download;
use crate::run::{Binaries, Mode, Profile, Runner};
use crate::site::{Reply, Site};
use crate::store::answers::Answers;
use crate::store::case::{self, Case};
use crate::store::guesses::{self, Guesses};
use crate::ui::text::{indented, one_line};
use crate::workspace::{Lock, Workspace};
use crate::{calendar, page, verdict};

const MAX_ANSWER_BYTES: usize = 1000;

/// With `--answer` the part runs only to see if it draws that answer, which is not worth a wait.
const GIVEN_ANSWER_TIMEOUT: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
pub struct Args {
    /// Such as 2023-07
    day: Day,
    part: Part,
    /// Send this in place of what the day prints
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    answer: Option<String>,
    /// Send part 2's answer even if it is the same as part 1's
    #[arg(long)]
    force: bool,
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
    let site = &Site::new(workspace, args.timeout.for_request())?;
    let submission = Submission::prepare(workspace, args).context("nothing was sent")?;

    // Held from the checks to the stored reply, so that two commands cannot both send.
    let lock = workspace.lock()?;
    let guesses = submission.check(args.force).context("nothing was sent")?;
    let mark = workspace.inputs(args.day).join("awaiting-reply");
    if let Ok(earlier) = fs::read_to_string(&mark) {
        output::note(format_args!(
            "note: an earlier submit was cut short; the site may have judged {}",
            indented(&earlier)
        ));
    }
    // Outlives a kill, and shows before the request that the reply can be stored.
    let sending = format!("{} for part {}", submission.answer, args.part);
    atomic::write(&mark, sending.as_bytes()).context("nothing was sent")?;
    output::note(format_args!("Sending {} of {}", indented(&sending), args.day));
    let reply = site.submit(args.day, args.part, &submission.answer, &lock);
    let settled = reply.and_then(|reply| submission.settle(reply, guesses, &lock));
    let _ = fs::remove_file(&mark);
    settled?;

    if args.part == Part::One && calendar::parts(args.day).contains(&Part::Two) {
        let page = Download { workspace, site, day: args.day, lock: &lock }.text();
        // The star is won, whatever happens here.
        if let Err(error) =
            page.and_then(|page| output::print("").and_then(|()| page::show(&page, 1)))
        {
            output::note(format_args!(
                "note: `cargo xtask fetch {}` gets part 2, which failed just now: {error:#}",
                args.day
            ));
        }
    }
    Ok(())
}

impl<'a> Submission<'a> {
    fn prepare(workspace: &'a Workspace, args: &Args) -> Result<Self> {
        let Args { day, part, .. } = *args;
        calendar::check_open(day)?;
        ensure!(calendar::parts(day).contains(&part), "an event's last day has no part 2");
        let case = Case::own(workspace, day);
        let shown = workspace.shown(&case.input);
        ensure!(case.input.exists(), "there is no {shown}; `cargo xtask fetch {day}` gets it");
        let answers = unanswered(workspace, &case, part)?;

        let binaries = &Binaries::build(workspace, [day], Profile::Dev)?;
        if let Err(failure) = binaries.get(day) {
            bail!("{day} cannot run: {failure}");
        }
        let runner = |timeout| Runner { binaries, mode: Mode::Quiet { timeout } };
        let timeout = args.timeout.given;
        let run = interrupt::deferred(|| {
            check_other_inputs(runner(timeout), &case, part)?;
            let timeout = if args.answer.is_some() { Some(GIVEN_ANSWER_TIMEOUT) } else { timeout };
            runner(timeout).run(&case, &answers, &[part]).pop().context("the part did not run")
        })?;
        let reading = run.answer().ok().and_then(|printed| letters::read(printed).ok());
        let answer = match (args.answer.as_ref().or(reading.as_ref()), run.answer()) {
            (Some(text), _) => text.trim(),
            (None, Ok(printed)) => printed.trim(),
            (None, Err(failure)) => bail!("part {part} has no answer: {failure}"),
        };
        ensure!(
            !answer.contains(['\n', '\r']),
            "the answer spans several lines, and is not known letters; send what it reads as with --answer TEXT\n    {}",
            indented(run.answer().unwrap_or(answer))
        );
        ensure!(!answer.is_empty(), "the answer is empty");
        ensure!(!answer.contains(char::is_control), "the answer has control characters");
        ensure!(answer.len() <= MAX_ANSWER_BYTES, "the answer is over the limit of 1,000 bytes");
        let printed = run.answer().ok().map(str::to_owned);
        Ok(Self { workspace, case, part, answer: answer.to_owned(), printed })
    }

    /// Refuses an answer whose fate is already known.
    fn check(&self, force: bool) -> Result<Guesses> {
        let answers = unanswered(self.workspace, &self.case, self.part)?;
        let part1 = answers.get(Part::One);
        ensure!(
            force || part1.is_none_or(|part1| !verdict::are_same(&part1, &self.answer)),
            "{} is the answer to part 1; --force sends it for part 2 all the same",
            one_line(&self.answer)
        );
        let guesses = Guesses::read(self.workspace, self.case.day)?;
        guesses.check_answer(self.part, &self.answer, calendar::now())?;
        Ok(guesses)
    }

    fn settle(&self, reply: Reply, mut guesses: Guesses, lock: &Lock) -> Result<()> {
        let (day, part, answer) = (self.case.day, self.part, one_line(&self.answer));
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
            Reply::Wrong { bound, wait, is_someone_elses } => {
                let hint =
                    bound.map(|bound| format!(": it is {}", bound.name())).unwrap_or_default();
                let verdict = format!("{answer} is not the right answer{hint}");
                guesses.add(part, &self.answer, bound, wait.map(|wait| calendar::now() + wait));
                guesses
                    .write(self.workspace, day, lock)
                    .with_context(|| format!("{verdict}, but is not remembered"))?;
                let wait =
                    wait.map(|wait| format!("; wait {} to try again", calendar::in_words(wait)));
                let account = is_someone_elses.then(|| {
                    format!(
                        "\nThe site says that it is right for someone else, so input.txt and the token \
                         may be from different accounts. To send it again, delete its entry in {}",
                        self.workspace.shown(&guesses::path(self.workspace, day))
                    )
                });
                bail!("{verdict}{}{}", wait.unwrap_or_default(), account.unwrap_or_default())
            }
            Reply::TooSoon { left } => {
                let words = left.map_or("a while".to_owned(), calendar::in_words);
                let verdict = format!(
                    "too soon after your last answer, so {answer} was not judged; wait {words}"
                );
                if let Some(left) = left {
                    guesses.wait_until(calendar::now() + left);
                    guesses.write(self.workspace, day, lock).with_context(|| verdict.clone())?;
                }
                bail!(verdict)
            }
            Reply::WrongLevel => bail!(
                "part {part} is already solved, or not yet open, so {answer} was not judged; \
                 `cargo xtask fetch {day}` stores what is solved"
            ),
            Reply::Unknown(text) => bail!(
                "the site gave an unknown reply, so see the puzzle's page before you try again: {}",
                indented(&text)
            ),
        }
    }

    /// Stores what lets `verify` pass, and tells whether the day gives it. That is the answer,
    /// unless the day prints it with spaces around, or as a picture that cannot be read.
    fn store(&self, lock: &Lock) -> Result<bool> {
        let mut answers = Answers::read(self.workspace, &self.case)?;
        let stored = match self.printed.as_deref() {
            Some(printed) if printed.trim() == self.answer => printed,
            Some(printed) if printed.trim().contains('\n') && letters::read(printed).is_err() => {
                printed
            }
            _ => &self.answer,
        };
        answers.set(self.part, stored);
        if stored.trim() != self.answer {
            answers.annotate(self.part, &format!("reads as {}", self.answer));
        }
        answers.write(&self.case, lock)?;
        Ok(self.printed.as_ref().is_some_and(|printed| verdict::are_same(stored, printed)))
    }
}

fn unanswered(workspace: &Workspace, case: &Case, part: Part) -> Result<Answers> {
    let answers = Answers::read(workspace, case)?;
    if let Some(stored) = answers.get(part) {
        let shown = workspace.shown(&case.answers);
        bail!(
            "part {part} is already stored as {}; remove it from {shown} to submit",
            one_line(&stored)
        );
    }
    Ok(answers)
}

fn check_other_inputs(runner: Runner, own: &Case, part: Part) -> Result<()> {
    let cases = case::of_day(runner.binaries.workspace, own.day)?;
    for other in cases.iter().filter(|case| case.input != own.input) {
        for verdict in verdict::check(runner, other, &[part]) {
            if let Some(failure) = &verdict.failure {
                bail!("{} fails: {failure}", verdict.subject());
            }
        }
    }
    Ok(())
}
