//! Tells whether what cargo kept from an earlier build is from the sources as they are now.
//!
//! Cargo only asks whether a source is newer than the build. So it misses an older file that is
//! moved into place, and the files of another checkout. A stamp records, for each built file,
//! exactly which source files it came from.

use std::collections::BTreeMap;
use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use common::support::atomic;
use miniserde::{Deserialize, Serialize, json};

use super::cargo::Artifact;
use crate::workspace::{Workspace, digest};

#[derive(Deserialize, PartialEq, Serialize)]
struct Stamp {
    built: String,
    sources: String,
}

/// A built file and its sources, as they are on disk.
pub struct Build<'a> {
    pub artifact: &'a Artifact,
    file: &'a str,
    sources: Vec<PathBuf>,
    stamp: Stamp,
}

/// The stamps of one target folder, by built file.
pub struct Stamps {
    path: PathBuf,
    stamps: BTreeMap<String, Stamp>,
}

impl<'a> Build<'a> {
    pub fn inspect_all(workspace: &Workspace, artifacts: &'a [Artifact]) -> Vec<Self> {
        // A binary's list of sources repeats those of every library, which has a stamp of its own.
        let libraries: Vec<_> = (artifacts.iter().filter(|artifact| artifact.day().is_none()))
            .filter_map(|artifact| artifact.manifest_path.strip_suffix("Cargo.toml"))
            .collect();
        let inspect = |artifact: &'a Artifact| {
            let file = artifact.filenames.first()?;
            let mut sources = listed_sources(artifact);
            if artifact.executable.is_some() {
                sources.retain(|source| !libraries.iter().any(|folder| source.starts_with(folder)));
            }
            sources.push(artifact.target.src_path.clone());
            let sources: Vec<_> =
                sources.iter().map(|source| workspace.root.join(source)).collect();
            let states: Vec<_> =
                sources.iter().map(|source| (source.as_os_str(), state(source))).collect();
            let stamp = Stamp { built: digest(modified(file)), sources: digest(states) };
            Some(Self { artifact, file, sources, stamp })
        };
        artifacts.iter().filter_map(inspect).collect()
    }

    /// Whether no source, and no folder that holds one, has been touched since the build.
    fn is_newer_than_every_change(&self) -> bool {
        let Some(built) = modified(self.file) else { return false };
        let is_older = |path: &Path| path.metadata().is_ok_and(|file| changed(&file) < Some(built));
        self.sources.iter().all(|source| {
            let depth = source.ancestors().position(|path| path.join("Cargo.toml").exists());
            source.ancestors().take(depth.unwrap_or(0) + 1).all(is_older)
        })
    }
}

impl Stamps {
    /// Without them, some crates are only built once more.
    pub fn read(workspace: &Workspace) -> Self {
        let path = workspace.target.join("xtask-stamps.json");
        let stamps = fs::read_to_string(&path).ok().and_then(|text| json::from_str(&text).ok());
        Self { path, stamps: stamps.unwrap_or_default() }
    }

    /// Whether `build` is unchanged since it was stamped.
    pub fn has(&self, build: &Build) -> bool {
        self.stamps.get(build.file) == Some(&build.stamp)
    }

    /// `cargo run` leaves no stamp. Its build is trusted only for a crate that cargo itself builds
    /// again for each checkout, which `is_per_checkout` says.
    pub fn is_current(&self, build: &Build, is_per_checkout: bool) -> bool {
        match self.stamps.get(build.file) {
            _ if !build.artifact.fresh => true,
            Some(stamp) if stamp.built == build.stamp.built => *stamp == build.stamp,
            _ => is_per_checkout && build.is_newer_than_every_change(),
        }
    }

    pub fn add(mut self, mut builds: Vec<Build>) -> anyhow::Result<()> {
        builds.retain(|build| !self.has(build));
        if builds.is_empty() {
            return Ok(());
        }
        self.stamps.extend(builds.into_iter().map(|build| (build.file.to_owned(), build.stamp)));
        atomic::write(&self.path, json::to_string(&self.stamps).as_bytes())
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

fn modified(path: &str) -> Option<SystemTime> {
    fs::metadata(path).and_then(|file| file.modified()).ok()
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
