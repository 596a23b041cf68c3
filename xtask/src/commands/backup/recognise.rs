//! Tells a backup from any other repository, and the user's files in it from the git host's.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::private_files::is_in_day_folder;
use super::repository::{BRANCH, Repository};
use crate::terminal;

/// Any other repository may well be public.
pub fn ensure_empty_or_a_backup(repository: &Repository) -> Result<()> {
    let (mut has_backup, mut unexpected, mut backup_branch) = (false, None, None);
    for branch in &repository.branches {
        let names = repository.names_on(branch)?;
        ensure!(
            !names.iter().any(|name| is_manifest(name)),
            "that repository holds a workspace, so it could publish your inputs; nothing was sent. \
             Use a separate, private repository"
        );
        // Before this command existed, the manual's steps made a backup with this first commit.
        let is_backup = names.iter().any(|name| is_answers_file(name))
            || repository.has_xtask_commit(&[branch])?
            || repository.has_commit(&["--max-parents=0", "--grep=^Save inputs$", branch])?;
        has_backup |= is_backup;
        if is_backup || names.iter().any(|name| is_in_day_folder(name)) {
            backup_branch = branch.strip_prefix("refs/heads/").map(terminal::indented);
        }
        if let Some(name) = names.iter().find(|name| !is_expected(name)) {
            unexpected = Some(terminal::indented(name));
        }
    }
    if !has_backup && let Some(name) = unexpected {
        bail!(
            "that repository is not a backup, since it has `{name}`, and it could publish your \
             inputs; nothing was sent. Use a new, empty, private repository"
        );
    }
    if !repository.has_main()
        && let Some(branch) = backup_branch
    {
        bail!(
            "the backup's files are on its branch `{branch}`, but must be on `main`. Rename the \
             branch on your git host, or run `git branch -m {branch} main` in the backup's folder"
        );
    }
    Ok(())
}

/// Leaves out a README or licence that the host made, but not one that came from `inputs`.
pub fn names_to_restore(repository: &Repository) -> Result<BTreeSet<String>> {
    let mut names = BTreeSet::new();
    for name in repository.tree.keys() {
        if !is_readme_or_licence(name) || repository.has_xtask_commit(&[BRANCH, "--", name])? {
            names.insert(name.clone());
        }
    }
    Ok(names)
}

fn is_manifest(name: &str) -> bool {
    Path::new(name).ends_with("Cargo.toml") && !is_in_day_folder(name)
}

/// Other people's folders may be named like a day's, but do not have these.
fn is_answers_file(name: &str) -> bool {
    is_in_day_folder(name) && name.ends_with(".answers.toml")
}

/// Whether a new repository or an ordinary backup could have this file.
fn is_expected(name: &str) -> bool {
    let is_text = [".txt", ".md", ".toml", ".html"].iter().any(|end| name.ends_with(end));
    name.starts_with('.')
        || is_readme_or_licence(name)
        || matches!(name, "notes.md" | "timings.json")
        || is_in_day_folder(name) && is_text
}

/// Git hosts offer to create these in a new repository.
fn is_readme_or_licence(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let (stem, extension) = name.split_once('.').unwrap_or((&name, ""));
    matches!(stem, "readme" | "license" | "licence" | "unlicense" | "copying")
        && matches!(extension, "" | "md" | "txt" | "rst")
}
