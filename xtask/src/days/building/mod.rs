//! Gets each day's binary, built from the sources as they are now.

mod artifact;
mod batches;
mod cargo;
mod checksums;
mod freshness;
mod stamps;

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use harness::Day;
use itertools::Itertools;

use self::artifact::Artifact;
pub use self::cargo::Profile;
use crate::workspace::Workspace;

pub type Binaries = BTreeMap<Day, PathBuf>;

/// A day that does not compile has no entry.
pub fn binaries(
    workspace: &Workspace,
    days: impl IntoIterator<Item = Day>,
    profile: Profile,
) -> Result<Binaries> {
    let packages = days.into_iter().filter_map(|day| workspace.days.get(&day)).collect_vec();
    if packages.is_empty() {
        return Ok(Binaries::new());
    }
    // Without the lock, another command could find our artifacts before they are stamped.
    let _lock = workspace.lock_builds()?;
    let artifacts = batches::build(workspace, &packages, profile)?;
    Ok(artifacts.into_iter().filter_map(|artifact| day_binary(workspace, artifact)).collect())
}

fn day_binary(workspace: &Workspace, artifact: Artifact) -> Option<(Day, PathBuf)> {
    let day = artifact.target.name.parse().ok()?;
    let package = workspace.days.get(&day)?;
    let is_main_binary = package.id == artifact.package_id && package.name == artifact.target.name;
    Some((day, artifact.executable.filter(|_| is_main_binary)?.into()))
}
