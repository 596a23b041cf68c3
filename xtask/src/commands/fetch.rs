use std::time::Duration;
use std::{io, thread};

use anyhow::{Context, Result, bail};
use common::{Day, Part, atomic, output};
use indicatif::{ProgressBar, ProgressStyle};

use crate::answers::Answers;
use crate::calendar;
use crate::case::Case;
use crate::runner::Timeout;
use crate::site::Site;
use crate::table::cell;
use crate::workspace::{self, Lock, Workspace};

#[derive(clap::Args)]
pub struct Args {
    /// Such as 2023-07
    day: Day,
    /// Count down until the day unlocks
    #[arg(long)]
    wait: bool,
    #[command(flatten)]
    timeout: Timeout,
}

pub fn run(workspace: &Workspace, &Args { day, wait, timeout }: &Args) -> Result<()> {
    calendar::check(day)?;
    let left = calendar::until(calendar::unlock(day));
    if let Some(left) = left.filter(|_| !wait) {
        bail!("{day} unlocks in {}; --wait counts down", calendar::spell(left));
    }
    // Before the countdown, while there is still time to mend a missing token.
    let site = Site::new(workspace, timeout)?;
    if left.is_some() {
        // A little late, in case this clock is fast.
        count_down(day, calendar::unlock(day) + Duration::from_secs(1))?;
    }

    let lock = workspace.lock()?;
    let case = Case::own(workspace, day);
    fetch_input(workspace, &site, &case, &lock)?;
    // Nothing can have been solved of a day that has only just unlocked.
    if left.is_none() {
        fetch_answers(workspace, &site, &case, &lock).context("cannot fetch your answers")?;
    }
    Ok(())
}

fn count_down(day: Day, moment: Duration) -> Result<()> {
    let message = |left| format!("{day} unlocks in {}", calendar::spell(left));
    let line = if output::is_screen(&io::stderr()) {
        ProgressBar::no_length().with_style(ProgressStyle::with_template("{msg}")?)
    } else {
        output::note(message(calendar::until(moment).unwrap_or_default()));
        ProgressBar::hidden()
    };
    // Reads the clock each time, so that a laptop's sleep does not make it late.
    while let Some(left) = calendar::until(moment) {
        line.set_message(message(left));
        thread::sleep(left.min(Duration::from_millis(250)));
    }
    line.finish_and_clear();
    Ok(())
}

fn fetch_input(workspace: &Workspace, site: &Site, case: &Case, lock: &Lock) -> Result<()> {
    let shown = workspace.shown(&case.input);
    let exists = || case.input.symlink_metadata().is_ok() && !case.is_blank();
    if !exists() {
        let input = site.input(case.day, lock).context("cannot fetch your input")?;
        // The user may have pasted it in the meantime.
        if !exists() {
            workspace::create_folder(&workspace.inputs(case.day))?;
            atomic::write(&case.input, &input)?;
            return output::print(format_args!("Saved {shown}"));
        }
    }
    output::print(format_args!("Kept {shown}, which already exists"))
}

fn fetch_answers(workspace: &Workspace, site: &Site, case: &Case, lock: &Lock) -> Result<()> {
    let solved = site.solved(case.day, lock)?;
    if solved.is_empty() {
        return output::print("The site shows no solved part yet");
    }
    let mut answers = Answers::read(workspace, case)?;
    for (part, answer) in Part::BOTH.into_iter().zip(solved) {
        let shown = cell(&answer);
        output::print(match answers.get(part) {
            Some(stored) if stored == answer => format!("Part {part}: {shown} is already stored"),
            Some(stored) if stored.contains('\n') => {
                format!("Part {part}: kept the stored picture; the site has {shown}")
            }
            Some(stored) => {
                format!(
                    "Part {part}: the site's {shown} differs from the stored {}, which is kept",
                    cell(&stored)
                )
            }
            None => {
                answers.set(part, &answer);
                answers.write(case, lock)?;
                format!("Part {part}: stored {shown}")
            }
        })?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_countdown_never_ends_early() {
        let moment = calendar::now() + Duration::from_millis(300);
        count_down(Day::new(2030, 1), moment).unwrap();
        assert!(calendar::now() >= moment);
    }
}
