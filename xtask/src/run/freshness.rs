//! Tells whether what cargo kept from an earlier build is from the sources as they are now.
//!
//! Cargo only asks whether a source is newer than the build. So it misses an older file that is
//! moved into place, and the files of another checkout. A stamp records, for each built file,
//! exactly which source files it came from.

use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};

use super::cargo::Artifact;
use crate::workspace::{self, Workspace, digest};

/// A built file and its sources, as they are on disk.
pub struct Build<'a> {
    pub artifact: &'a Artifact,
    built: Option<SystemTime>,
    sources: Vec<PathBuf>,
    /// What its stamp would say now: a digest of the built file, and one of its sources.
    stamp: [String; 2],
    stamp_file: PathBuf,
    /// What that file says.
    stamped: Option<[String; 2]>,
}

impl<'a> Build<'a> {
    pub fn inspect_all(workspace: &Workspace, artifacts: &'a [Artifact]) -> Vec<Self> {
        let libraries: Vec<_> = (artifacts.iter().filter(|artifact| artifact.day().is_none()))
            .filter_map(|artifact| artifact.manifest_path.strip_suffix("Cargo.toml"))
            .collect();
        artifacts
            .iter()
            .filter_map(|artifact| Self::inspect(workspace, artifact, &libraries))
            .collect()
    }

    /// Whether it is unchanged since it was stamped.
    pub fn is_stamped(&self) -> bool {
        self.stamped.as_ref() == Some(&self.stamp)
    }

    pub fn is_current(&self) -> bool {
        match &self.stamped {
            _ if !self.artifact.fresh => true,
            Some([built, _]) if *built == self.stamp[0] => self.is_stamped(),
            // `cargo run` leaves no stamp. Cargo builds `common` and the days again for each
            // checkout, by `AOC_CHECKOUT` in `.cargo/config.toml`, so those are from this one.
            _ => {
                let is_ours =
                    self.artifact.target.name == "common" || self.artifact.day().is_some();
                is_ours && self.is_newer_than_every_change()
            }
        }
    }

    pub fn stamp(&self) -> Result<()> {
        self.stamp_file.parent().map(workspace::create_folder).transpose()?;
        fs::write(&self.stamp_file, self.stamp.join(" "))
            .with_context(|| format!("cannot write {}", self.stamp_file.display()))
    }

    /// `libraries` are the folders of the local crates that are no day.
    fn inspect(workspace: &Workspace, artifact: &'a Artifact, libraries: &[&str]) -> Option<Self> {
        let file = artifact.filenames.first()?;
        let mut sources = listed_sources(artifact);
        if artifact.executable.is_some() {
            // A binary's list repeats the sources of every library, which has a stamp of its own.
            sources.retain(|source| !libraries.iter().any(|folder| source.starts_with(folder)));
        }
        sources.push(artifact.target.src_path.clone());
        let sources: Vec<_> = sources.iter().map(|source| workspace.root.join(source)).collect();
        let states: Vec<_> = sources.iter().map(|path| (path.as_os_str(), state(path))).collect();
        let built = fs::metadata(file).and_then(|file| file.modified()).ok();
        let stamp = [digest(built), digest(states)];

        let stamp_file = workspace.target.join("xtask").join("stamps").join(digest(file));
        let text = fs::read_to_string(&stamp_file).unwrap_or_default();
        let stamped =
            text.split_once(' ').map(|(built, sources)| [built, sources].map(str::to_owned));
        Some(Self { artifact, built, sources, stamp, stamp_file, stamped })
    }

    /// Whether no source, and no folder that holds one, has been touched since the build.
    fn is_newer_than_every_change(&self) -> bool {
        let is_older = |path: &Path| path.metadata().is_ok_and(|file| changed(&file) < self.built);
        self.sources.iter().all(|source| {
            let depth = source.ancestors().position(|path| path.join("Cargo.toml").exists());
            source.ancestors().take(depth.unwrap_or(0) + 1).all(is_older)
        })
    }
}

/// From the makefile rule beside a built file: `NAME.d`, or that without a library's `lib`.
fn listed_sources(artifact: &Artifact) -> Vec<String> {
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

fn state(path: &Path) -> Option<(u64, Option<SystemTime>, Option<SystemTime>)> {
    let file = path.metadata().ok()?;
    Some((file.len(), file.modified().ok(), changed(&file)))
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
