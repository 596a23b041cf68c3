//! Asks cargo to build packages, or to forget what it has built of them.

use std::ffi::OsStr;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use itertools::Itertools;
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
    kind: Vec<String>,
}

impl Artifact {
    pub fn folder(&self) -> &Path {
        Path::new(&self.manifest_path).parent().unwrap_or(Path::new(""))
    }

    pub fn is_build_script(&self) -> bool {
        self.target.kind == ["custom-build"]
    }

    /// What `build.target` says, if it is set. Cargo then builds in a folder of that name.
    fn platform(&self, workspace: &Workspace) -> Option<&OsStr> {
        let inside = Path::new(self.filenames.first()?).strip_prefix(&workspace.target).ok()?;
        inside.iter().next().filter(|&name| name != "debug" && name != "release")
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

pub fn clean(
    workspace: &Workspace,
    artifacts: &[&Artifact],
    all: &[Artifact],
    profile: Profile,
) -> Result<()> {
    let mut clean = command(workspace, "clean", profile);
    clean.args(artifacts.iter().map(|artifact| format!("--package={}", artifact.package_id)));
    // Unlike `cargo build`, it does not read this from the configuration.
    for platform in all.iter().filter_map(|artifact| artifact.platform(workspace)).unique() {
        clean.arg("--target").arg(platform);
    }
    process::output_of(&mut clean).context("cannot remove an outdated build")?;
    Ok(())
}

fn command(workspace: &Workspace, verb: &str, profile: Profile) -> Command {
    let mut cargo = process::cargo();
    // A relative one would name another folder from the root.
    cargo.env("CARGO_TARGET_DIR", &workspace.target);
    cargo.current_dir(&workspace.root).arg(verb).arg(match profile {
        Profile::Dev => "--profile=dev",
        Profile::Release => "--profile=release",
    });
    cargo
}
