//! Tells whether what cargo kept from an earlier build is from the sources as they are now.
//!
//! Cargo only asks whether a source that it knows of is newer than the build. So it misses an older
//! file that is moved into place, the files of another checkout, and what a build script reads. A
//! stamp records, for each built file, exactly which files were there when it was built.

use std::collections::HashSet;
use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use itertools::Itertools;

use super::cargo::Artifact;
use super::sources;
use crate::workspace::{self, Workspace, digest, modified};

/// A built file and its sources, as they are on disk.
pub struct Build<'a> {
    pub artifact: &'a Artifact,
    built: Option<SystemTime>,
    /// The sources whose change cargo could have missed, each with a digest of its state.
    sources: Vec<(PathBuf, String)>,
    /// Cargo builds `common` and the days again for each checkout, by `AOC_CHECKOUT` in
    /// `.cargo/config.toml`.
    is_from_this_checkout: bool,
    stamp_file: PathBuf,
    /// What that file says, if it is about this very build.
    stamp: Option<String>,
}

impl<'a> Build<'a> {
    pub fn inspect_all(workspace: &Workspace, artifacts: &'a [Artifact]) -> Vec<Self> {
        let is_day = |it: &Artifact| workspace.days.values().any(|day| day.id == it.package_id);
        let libraries =
            artifacts.iter().filter(|it| !is_day(it)).map(Artifact::folder).collect_vec();
        let scripts = artifacts.iter().filter(|it| it.is_build_script()).collect_vec();

        let inspect = |artifact: &'a Artifact| {
            let file = artifact.filenames.first()?;
            let built = modified(Path::new(file));
            let has_script = scripts.iter().any(|script| script.package_id == artifact.package_id);
            // Cargo has seen a newer file and found no use for it, unless a script may read it.
            let is_known_to_cargo = |source: &Path| {
                modified(source) > built
                    && (!has_script || source.extension() == Some("rs".as_ref()))
            };
            let sources = sources::of(workspace, artifact, &libraries).into_iter();
            let sources = sources.filter(|source| !is_known_to_cargo(source)).map(with_state);

            let stamp_file = workspace.target.join("xtask").join("stamps").join(digest(file));
            let stamp = fs::read_to_string(&stamp_file).ok();
            Some(Self {
                artifact,
                built,
                sources: sources.collect(),
                is_from_this_checkout: is_day(artifact) || artifact.target.name == "common",
                stamp: stamp.filter(|stamp| stamp.starts_with(&digest(built))),
                stamp_file,
            })
        };
        artifacts.iter().filter_map(inspect).collect()
    }

    /// Whether it is unchanged since it was stamped.
    pub fn is_stamped(&self) -> bool {
        let Some(stamp) = &self.stamp else { return false };
        let states: HashSet<_> = stamp.split(' ').collect();
        self.sources.iter().all(|(_, state)| states.contains(state.as_str()))
    }

    pub fn is_current(&self) -> bool {
        match self.stamp {
            _ if !self.artifact.fresh => true,
            Some(_) => self.is_stamped(),
            // `cargo run` leaves no stamp.
            None => {
                self.is_from_this_checkout && self.sources.iter().all(|(it, _)| self.was_there(it))
            }
        }
    }

    pub fn stamp(&self) -> Result<()> {
        self.stamp_file.parent().map(workspace::create_folder).transpose()?;
        let states = self.sources.iter().map(|(_, state)| state).join(" ");
        fs::write(&self.stamp_file, format!("{} {states}", digest(self.built)))
            .with_context(|| format!("cannot write {}", self.stamp_file.display()))
    }

    /// Whether neither `source` nor a folder that holds it has been replaced since the build.
    fn was_there(&self, source: &Path) -> bool {
        let is_touched = |path: &Path| {
            let is_old = |file: Metadata| changed(&file) < self.built;
            !(path.metadata().is_ok_and(is_old) && path.symlink_metadata().is_ok_and(is_old))
        };
        // A swap file touches its folder alone. On Unix, a folder that moves touches its parent too.
        let may_have_moved =
            |(folder, parent)| is_touched(folder) && (!cfg!(unix) || is_touched(parent));
        let depth = source.ancestors().position(|path| path.join("Cargo.toml").exists());
        let mut folders = source.ancestors().skip(1).tuple_windows().take(depth.unwrap_or(0));
        !is_touched(source) && !folders.any(may_have_moved)
    }
}

fn with_state(path: PathBuf) -> (PathBuf, String) {
    let state = path.metadata().ok().map(|file| (file.len(), file.modified().ok(), changed(&file)));
    let digest = digest((path.as_os_str(), state));
    (path, digest)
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
