//! Builds the days.

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::path::PathBuf;
use std::process::Stdio;

use anyhow::{Context, Result};
use common::{Day, output};
use serde::Deserialize;

use crate::workspace::{self, Workspace};

#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    /// That of `cargo run`, so that an edit is compiled once for both.
    Dev,
    Release,
}

/// The binary of each of `days` that builds. After a failed build the old binary still exists,
/// so only what cargo names as built counts.
pub fn days(
    workspace: &Workspace,
    days: impl IntoIterator<Item = Day>,
    profile: Profile,
) -> Result<BTreeMap<Day, PathBuf>> {
    #[derive(Deserialize)]
    struct Artifact {
        package_id: String,
        target: Target,
        executable: PathBuf,
    }
    #[derive(Deserialize)]
    struct Target {
        name: String,
    }

    let packages: Vec<_> =
        days.into_iter().filter_map(|day| workspace.days.get_key_value(&day)).collect();
    if packages.is_empty() {
        return Ok(BTreeMap::new());
    }
    let done = workspace::cargo()
        .current_dir(&workspace.root)
        .args(["build", "--bins", "--keep-going", "--message-format=json-render-diagnostics"])
        .args(packages.iter().map(|(_, package)| format!("--package={}", package.name)))
        .args((profile == Profile::Release).then_some("--release"))
        .args((!output::is_colourful(&io::stderr())).then_some("--quiet"))
        .stderr(Stdio::inherit())
        .output()
        .context("cannot run cargo")?;

    let mut built: HashMap<_, _> = (done.stdout.split(|&byte| byte == b'\n'))
        .filter_map(|line| serde_json::from_slice::<Artifact>(line).ok())
        .map(|artifact| ((artifact.package_id, artifact.target.name), artifact.executable))
        .collect();
    Ok((packages.into_iter())
        .filter_map(|(&day, package)| {
            Some((day, built.remove(&(package.id.clone(), package.name.clone()))?))
        })
        .collect())
}
