mod accepted;
mod mistakes;
mod options;
mod other_inputs;
mod question;
mod submission;

use std::fs;

use anyhow::{Context, Result, bail, ensure};
use harness::{Day, Part, output};

use self::mistakes::ensure_worth_sending;
use self::options::Options;
use self::submission::Submission;
use super::default_day::Effect;
use super::options::DayAndPart;
use super::target::Target;
use crate::calendar;
use crate::inputs::answers::{AnswerText, Answers};
use crate::inputs::case::Case;
use crate::inputs::guesses::Guesses;
use crate::site::page::Page;
use crate::site::{Reply, Site, Verdict, clock, download, page};
use crate::terminal::indented;
use crate::workspace::{self, Lock, Workspace};

const NOT_SENT: &str = "nothing was sent";

/// The answer that the site's form sends for an event's last star.
const CLAIM: &str = "0";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    day: DayAndPart,
    #[command(flatten)]
    options: Options,
}

pub fn execute(workspace: &Workspace, Args { day, options }: &Args) -> Result<()> {
    let (day, part) = choose(workspace, &day.target()?)?;
    let site = &Site::new(workspace, day, options.timeout.for_request())?;
    clock::ensure_open(day).context(NOT_SENT)?;
    if !calendar::parts(day).contains(&part) {
        return claim_last_star(site, options);
    }
    let submission = ready_to_send(workspace, day, part, options).context(NOT_SENT)?;
    let answer = &submission.answer;

    // Another command may have sent an answer meanwhile. The lock lasts until the reply is stored.
    let lock = &workspace.lock()?;
    let guesses = Guesses::read(workspace, day).context(NOT_SENT)?;
    ensure_worth_sending(answer, &submission.own, part, &guesses, options.force)
        .context(NOT_SENT)?;
    clock::ensure_wait_is_over(guesses.wait_until, clock::now()).context(NOT_SENT)?;
    let marker_file = workspace.inputs(day).join("awaiting-reply");
    if let Ok(earlier) = fs::read_to_string(&*marker_file) {
        let earlier = indented(&earlier);
        output::note(format_args!(
            "note: an earlier submit was interrupted; the site may have judged {earlier}"
        ));
    }
    // The marker survives if this process is killed. Writing it also proves that the folder is
    // writable before anything is sent.
    let sending = format!("{} for part {part}", answer.0);
    workspace::write(&marker_file, &sending).context(NOT_SENT)?;
    output::note(format_args!("Sending {} of {day}", indented(&sending)));
    let outcome = send(site, part, answer, lock).and_then(|(reply, _)| {
        ensure_right(reply, &guesses, day, answer)?;
        accepted::store(&submission, lock)
    });
    let _ = fs::remove_file(&*marker_file);
    outcome?;

    if !calendar::parts(day).contains(&Part::Two) {
        output::note(format_args!("Run `cargo xtask submit {day} 2` to claim the last star"));
    } else if part == Part::One {
        show_part_2(site, lock);
    }
    Ok(())
}

/// Computes and checks the answer, and then asks or counts down if it must. Those can take long, so
/// this does not hold the lock.
fn ready_to_send(
    workspace: &Workspace,
    day: Day,
    part: Part,
    options: &Options,
) -> Result<Submission> {
    let mut submission = Submission::prepare(workspace, day, part, options)?;
    let mut has_asked = false;
    loop {
        let guesses = Guesses::read(workspace, day)?;
        let answer = &submission.answer;
        ensure_worth_sending(answer, &submission.own, part, &guesses, options.force)?;
        if !options.wait {
            clock::ensure_wait_is_over(guesses.wait_until, clock::now())?;
        }
        let asked_now = !has_asked && question::confirm(&submission, options.force)?;
        has_asked |= asked_now;
        let has_waited =
            clock::count_down(&format!("{answer} will be sent in"), guesses.wait_until);
        if !asked_now && !has_waited {
            return Ok(submission);
        }

        // The user may have changed the code, its manifest, an input or an answers file meanwhile.
        let again = Submission::prepare(&Workspace::find()?, day, part, options)
            .with_context(|| format!("the answer was {answer}, but something has changed"))?;
        ensure!(
            again.answer == *answer,
            "the answer has changed from {} to {} while `submit` waited; run it again to send the \
             new one",
            indented(&answer.0),
            indented(&again.answer.0)
        );
        submission = again;
    }
}

/// The star is already won, so a failure here is only a note.
fn show_part_2(site: &Site, lock: &Lock) {
    let page = download::text(site, lock);
    if let Err(error) = page.and_then(|page| output::print("").and(page::show(&page, 1))) {
        output::note(format_args!(
            "note: cannot show part 2: {error:#}\nRun `cargo xtask fetch {}` to try again",
            site.day
        ));
    }
}

/// Prints the day and part that it chooses, unless the user named them.
fn choose(workspace: &Workspace, target: &Target) -> Result<(Day, Part)> {
    let day = target.day_or_default(workspace, Effect::Lasting).context(NOT_SENT)?;
    if let Some(part) = target.part {
        return Ok((day, part));
    }
    let own = Case::own(workspace, day);
    let stored = Answers::read(&own)?.parts();
    let part = Part::BOTH.into_iter().find(|part| !stored.contains(part));
    let part = part.with_context(|| {
        format!(
            "both parts are already stored; if an answer is wrong, remove it from {} to submit",
            own.answers
        )
    })?;
    output::note(format_args!("Using part {part}, the first without a stored answer"));
    Ok((day, part))
}

/// An event's last star has no answer. The site gives it to whoever has all the others.
fn claim_last_star(site: &Site, options: &Options) -> Result<()> {
    let Site { workspace, day, .. } = *site;
    if options.wait {
        let guesses = Guesses::read(workspace, day).context(NOT_SENT)?;
        clock::count_down("The last star will be claimed in", guesses.wait_until);
    }
    let (lock, year) = (&workspace.lock()?, day.year);
    let guesses = Guesses::read(workspace, day).context(NOT_SENT)?;
    clock::ensure_wait_is_over(guesses.wait_until, clock::now()).context(NOT_SENT)?;
    output::note(format_args!("Claiming the last star of {year}, which needs no answer"));
    let missing =
        format!("the site did not award the last star: other stars of {year} are missing");
    let (reply, closing_page) = send(site, Part::Two, &CLAIM.into(), lock)?;
    match reply.verdict {
        Verdict::Right => {
            show_part_2(site, lock);
            output::print("")?;
            page::show(&closing_page, 0)?;
            output::print(format_args!("\nYou have every star of {year}. Congratulations!"))
        }
        Verdict::Unknown(text) => bail!("{missing}. It said: {}", indented(&text)),
        _ => bail!("{missing}, unless you have it already"),
    }
}

/// Sends the answer and updates `guesses.toml`. A "too soon" reply is an error.
fn send(site: &Site, part: Part, answer: &AnswerText, lock: &Lock) -> Result<(Reply, Page)> {
    let (reply, page) = site.submit(part, &answer.0, lock)?;
    if let Err(error) = store_reply(site, part, answer, &reply, lock) {
        output::error(&error.context("cannot save the site's reply"));
    }
    if reply.verdict == Verdict::TooSoon {
        let left = reply.wait.map_or("a while".to_owned(), clock::format_wait);
        bail!("too soon after your last answer, so the site did not check this one; wait {left}");
    }
    Ok((reply, page))
}

/// Stores a wrong answer, and any wait that the site asks for.
fn store_reply(
    site: &Site,
    part: Part,
    answer: &AnswerText,
    reply: &Reply,
    lock: &Lock,
) -> Result<()> {
    // Read again, since the user may have edited the file during the request.
    let guesses = Guesses::read(site.workspace, site.day)?;
    // Rounded up, so that the wait is never cut short.
    let wait_until = reply.wait.map(|wait| (clock::now() + wait).as_secs() as i64 + 1);
    match (&reply.verdict, wait_until) {
        (Verdict::Wrong { bound, .. }, _) => {
            guesses.store_wrong(part, answer, *bound, wait_until, lock)
        }
        (_, Some(end)) => guesses.store_wait(end, lock),
        (_, None) => Ok(()),
    }
}

fn ensure_right(reply: Reply, guesses: &Guesses, day: Day, answer: &AnswerText) -> Result<()> {
    match reply.verdict {
        Verdict::Right => Ok(()),
        Verdict::Wrong { bound, is_for_another_account } => {
            let mut message = format!("{answer} is not the right answer");
            if let Some(bound) = bound {
                message += &format!(": it is {}", bound.name());
            }
            if let Some(wait) = reply.wait {
                message += &format!("; wait {} to try again", clock::format_wait(wait));
            }
            if is_for_another_account {
                message += &format!(
                    "\nThe site says that it is right for someone else, so input.txt and the token \
                     may be from different accounts. To send it again, delete its entry in {}",
                    guesses.path
                );
            }
            bail!(message)
        }
        Verdict::Unknown(text) => bail!(
            "the site sent an unknown reply; check the puzzle's page before you try again: {}",
            indented(&text)
        ),
        Verdict::WrongLevel | Verdict::TooSoon => bail!(
            "that part is already solved, or not yet open, so {answer} was not checked; \
             run `cargo xtask fetch {day}` to store the answers of solved parts"
        ),
    }
}
