//! Adds a day from the files in `template/`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use common::support::atomic;
use common::{Day, Part};

use crate::workspace::{self, Workspace};
use crate::{calendar, process};

const TEMPLATE: [(&str, &str); 3] = [
    ("Cargo.toml", include_str!("../template/Cargo.toml.in")),
    ("src/lib.rs", include_str!("../template/lib.rs.in")),
    ("src/main.rs", include_str!("../template/main.rs.in")),
];
const ANSWERS_TEMPLATE: &str = include_str!("../template/example.answers.toml.in");

/// Tells whether the day was missing. A failure leaves everything as it was.
pub fn add_day(workspace: &Workspace, day: Day) -> Result<bool> {
    let _lock = workspace.lock()?;
    let folder = workspace.root.join("crates").join(format!("day{day}"));
    if workspace.days.contains_key(&day) || folder.symlink_metadata().is_ok() {
        return Ok(false);
    }
    let drafts = workspace.root.join(".new-day");
    let mut made = Vec::new();
    remove(&drafts);
    let added = add_example(workspace, day, &mut made).and_then(|()| {
        add_crate(day, &drafts, &folder)?;
        made.push(folder);
        update_lock_file(workspace, &drafts).context("cannot update Cargo.lock")
    });
    remove(&drafts);
    added.inspect_err(|_| made.iter().rev().for_each(|path| remove(path)))?;
    Ok(true)
}

/// Lists in `made` what a failure must take away again.
fn add_example(workspace: &Workspace, day: Day, made: &mut Vec<PathBuf>) -> Result<()> {
    let inputs = workspace.inputs(day);
    if inputs.symlink_metadata().is_err() {
        made.push(inputs.to_path_buf());
    }
    workspace::create_folder(&inputs)?;
    for (name, contents) in [("example.txt", ""), ("example.answers.toml", ANSWERS_TEMPLATE)] {
        let path = inputs.join(name).to_path_buf();
        if path.symlink_metadata().is_err() {
            atomic::write(&path, contents.as_bytes())?;
            made.push(path);
        }
    }
    Ok(())
}

/// A folder under `crates` without a manifest stops cargo altogether, so it arrives whole.
fn add_crate(day: Day, drafts: &Path, folder: &Path) -> Result<()> {
    let draft = drafts.join("crate");
    workspace::create_folder(&draft.join("src"))?;
    for (name, template) in TEMPLATE {
        fs::write(draft.join(name), fill(template, day))
            .with_context(|| format!("cannot write {name}"))?;
    }
    fs::rename(&draft, folder).with_context(|| format!("cannot create {}", folder.display()))
}

/// Cargo rewrites the file in place, so a full disk cuts it off. Renaming a copy back takes no room.
fn update_lock_file(workspace: &Workspace, drafts: &Path) -> Result<()> {
    let [file, copy] = [&workspace.root, drafts].map(|folder| folder.join("Cargo.lock"));
    let update = |flags: &[&str]| {
        if file.exists() {
            fs::copy(&file, &copy).context("cannot write a spare copy of it")?;
        }
        let updated =
            process::output_of(process::cargo().args(["update", "--workspace"]).args(flags));
        if updated.is_err() {
            let _ = if copy.exists() { fs::rename(&copy, &file) } else { fs::remove_file(&file) };
        }
        updated.map(drop)
    };
    // Only a machine that has never built the workspace needs the network.
    update(&["--offline"]).or_else(|first| {
        update(&[]).map_err(|second| match [first, second].map(|error| format!("{error:#}")) {
            [first, second] if first == second => anyhow!(first),
            [first, second] => anyhow!("{first}\nand with the network: {second}"),
        })
    })
}

fn fill(template: &str, day: Day) -> String {
    let has_part2 = calendar::parts(day).contains(&Part::Two);
    template
        .replace("@DAY@", &day.to_string())
        .replace("@CRATE@", &format!("day{day}").replace('-', "_"))
        .replace("@YEAR@", &day.year.to_string())
        .replace("@NUMBER@", &day.number.to_string())
        .replace("@PART2@", if has_part2 { "Unwritten" } else { "Absent" })
}

fn remove(path: &Path) {
    let _ = fs::remove_dir_all(path).or_else(|_| fs::remove_file(path));
}
