//! Gets each day's binary, built from the sources as they are now.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Stdio;
use std::time::Duration;

use anyhow::Result;
use harness::{Day, report};
use itertools::Itertools;
use rayon::prelude::*;

use super::artifact::Artifact;
use super::batches;
use super::cargo::Profile;
use super::child::{self, Group};
use super::part_result::{Failure, Status};
use crate::process;
use crate::workspace::Workspace;

/// A day prints its `DAY` immediately. This limit is for a binary that does not use `common::run`.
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
    // Without the lock, another command could find our artifacts before they are stamped.
    let lock = workspace.lock_builds()?;
    let artifacts = batches::build(workspace, &packages, profile)?;
    drop(lock);
    let binaries = artifacts.par_iter().filter_map(|artifact| day_binary(workspace, artifact));
    Ok(binaries
        .map(|(day, file)| (day, check_declared_day(day, file).map(|()| file.into())))
        .collect())
}

fn day_binary<'a>(workspace: &Workspace, artifact: &'a Artifact) -> Option<(Day, &'a str)> {
    let day = artifact.target.name.parse().ok()?;
    let package = workspace.days.get(&day)?;
    let is_main_binary = package.id == artifact.package_id && package.name == artifact.target.name;
    Some((day, artifact.executable.as_deref().filter(|_| is_main_binary)?))
}

/// A day that was copied from another may still have the original's `Solution::DAY`.
fn check_declared_day(day: Day, binary: &str) -> Result<(), Failure> {
    let mut command = process::command(binary);
    command.env(report::IDENTIFY_VARIABLE, "1").stdout(Stdio::null()).stderr(Stdio::piped());
    let exit = child::supervise(&mut command, Group::Own, |time| time > IDENTIFY_TIMEOUT)?;
    match exit.stderr_tail.lines().last().map(str::parse::<Day>) {
        Some(Ok(other)) if other != day => {
            let why =
                format!("its `Solution::DAY` is {other}, so `cargo run` reads that day's input");
            Err(Failure::new(Status::Error, why))
        }
        _ => Ok(()),
    }
}
