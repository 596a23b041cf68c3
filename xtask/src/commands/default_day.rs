//! Picks the day for a command that was given none.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Result, bail};
use harness::{Day, output};

use crate::workspace::{Workspace, files_below, modified, write};

/// What the command will do with the day.
#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    /// It only runs, shows or downloads the day, so a wrong choice costs nothing.
    Harmless,
    /// It sends or stores an answer.
    Lasting,
}

/// Also prints which day it chose.
pub fn choose(workspace: &Workspace, effect: Effect) -> Result<Day> {
    let (day, reason) = if let Some(day) = of_current_folder(workspace) {
        (day, "the day of this folder")
    } else if let Some(day) = edited_last(workspace) {
        // A formatter or a pull can make another day's files the newest.
        if effect == Effect::Lasting
            && let Some(chosen) = chosen_last(workspace)
            && chosen != day
        {
            bail!(
                "{day} was edited last, but the day that you last chose is {chosen}; name the day \
                 that you mean, or run `cargo xtask run {day}` to switch to that day"
            );
        }
        (day, "the day edited last")
    } else {
        bail!("there is no day yet; run `cargo xtask new DAY` to add one");
    };
    output::note(format_args!("Using {day}, {reason}"));
    Ok(day)
}

/// Notes that the user is working on `day`. A failure is reported, but does not stop the command.
pub fn remember(workspace: &Workspace, day: Day) {
    if chosen_last(workspace) != Some(day)
        && let Err(error) =
            chosen_last_file(workspace).and_then(|file| write(&file, day.to_string()))
    {
        output::note(format_args!("note: cannot remember that you chose {day}: {error:#}"));
    }
}

/// The day that was last remembered, unless its crate has been removed since.
fn chosen_last(workspace: &Workspace) -> Option<Day> {
    let day = fs::read_to_string(chosen_last_file(workspace).ok()?).ok()?.parse().ok()?;
    workspace.days.contains_key(&day).then_some(day)
}

fn chosen_last_file(workspace: &Workspace) -> Result<PathBuf> {
    Ok(workspace.scratch()?.join("last-day"))
}

pub fn of_current_folder(workspace: &Workspace) -> Option<Day> {
    let here = env::current_dir().and_then(fs::canonicalize).ok()?;
    let is_in = |folder: &Path| folder.canonicalize().is_ok_and(|folder| here.starts_with(folder));
    let mut days = workspace.days.iter();
    days.find(|&(&day, package)| is_in(package.folder()) || is_in(&workspace.inputs(day)))
        .map(|(&day, _)| day)
}

/// The day with the most recently modified source file or manifest.
fn edited_last(workspace: &Workspace) -> Option<Day> {
    let is_code =
        |file: &&PathBuf| file.extension().is_some_and(|end| end == "rs" || end == "toml");
    let last_edit =
        |folder| files_below(folder).iter().filter(is_code).map(|it| modified(it)).max();
    let days = workspace.days.iter();
    days.max_by_key(|(_, package)| last_edit(package.folder())).map(|(&day, _)| day)
}
