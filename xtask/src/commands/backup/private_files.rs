//! Which files the backup covers. A name is a path from `inputs`, with `/` on every system.

use std::collections::BTreeSet;
use std::fs;
use std::io::ErrorKind;
use std::path::{Component, Path};

use anyhow::{Context, Result, ensure};
use harness::{Day, output};
use itertools::Itertools;

use super::git::Git;
use crate::workspace::last_backup::folder_of;
use crate::workspace::{self, Workspace, is_temporary};

/// The end of the name under which the backup's version of a file is saved after a conflict.
pub const THEIRS: &str = ".theirs";

/// The covered files among those on disk and those `in_backup`.
pub fn find(workspace: &Workspace, in_backup: BTreeSet<String>) -> Result<BTreeSet<String>> {
    let inputs = workspace.path("inputs");
    let mut names = in_backup;
    for name in workspace::list(&inputs)? {
        let (path, name) = (inputs.join(&name), name.display().to_string());
        if path.is_dir() && name.parse::<Day>().is_err() {
            output::note(format_args!(
                "note: {path} is not a day's folder, so it is not backed up"
            ));
        } else {
            add_files(&inputs, name, &mut names)?;
        }
    }
    // Git refuses to look behind a symlink. The link itself stays in the list, and is reported.
    let is_behind_link =
        |name: &str| name.match_indices('/').any(|(end, _)| inputs.join(&name[..end]).is_symlink());
    names.retain(|name| may_be_covered(name) && !is_behind_link(name));

    keep_private(&workspace.root, &names).context("cannot list the private files")
}

/// Those of `names` that git ignores and does not track.
fn keep_private(root: &Path, names: &BTreeSet<String>) -> Result<BTreeSet<String>> {
    // With the index, git would take a name such as `exampl?.txt` for a pattern.
    let check = Git::new(root, &["check-ignore", "--no-index", "--stdin", "-z"]).may_find_nothing();
    let paths = names.iter().map(|name| format!("inputs/{name}\0")).join("");
    let ignored = check.stdin(paths.as_bytes())?.text()?;
    let tracked = Git::new(root, &["ls-files", "-z", "inputs"]).text()?;
    let tracked: BTreeSet<&str> = tracked.split('\0').collect();
    let private = ignored.split('\0').filter(|path| !tracked.contains(path));
    Ok(private.filter_map(|path| path.strip_prefix("inputs/")).map_into().collect())
}

/// The file's exact bytes, or `None` if it is missing.
pub fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    if path.symlink_metadata().is_err_and(|error| error.kind() == ErrorKind::NotFound) {
        // A name that was not UTF-8 has been changed, and must not pass for a missing file.
        let is_mangled = path.to_string_lossy().contains(char::REPLACEMENT_CHARACTER);
        ensure!(!is_mangled, "its name is not UTF-8; rename it");
        return Ok(None);
    }
    ensure!(path.is_file(), "it is not a regular file, or a symlink to one");
    Ok(Some(fs::read(path)?))
}

pub fn is_in_day_folder(name: &str) -> bool {
    folder_of(name).parse::<Day>().is_ok()
}

fn may_be_covered(name: &str) -> bool {
    // This rules out `..` too, so a name from the backup cannot lead out of its folder.
    let is_ordinary = |part| matches!(part, Component::Normal(part) if !is_temporary(part));
    let is_plain_path = Path::new(name).components().all(is_ordinary);
    // `fetch` restores the page, and the other two belong to one machine.
    let is_wanted = match name.split_once('/') {
        Some((_, "puzzle.html" | "awaiting-reply")) => false,
        Some(_) => is_in_day_folder(name),
        None => name != "timings.json",
    };
    let may_hold_token = name.ends_with(".session");
    is_plain_path && is_wanted && !may_hold_token && !name.ends_with(THEIRS)
}

fn add_files(inputs: &Path, name: String, names: &mut BTreeSet<String>) -> Result<()> {
    let path = inputs.join(&name);
    if path.is_dir() && !path.is_symlink() {
        for child in workspace::list(&path)? {
            add_files(inputs, format!("{name}/{}", child.display()), names)?;
        }
    } else {
        // A saved version stands for its file, which may be neither on disk nor at this address.
        names.insert(name.strip_suffix(THEIRS).unwrap_or(&name).to_owned());
    }
    Ok(())
}
