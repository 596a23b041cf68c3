//! Gets each day's binary, built from the sources as they are now.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Result, bail};
use common::Day;
use common::support::{output, report};
use itertools::Itertools;

use super::cargo::{self, Artifact, Profile};
use super::child::{self, Group};
use super::freshness::Build;
use super::part_result::{Failure, Status};
use crate::process;
use crate::workspace::Workspace;

/// A day says which it is at once. This only bounds a binary that is no day at all.
const IDENTIFY_TIMEOUT: Duration = Duration::from_secs(30);

pub type Binaries = BTreeMap<Day, Result<PathBuf, Failure>>;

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
    let artifacts = cargo::build(workspace, &packages, profile)?;
    let builds = Build::inspect_all(workspace, &artifacts);
    let outdated = outdated(&builds).collect_vec();
    if outdated.is_empty() {
        return accept(workspace, &builds);
    }
    output::note("note: building again, since cargo kept what may be from other sources");
    cargo::clean(workspace, &outdated, &artifacts, profile)?;
    let artifacts = cargo::build(workspace, &packages, profile)?;
    let builds = Build::inspect_all(workspace, &artifacts);
    if let Some(artifact) = self::outdated(&builds).next() {
        let folder = artifact.folder().display();
        bail!("cargo still keeps a build of {folder} from other sources; `cargo clean` removes it");
    }
    accept(workspace, &builds)
}

/// Stamps all but the binaries that are for another day, so only a new binary has to be asked.
fn accept(workspace: &Workspace, builds: &[Build]) -> Result<Binaries> {
    let mut built = BTreeMap::new();
    for build in builds {
        let binary = day_binary(workspace, build.artifact);
        let checked = match binary {
            Some((day, binary)) if !build.is_stamped() => check_identity(day, binary),
            _ => Ok(()),
        };
        if checked.is_ok() && !build.is_stamped() {
            build.stamp()?;
        }
        built.extend(binary.map(|(day, binary)| (day, checked.map(|()| binary.into()))));
    }
    Ok(built)
}

fn outdated<'a>(builds: &[Build<'a>]) -> impl Iterator<Item = &'a Artifact> {
    builds.iter().filter(|build| !build.is_current()).map(|build| build.artifact)
}

fn day_binary<'a>(workspace: &Workspace, artifact: &'a Artifact) -> Option<(Day, &'a str)> {
    let day = artifact.target.name.parse().ok()?;
    let package = workspace.days.get(&day)?;
    let is_its_own = package.id == artifact.package_id && package.name == artifact.target.name;
    Some((day, artifact.executable.as_deref().filter(|_| is_its_own)?))
}

fn check_identity(day: Day, binary: &str) -> Result<(), Failure> {
    let mut command = process::command(binary);
    command.env(report::IDENTIFY_VARIABLE, "1").stdout(Stdio::null()).stderr(Stdio::piped());
    let ending = child::supervise(&mut command, Group::Own, |time| time > IDENTIFY_TIMEOUT)?;
    match ending.stderr_tail.lines().last().map(str::parse::<Day>) {
        Some(Ok(other)) if other != day => {
            let why =
                format!("its `Solution::DAY` is {other}, so `cargo run` reads that day's input");
            Err(Failure::new(Status::Error, why))
        }
        _ => Ok(()),
    }
}
