//! Checks that each artifact was built from the sources as they are now.
//!
//! Cargo only checks whether a source is newer than the build. So it misses an older file that is
//! moved into place, and the files of another checkout that shares the target folder. xtask keeps a
//! stamp for each artifact, which records the exact files that it was built from.

use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use itertools::Itertools;

use super::cargo::{Artifact, Build};
use crate::workspace::{self, Workspace, digest, files_below, modified};

/// The current time by the file system's clock, which lags behind the system's.
pub fn now(workspace: &Workspace) -> Result<SystemTime> {
    let probe = tempfile::tempfile_in(workspace.scratch()?);
    probe.and_then(|file| file.metadata()?.modified()).context("cannot write to the target folder")
}

/// The artifacts that may be from other sources. Cargo was `started` at that time.
pub fn outdated<'a>(
    workspace: &Workspace,
    build: &'a Build,
    started: SystemTime,
) -> Result<Vec<&'a Artifact>> {
    let stamps = workspace.target.join("xtask").join("stamps");
    let mut outdated = Vec::new();
    for artifact in &build.artifacts {
        let Some(file) = artifact.filenames.first() else { continue };
        let stamp_file = stamps.join(digest(file));
        let built = modified(Path::new(file));
        let script_inputs = build_script_inputs(artifact, build);

        let old_stamp = fs::read_to_string(&stamp_file).unwrap_or_default();
        if artifact.is_cached && old_stamp.starts_with(&digest(built)) {
            let sources = old_stamp.lines().skip(1).map(PathBuf::from).collect_vec();
            if old_stamp != stamp(artifact, built, &sources, &script_inputs) {
                outdated.push(artifact);
            }
            continue;
        }

        let sources = sources(workspace, artifact, build);
        // Read before the check below, so that a change at any moment fails one of the two.
        let new_stamp = stamp(artifact, built, &sources, &script_inputs);
        let mut all_sources = sources.iter().chain(&script_inputs);
        let is_current = if artifact.is_cached {
            // Plain cargo built it, so there are only the files' times to go by.
            let read = artifact.dep_info_time().or(built).min(built);
            is_from_this_checkout(workspace, artifact)
                && all_sources.all(|source| is_unchanged_since(source, read))
        } else {
            all_sources.all(|source| {
                source.starts_with(workspace.build_folder())
                    || is_unchanged_since(source, Some(started))
            })
        };
        if is_current {
            workspace::write(&stamp_file, new_stamp)?;
        } else {
            // This stamp matches no sources, so the artifact stays outdated until it is rebuilt.
            workspace::write(&stamp_file, digest(built))?;
            outdated.push(artifact);
        }
    }
    Ok(outdated)
}

/// A line that identifies the build and the state of its inputs, and then a line for each source.
fn stamp(
    artifact: &Artifact,
    built: Option<SystemTime>,
    sources: &[PathBuf],
    script_inputs: &[PathBuf],
) -> String {
    let states = sources.iter().chain(script_inputs).map(|path| {
        let file = path.metadata().ok();
        (path, file.map(|file| (file.len(), file.modified().ok(), changed(&file))))
    });
    let paths = sources.iter().map(|path| path.display()).join("\n");
    format!("{} {}\n{paths}", digest(built), digest((artifact.folder(), states.collect_vec())))
}

fn sources(workspace: &Workspace, artifact: &Artifact, build: &Build) -> Vec<PathBuf> {
    let mut sources = Vec::new();
    for listed in artifact.listed_sources() {
        sources.push(workspace.root.join(listed));
    }
    // Cargo updates the list of a binary's sources only when the whole build succeeds.
    if sources.is_empty() || artifact.executable.is_some() && !build.has_succeeded {
        sources.retain(|source| source.exists());
        sources.extend(files_below(&artifact.folder().join("src")));
    }
    sources
}

/// A build script may read any file of its crate.
fn build_script_inputs(artifact: &Artifact, build: &Build) -> Vec<PathBuf> {
    let mut same_package = build.artifacts.iter().filter(|it| it.package_id == artifact.package_id);
    if !same_package.any(Artifact::is_build_script) {
        return Vec::new();
    }
    files_below(artifact.folder()).into_iter().sorted().collect()
}

fn is_from_this_checkout(workspace: &Workspace, artifact: &Artifact) -> bool {
    // `AOC_CHECKOUT` in `.cargo/config.toml` makes cargo rebuild the days for each checkout.
    if workspace.days.values().any(|day| day.id == artifact.package_id) {
        return true;
    }
    // A library's metadata holds the absolute paths of its sources.
    let metadata = artifact.filenames.iter().find(|file| file.ends_with(".rmeta"));
    let metadata = metadata.and_then(|file| fs::read(file).ok()).unwrap_or_default();
    String::from_utf8_lossy(&metadata).contains(&artifact.target.src_path)
}

/// Whether neither `source` nor a folder that holds it has been replaced since `time`.
fn is_unchanged_since(source: &Path, time: Option<SystemTime>) -> bool {
    let is_touched = |path: &Path| {
        let is_old = |file: Metadata| changed(&file) < time;
        !(path.metadata().is_ok_and(is_old) && path.symlink_metadata().is_ok_and(is_old))
    };
    if is_touched(source) {
        return false;
    }
    let crate_depth = source.ancestors().position(|path| path.join("Cargo.toml").exists());
    let folders = source.ancestors().skip(1).tuple_windows().take(crate_depth.unwrap_or(0));
    for (folder, parent) in folders {
        // An editor's swap file touches only its folder. On Unix, a move touches the parent too.
        if is_touched(folder) && (!cfg!(unix) || is_touched(parent)) {
            return false;
        }
    }
    true
}

/// When the file was last written or moved. Unlike the modification time, this cannot be set back.
#[cfg(unix)]
fn changed(file: &Metadata) -> Option<SystemTime> {
    use std::os::unix::fs::MetadataExt;

    let (seconds, nanos) = (file.ctime().try_into().ok()?, file.ctime_nsec().try_into().ok()?);
    SystemTime::UNIX_EPOCH.checked_add(std::time::Duration::new(seconds, nanos))
}

/// Here, moving a file changes only its folder's time.
#[cfg(not(unix))]
fn changed(file: &Metadata) -> Option<SystemTime> {
    file.modified().ok().max(file.created().ok())
}
