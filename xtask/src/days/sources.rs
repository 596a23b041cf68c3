//! Finds the files that a build may have read.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::cargo::Artifact;
use crate::workspace::{Workspace, files_below};

/// Every file of the crate's folder, and any other that cargo lists for it. `libraries` are the
/// folders of the local crates that are no day.
pub fn of(workspace: &Workspace, artifact: &Artifact, libraries: &[&Path]) -> BTreeSet<PathBuf> {
    let listed = listed(artifact).into_iter().map(|source| workspace.root.join(source));
    // A binary's list repeats the sources of every library, which is checked by itself.
    let is_a_librarys = |source: &PathBuf| {
        libraries.iter().any(|&folder| folder != artifact.folder() && source.starts_with(folder))
    };
    listed.filter(|source| !is_a_librarys(source)).chain(files_below(artifact.folder())).collect()
}

/// From the makefile rule beside a built file: `NAME.d`, or that without a library's `lib`.
fn listed(artifact: &Artifact) -> Vec<String> {
    let rule = artifact.filenames.iter().find_map(|file| {
        let stem = Path::new(file).file_stem()?.to_str()?;
        let read =
            |stem| fs::read_to_string(Path::new(file).with_file_name(format!("{stem}.d"))).ok();
        stem.strip_prefix("lib").and_then(read).or_else(|| read(stem))
    });
    let rule = rule.unwrap_or_default();
    let (_, sources) =
        rule.lines().next().and_then(|line| line.split_once(": ")).unwrap_or_default();
    // A space within a path has a backslash before it.
    sources
        .replace("\\ ", "\0")
        .split(' ')
        .filter(|path| !path.is_empty())
        .map(|path| path.replace('\0', " "))
        .collect()
}
