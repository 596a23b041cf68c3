//! Picks the day for a command that was given none.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Result, bail};
use harness::{Day, output};

use crate::workspace::{Workspace, files_below, modified};

/// Also prints which day it chose.
pub fn choose(workspace: &Workspace) -> Result<Day> {
    let (day, reason) = if let Some(day) = of_current_folder(workspace) {
        (day, "the day of this folder")
    } else if let Some(day) = edited_last(workspace) {
        (day, "the day edited last")
    } else {
        bail!("there is no day yet; run `cargo xtask new DAY` to add one");
    };
    output::note(format_args!("Using {day}, {reason}"));
    Ok(day)
}

fn of_current_folder(workspace: &Workspace) -> Option<Day> {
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
