//! Builds days from their sources as they are now.
//!
//! Cargo only checks whether a source is newer than the build, so it misses an older file that is
//! moved into place. xtask applies one rule instead: **an artifact is current only if xtask built
//! it, and the contents of its sources are what they were then.** Anything else is built again.
//!
//! Cargo's unstable `checksum-freshness` feature will replace this module.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::artifact::{Artifact, Build};
use super::cargo::{self, Profile};
use super::checksums::Snapshot;
use super::stamps::{Stamp, Stamps};
use crate::workspace::{Package, Workspace, files_below};

/// The second build replaces what was outdated. More are needed if files are saved meanwhile.
const MAX_BUILDS: usize = 4;

/// Builds as many of `packages` as possible, in a way that meets the rule.
pub fn build(workspace: &Workspace, packages: &[&Package], profile: Profile) -> Result<Build> {
    let mut checker = Checker::new(workspace, packages, profile);
    if packages.len() > 1 && checker.stamps.values().all(|stamps| stamps.by_file.is_empty()) {
        // Nothing shows yet whether plain cargo built `common`. If it did, only one day is built
        // twice.
        build(workspace, &packages[..1], profile)?;
        checker = Checker::new(workspace, packages, profile);
    }

    let mut removed: Vec<Artifact> = Vec::new();
    for round in 0..MAX_BUILDS {
        let (build, outdated) = checker.build_once(packages)?;
        // A source that was edited while it was compiled again is left for the next command.
        if outdated.iter().all(|artifact| round > 0 && !artifact.is_cached) {
            return Ok(build);
        }
        let was_removed = |id| removed.iter().any(|artifact| artifact.package_id == id);
        if let Some(artifact) =
            outdated.iter().find(|it| it.is_cached && was_removed(&*it.package_id))
        {
            let folder = artifact.folder().display();
            bail!("cargo's cached build of {folder} does not match its sources; run `cargo clean`");
        }
        cargo::remove(workspace, &outdated, &build, profile)?;
        removed = outdated;
    }
    bail!("the sources kept changing during the build; run the command again")
}

struct Checker<'a> {
    workspace: &'a Workspace,
    profile: Profile,
    /// By the folder of their crate.
    stamps: BTreeMap<PathBuf, Stamps>,
}

impl<'a> Checker<'a> {
    fn new(workspace: &'a Workspace, packages: &[&Package], profile: Profile) -> Self {
        let mut checker = Self { workspace, profile, stamps: BTreeMap::new() };
        for folder in workspace.graph.folders_used_by(packages) {
            checker.stamps_of(folder);
        }
        checker
    }

    /// Calls cargo and stamps what it built. Also returns the artifacts that break the rule.
    fn build_once(&mut self, packages: &[&Package]) -> Result<(Build, Vec<Artifact>)> {
        let before = self.prepare()?;
        let build = cargo::build(self.workspace, packages, self.profile)?;
        let mut after = Snapshot::default();
        let mut outdated = Vec::new();
        for artifact in build.artifacts.iter().filter(|it| it.needs_stamp()) {
            if !self.check(artifact, &build, &before, &mut after)? {
                outdated.push(artifact.clone());
            }
        }
        Ok((build, outdated))
    }

    /// Reads the likely sources before cargo does. It also deletes the libraries that are known to
    /// be outdated, so that nothing is built against them first.
    fn prepare(&self) -> Result<Snapshot> {
        let mut snapshot = Snapshot::default();
        for (folder, stamps) in &self.stamps {
            for source in files_below(&folder.join("src")) {
                snapshot.checksum(&source);
            }
            for (file, stamp) in &stamps.by_file {
                for source in stamp.sources.keys() {
                    snapshot.checksum(source.as_ref());
                }
                if !stamp.library_files.is_empty() && !stamp.holds(file, &mut snapshot) {
                    cargo::delete(&stamp.library_files)?;
                }
            }
        }
        Ok(snapshot)
    }

    /// Returns whether `artifact` is current, and stamps it if cargo has just built it.
    fn check(
        &mut self,
        artifact: &Artifact,
        build: &Build,
        before: &Snapshot,
        after: &mut Snapshot,
    ) -> Result<bool> {
        let Some(file) = artifact.filenames.first() else { return Ok(true) };
        let workspace = self.workspace;
        let stamps = self.stamps_of(artifact.folder());
        if build.is_reused(artifact)
            && stamps.by_file.get(file).is_some_and(|it| it.holds(file, after))
        {
            return Ok(true);
        }

        let mut is_current = !artifact.is_cached;
        let mut sources = BTreeMap::new();
        for source in build.sources(workspace, artifact) {
            let checksum = after.checksum(&source).to_owned();
            sources.insert(source.to_string_lossy().into_owned(), checksum);
            is_current &= before.agrees_with(after, &source);
        }
        let mut stamp = Stamp::new(sources, build.library_files(artifact));
        if is_current {
            stamp.vouch_for(file);
        }
        stamps.by_file.insert(file.clone(), stamp);
        stamps.write()?;
        Ok(is_current)
    }

    fn stamps_of(&mut self, folder: &Path) -> &mut Stamps {
        let read = || Stamps::read(self.workspace, folder, self.profile);
        self.stamps.entry(folder.to_owned()).or_insert_with(read)
    }
}
