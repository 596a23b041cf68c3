//! Finds the inputs in a day's folder. The day's command line and xtask both use these rules.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::text::{check, read_file};
use crate::Day;

/// The files that serve as a day's input when none is named, best first.
const DEFAULTS: [&str; 3] = ["input.txt", "sample.txt", "example.txt"];

/// The text of `inputs/DAY/NAME.txt`, as `parse` gets it. This is for a day's unit tests, and works
/// from any folder of the workspace. Name an example, since other clones lack your own input.
pub fn named(day: Day, name: &str) -> Result<String> {
    let read = || {
        let folder =
            find_folder(day).context("there is no such folder at or above the current one")?;
        let text = read_file(&folder.join(name).with_added_extension("txt"))?;
        check(&text).map(|()| text)
    };
    read().with_context(|| format!("inputs/{day}/{name}.txt"))
}

/// The nearest `inputs/DAY` at or above the current folder, as a relative path.
pub(crate) fn find_folder(day: Day) -> Option<PathBuf> {
    let depth = env::current_dir().ok()?.ancestors().count();
    (0..depth)
        .map(|up| PathBuf::from(format!("{}inputs/{day}", "../".repeat(up))))
        .find(|folder| folder.is_dir())
}

/// The file of `folder` that is the day's input when none is named.
pub fn default_input(folder: &Path) -> Option<&'static str> {
    DEFAULTS.into_iter().find(|name| has_input(&folder.join(name)))
}

/// Whether `path` has contents that must not be overwritten. A broken symlink counts.
pub fn has_input(path: &Path) -> bool {
    path.symlink_metadata().is_ok() && !is_blank(path)
}

/// Whether the file exists but is empty, like a new day's example.
pub fn is_blank(path: &Path) -> bool {
    path.is_file() && read_file(path).is_ok_and(|text| text.is_empty())
}
