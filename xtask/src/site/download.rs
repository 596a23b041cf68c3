//! Downloads a day's input, text, example and answers into `inputs`. It never overwrites what the
//! user wrote.

use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use harness::{Day, Part, atomic, input, output};

use super::candidates::{self, Candidate};
use super::client::{NotUnlocked, Site};
use super::page::Page;
use super::saved_examples::SavedExamples;
use super::{clock, reply, saved_page};
use crate::calendar;
use crate::inputs::answers::{AnswerText, Answers};
use crate::inputs::case::Case;
use crate::workspace::{self, Lock, Workspace};

/// Extra time to wait after the unlock, in case the local clock is fast.
const AFTER_UNLOCK: Duration = Duration::from_secs(1);

/// Seconds before each retry, in case the local clock is faster still.
const RETRY_PAUSES: [u64; 4] = [3, 3, 5, 10];

/// The saved text, if the input is saved too.
pub fn saved_with_input(workspace: &Workspace, day: Day) -> Option<Page> {
    let own = Case::own(workspace, day);
    input::read_file(&own.input).and_then(|text| input::check(&text)).ok()?;
    saved_page::read(workspace, day).ok()?
}

/// Whether everything that the site has for this day is already saved.
pub fn is_complete(workspace: &Workspace, day: Day) -> bool {
    let parts = calendar::parts(day);
    let answers = Answers::read(&Case::own(workspace, day));
    answers.is_ok_and(|answers| parts.iter().all(|&part| answers.get(part).is_some()))
        && saved_with_input(workspace, day).is_some_and(|page| {
            page.articles.len() >= parts.len()
                && saved_page::has_all_markdown(workspace, day, &page)
        })
}

/// Downloads everything for a day, and returns its page. A locked day is an error unless `wait` is
/// set.
pub fn all_of_day(workspace: &Workspace, day: Day, wait: bool, timeout: Duration) -> Result<Page> {
    calendar::ensure_exists(day)?;
    if !wait {
        clock::ensure_open(day).map_err(|locked| anyhow!("{locked}; add --wait to count down"))?;
    }
    // Check this before the countdown, while there is still time to fix a missing token.
    let site = &Site::new(workspace, day, timeout)?;
    wait_for_unlock(day);
    let lock = &workspace.lock()?;
    let pauses: &[_] = if wait { &RETRY_PAUSES } else { &[] };
    let is_new = until_unlocked(pauses, || input(site, lock))?;
    let page = until_unlocked(pauses, || text(site, lock))?;
    answers(site, &reply::solved(&page)?, is_new, lock)?;
    Ok(page)
}

/// The saved page, or else the site's.
pub fn page(workspace: &Workspace, day: Day, timeout: Duration) -> Result<Page> {
    if let Some(page) = saved_page::read(workspace, day)? {
        return Ok(page);
    }
    clock::ensure_open(day)?;
    text(&Site::new(workspace, day, timeout)?, &workspace.lock()?)
}

/// The texts of `page` that could be examples, judged by the user's input if that is saved.
pub fn candidates(workspace: &Workspace, day: Day, page: &Page) -> Vec<Candidate> {
    candidates::of(page, &input::read_file(&Case::own(workspace, day).input).unwrap_or_default())
}

/// Reminds a user who submits in the browser how to get part 2.
pub fn note_missing_part(day: Day, page: &Page) {
    if page.articles.len() < calendar::parts(day).len() {
        output::note(format_args!(
            "note: once part 1 is solved, run `cargo xtask fetch {day}` to get part 2"
        ));
    }
}

/// Counts down, if the day is still locked.
fn wait_for_unlock(day: Day) {
    if clock::count_down(&format!("{day} unlocks in"), clock::unlock(day)) {
        thread::sleep(AFTER_UNLOCK);
    }
}

fn until_unlocked<T>(pauses: &[u64], mut request: impl FnMut() -> Result<T>) -> Result<T> {
    for &pause in pauses {
        match request() {
            Err(error) if error.is::<NotUnlocked>() => {}
            result => return result,
        }
        output::note(format_args!("Still locked, so your clock may be fast; retrying in {pause}s"));
        thread::sleep(Duration::from_secs(pause));
    }
    request()
}

/// Downloads the page, saves its text and example, and returns it.
pub fn text(site: &Site, lock: &Lock) -> Result<Page> {
    let Site { workspace, day, .. } = *site;
    atomic::remove_temp_files(&workspace.inputs(day));
    let page = site.page(lock).context("cannot fetch the puzzle")?;
    let known = saved_page::read(workspace, day).ok().flatten().map_or(0, |old| old.articles.len());
    // A problem with the example must not stop the rest. Examples are saved before the page, so
    // that if this is killed in between, the next fetch tries them again.
    if let Err(error) = examples(site, &page, known, lock) {
        output::note(format_args!("note: the example was not saved: {error:#}"));
    }
    let markdown = workspace.inputs(day).join(saved_page::MARKDOWN);
    match saved_page::add_markdown(&markdown, &page, known, lock) {
        Ok(true) => output::print(format_args!("Saved {markdown}"))?,
        Ok(false) => {}
        Err(error) => output::note(format_args!(
            "note: {markdown} was not updated: {error:#}\nFix that, and run `cargo xtask fetch {day}`. \
             `cargo xtask read {day}` shows the whole puzzle"
        )),
    }
    if page.articles.len() > known {
        workspace::write(&workspace.inputs(day).join(saved_page::PAGE), &page.html)?;
    }
    Ok(page)
}

/// Returns true if the input was downloaded, and false if it already existed.
fn input(site: &Site, lock: &Lock) -> Result<bool> {
    let own = Case::own(site.workspace, site.day);
    let shown = &own.input;
    workspace::ensure_no_broken_symlink(&own.input)?;
    let is_wanted = || {
        !own.has_input() || input::read_file(&own.input).is_ok_and(|text| input::is_refusal(&text))
    };
    if is_wanted() {
        let input = site.input(lock).context("cannot fetch your input")?;
        // The user may have pasted it in the meantime.
        if is_wanted() {
            workspace::write(&own.input, input)?;
            output::print(format_args!("Saved {shown}"))?;
            return Ok(true);
        }
    }
    if let Err(error) = input::read_file(&own.input).and_then(|text| input::check(&text)) {
        // Git tracks such a file, and would commit a download in its place as plain text.
        let is_tracked = error.is::<input::Placeholder>();
        let advice = if is_tracked { "" } else { ", which you can delete to fetch it again" };
        return Err(error.context(format!("kept {shown}{advice}")));
    }
    output::print(format_args!("Kept {shown}, which already exists"))?;
    Ok(false)
}

/// `known` is the number of parts that an earlier fetch has seen.
fn examples(site: &Site, page: &Page, known: usize, lock: &Lock) -> Result<()> {
    let Site { workspace, day, .. } = *site;
    let candidates = candidates(workspace, day, page);
    let mut saved = SavedExamples::new(workspace, day, &candidates);
    // A fresh clone has the committed examples but no saved page, so every part looks new. Skip the
    // parts that are already solved, or a likely answer that the user removed would be added again.
    let is_clone = known == 0 && saved.has_first();
    let settled = if is_clone { reply::solved(page)?.len() } else { known };
    let new_parts = calendar::parts(day).get(settled..).unwrap_or_default();
    let filled = saved.fill(new_parts, lock);
    saved.messages.iter().try_for_each(output::print).and(filled)?;
    if candidates.iter().any(|candidate| new_parts.contains(&candidate.part)) {
        output::print(format_args!("To pick another example, run `cargo xtask example {day}`"))?;
    }
    Ok(())
}

fn answers(site: &Site, solved: &[String], input_is_new: bool, lock: &Lock) -> Result<()> {
    if solved.is_empty() {
        return Ok(());
    }
    let own = Case::own(site.workspace, site.day);
    let answers = Answers::read(&own)?;
    let solved = || Part::BOTH.into_iter().zip(solved);
    if !input_is_new && solved().any(|(part, _)| answers.get(part).is_none()) {
        ensure_same_input(site, &own, lock).context("no answer was stored")?;
    }
    for (part, answer) in solved() {
        let answer = &AnswerText::from(answer.as_str());
        let message = match answers.get(part) {
            Some(stored) if stored == *answer => format!("{answer} is already stored"),
            // `submit` stores an unreadable picture as the day prints it.
            Some(stored) if stored.canonical().contains('\n') => {
                format!("kept the stored picture; the site has {answer}")
            }
            Some(stored) => format!(
                "the site's {answer} differs from the stored {stored}, which is kept; if that is \
                 wrong, remove it from {} and fetch again",
                own.answers
            ),
            None => {
                Answers::update(&own, lock, |answers| answers.set(part, answer))?;
                format!("stored {answer}")
            }
        };
        output::print(format_args!("Part {part}: {message}"))?;
    }
    Ok(())
}

/// The answers for another input would make `verify` fail a correct solution.
fn ensure_same_input(site: &Site, own: &Case, lock: &Lock) -> Result<()> {
    let theirs = site.input(lock).context("cannot compare your input with the site's")?;
    let (theirs, ours) = (input::decode(theirs)?, input::read_file(&own.input)?);
    // Editors strip trailing spaces.
    ensure!(
        theirs.lines().map(str::trim_end).eq(ours.lines().map(str::trim_end)),
        "{} differs from the site's input. It may be another day's, a paste that was cut short, or \
         from another account than the token. Move the file away and fetch again, or use the token \
         of the account that it is from",
        own.input
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_locked_day_is_retried_and_only_a_few_times() {
        let tries = |error: fn() -> anyhow::Error| {
            let mut count = 0;
            let request = || {
                count += 1;
                Err::<(), _>(error().context("cannot fetch"))
            };
            until_unlocked(&[0; 2], request).unwrap_err();
            count
        };
        assert_eq!((tries(|| anyhow!(NotUnlocked)), tries(|| anyhow!("HTTP 503"))), (3, 1));
    }
}
