//! Asks cargo to build packages, or to forget what it has built of them.

use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use common::Day;
use miniserde::{Deserialize, json};

use crate::process;
use crate::workspace::{Package, Workspace};

#[derive(Clone, Copy)]
pub enum Profile {
    /// That of `cargo run`, so that an edit is compiled once for both.
    Dev,
    Release,
}

/// A library or a binary, as cargo reports it.
#[derive(Deserialize)]
pub struct Artifact {
    pub package_id: String,
    pub manifest_path: String,
    pub target: Target,
    pub filenames: Vec<String>,
    pub executable: Option<String>,
    /// Whether cargo kept it from an earlier build.
    pub fresh: bool,
}

#[derive(Deserialize)]
pub struct Target {
    pub name: String,
    pub src_path: String,
}

impl Artifact {
    /// The day whose library or binary this is.
    pub fn day(&self) -> Option<Day> {
        self.target.name.replace('_', "-").parse().ok()
    }
}

/// What could be built of `packages` and the local crates that they use. After a failed build the
/// old binary still exists, so only what cargo names counts. Its progress and errors are shown.
pub fn build(
    workspace: &Workspace,
    packages: &[&Package],
    profile: Profile,
) -> Result<Vec<Artifact>> {
    let done = command(workspace, "build", profile)
        .args(["--bins", "--keep-going", "--message-format=json-render-diagnostics"])
        .args(packages.iter().map(|package| format!("--package={}", package.name)))
        .stderr(Stdio::inherit())
        .output()
        .context("cannot run cargo")?;
    let messages = String::from_utf8_lossy(&done.stdout);
    let local = messages.lines().filter(|line| line.contains(r#""package_id":"path+"#));
    Ok(local.filter_map(|line| json::from_str(line).ok()).collect())
}

pub fn clean(workspace: &Workspace, package_ids: &[&str], profile: Profile) -> Result<()> {
    let packages = package_ids.iter().map(|id| format!("--package={id}"));
    process::output_of(command(workspace, "clean", profile).args(packages))
        .context("cannot remove an outdated build")?;
    Ok(())
}

fn command(workspace: &Workspace, verb: &str, profile: Profile) -> Command {
    let mut cargo = process::cargo();
    cargo.current_dir(&workspace.root).arg(verb).arg(match profile {
        Profile::Dev => "--profile=dev",
        Profile::Release => "--profile=release",
    });
    cargo
}
