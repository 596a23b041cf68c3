//! Tells whether what cargo kept from an earlier build is from the sources as they are now.
//!
//! Cargo only asks whether a source is newer than the build. So it misses an older file that is
//! moved into place, and the files of another checkout. A stamp records exactly which files were
//! there when xtask first saw the build.

use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
use itertools::Itertools;

use super::cargo::Artifact;
use crate::workspace::{self, Workspace, digest, files_below, modified};

/// Gives the `artifacts` that may be from other sources, and stamps the rest.
pub fn outdated<'a>(workspace: &Workspace, artifacts: &'a [Artifact]) -> Result<Vec<&'a Artifact>> {
    let stamps = workspace.target.join("xtask").join("stamps");
    let mut outdated = Vec::new();
    for artifact in artifacts {
        let Some(file) = artifact.filenames.first() else { continue };
        let (built, sources) = (modified(Path::new(file)), sources(workspace, artifact, artifacts));
        let stamp =
            format!("{} {}", digest(built), digest(sources.iter().map(state).collect_vec()));
        let stamp_file = stamps.join(digest(file));
        let old_stamp = fs::read_to_string(&stamp_file).unwrap_or_default();
        if stamp == old_stamp {
            continue;
        }
        // A build without a stamp is from plain cargo, and only the files' times can vouch for it.
        let is_vouched_for = || {
            !old_stamp.starts_with(&digest(built))
                && is_built_for_each_checkout(workspace, artifact)
                && sources.iter().all(|source| was_there(source, built))
        };
        if !artifact.is_kept || is_vouched_for() {
            workspace::write(&stamp_file, stamp)?;
        } else {
            outdated.push(artifact);
        }
    }
    Ok(outdated)
}

/// Those that cargo lists, and all of `src`, since it writes no list for a binary while another day
/// fails. A build script may read any file of its crate.
fn sources(workspace: &Workspace, artifact: &Artifact, all: &[Artifact]) -> Vec<PathBuf> {
    let has_script =
        all.iter().any(|it| it.is_build_script() && it.package_id == artifact.package_id);
    let listed = artifact.listed_sources().into_iter().map(|source| workspace.root.join(source));
    let folder = artifact.folder().join(if has_script { "" } else { "src" });
    listed.chain(files_below(&folder)).sorted().dedup().collect()
}

/// `AOC_CHECKOUT` in `.cargo/config.toml` sees to that, for `common` and the days.
fn is_built_for_each_checkout(workspace: &Workspace, artifact: &Artifact) -> bool {
    artifact.target.name == "common"
        || workspace.days.values().any(|day| day.id == artifact.package_id)
}

fn state(path: &PathBuf) -> String {
    let file = path.metadata().ok();
    digest((path, file.map(|file| (file.len(), file.modified().ok(), changed(&file)))))
}

/// Whether neither `source` nor a folder that holds it has been replaced since it was `built`.
fn was_there(source: &Path, built: Option<SystemTime>) -> bool {
    let is_touched = |path: &Path| {
        let is_old = |file: Metadata| changed(&file) < built;
        !(path.metadata().is_ok_and(is_old) && path.symlink_metadata().is_ok_and(is_old))
    };
    // A swap file touches its folder alone. On Unix, a folder that moves touches its parent too.
    let may_have_moved =
        |(folder, parent)| is_touched(folder) && (!cfg!(unix) || is_touched(parent));
    let depth = source.ancestors().position(|path| path.join("Cargo.toml").exists());
    let mut folders = source.ancestors().skip(1).tuple_windows().take(depth.unwrap_or(0));
    !is_touched(source) && !folders.any(may_have_moved)
}

/// When the file was last written or moved. Unlike the time of modification, it cannot be set back.
#[cfg(unix)]
fn changed(file: &Metadata) -> Option<SystemTime> {
    use std::os::unix::fs::MetadataExt;

    let (seconds, nanos) = (file.ctime().try_into().ok()?, file.ctime_nsec().try_into().ok()?);
    SystemTime::UNIX_EPOCH.checked_add(std::time::Duration::new(seconds, nanos))
}

/// A file that is moved shows only in the time of its folder.
#[cfg(not(unix))]
fn changed(file: &Metadata) -> Option<SystemTime> {
    file.modified().ok().max(file.created().ok())
}
