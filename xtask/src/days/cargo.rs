//! Asks cargo to build packages, or to forget what it has built of them.

use std::ffi::OsStr;
use std::fs;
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
    #[serde(rename = "fresh")]
    pub is_kept: bool,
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

    /// The sources in the makefile rule beside a built file: `NAME.d`, or that without a library's
    /// `lib`. A relative one starts at the workspace's root.
    pub fn listed_sources(&self) -> Vec<String> {
        let rule = self.filenames.iter().find_map(|file| {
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

    /// What `build.target` says, if it is set. A binary is then in `PLATFORM/PROFILE`.
    fn platform(&self, workspace: &Workspace) -> Option<&OsStr> {
        let above_profile = Path::new(self.executable.as_ref()?).parent()?.parent()?;
        above_profile.file_name().filter(|_| above_profile != workspace.target)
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
