//! Adds a day from the files in `template/`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use harness::{Day, Part};

use crate::workspace::{self, Workspace};
use crate::{calendar, process};

/// A file name and its template.
type File = (&'static str, &'static str);

const CRATE: [File; 3] = [
    ("Cargo.toml", include_str!("../template/Cargo.toml.in")),
    ("src/lib.rs", include_str!("../template/lib.rs.in")),
    ("src/main.rs", include_str!("../template/main.rs.in")),
];
const EXAMPLE: [File; 2] = [
    ("example.answers.toml", include_str!("../template/example.answers.toml.in")),
    ("example.txt", ""),
];

/// Adds the day's crate, or only its missing files, and returns their names. If adding the crate
/// fails, everything is rolled back.
pub fn add_day(workspace: &Workspace, day: Day) -> Result<Vec<String>> {
    let _lock = workspace.lock()?;
    let name = format!("crates/day{day}");
    let folder =
        workspace.days.get(&day).map_or(workspace.root.join(&name), |it| it.folder().into());
    if folder.symlink_metadata().is_ok() {
        let added = add_missing(&folder, &CRATE, day)?;
        return Ok(added.iter().map(|file| format!("{name}/{file}")).collect());
    }
    let staging = workspace.root.join(".new-day");
    let mut created = Vec::new();
    remove(&staging);
    let result = create_day(workspace, day, &folder, &staging, &mut created);
    remove(&staging);
    if let Err(error) = result {
        for path in created.iter().rev() {
            remove(path);
        }
        return Err(error);
    }
    Ok(vec![name])
}

/// Adds each path to `created`, so that the caller can roll back.
fn create_day(
    workspace: &Workspace,
    day: Day,
    folder: &Path,
    staging: &Path,
    created: &mut Vec<PathBuf>,
) -> Result<()> {
    let inputs = workspace.inputs(day);
    if inputs.symlink_metadata().is_err() {
        created.push(inputs.to_path_buf());
    }
    for file in add_missing(&inputs, &EXAMPLE, day)? {
        created.push(inputs.join(file).to_path_buf());
    }
    // A folder under `crates` without a manifest breaks every cargo command, so the crate is written
    // elsewhere and then moved in.
    add_missing(&staging.join("crate"), &CRATE, day)?;
    fs::rename(staging.join("crate"), folder)
        .with_context(|| format!("cannot create crates/day{day}"))?;
    created.push(folder.to_owned());
    update_lock_file(workspace, staging).context("cannot update Cargo.lock")
}

/// Writes the `files` that are missing from `folder`, and returns their names.
fn add_missing(folder: &Path, files: &[File], day: Day) -> Result<Vec<&'static str>> {
    let mut added = Vec::new();
    for &(name, template) in files {
        let path = folder.join(name);
        if path.symlink_metadata().is_err() {
            workspace::write(&path, fill(template, day))?;
            added.push(name);
        }
    }
    Ok(added)
}

/// Cargo rewrites the file in place, so a full disk truncates it. Restoring a backup by renaming
/// needs no free space.
fn update_lock_file(workspace: &Workspace, staging: &Path) -> Result<()> {
    let [file, copy] = [&workspace.root, staging].map(|folder| folder.join("Cargo.lock"));
    let update = |flags: &[&str]| {
        if file.exists() {
            fs::copy(&file, &copy).context("cannot write a backup of it")?;
        }
        let updated =
            process::output_of(process::cargo().args(["update", "--workspace"]).args(flags));
        if updated.is_err() {
            let _ = if copy.exists() { fs::rename(&copy, &file) } else { fs::remove_file(&file) };
        }
        updated.map(drop)
    };
    // Only a machine that has never built the workspace needs the network.
    update(&["--offline"]).or_else(|offline| update(&[]).context(offline))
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
