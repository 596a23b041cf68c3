//! Runs `cargo build` and `cargo clean`.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::SystemTime;

use anyhow::{Context, Result};
use itertools::Itertools;
use miniserde::{Deserialize, json};

use crate::process;
use crate::workspace::{Package, Workspace, modified};

#[derive(Clone, Copy)]
pub enum Profile {
    /// The profile of `cargo run`, so that an edit is compiled once for both.
    Dev,
    Release,
}

impl Profile {
    pub fn name(self) -> &'static str {
        match self {
            Self::Dev => "dev",
            Self::Release => "release",
        }
    }
}

pub struct Build {
    /// After a failure the old binary still exists, so only these count.
    pub artifacts: Vec<Artifact>,
    pub has_succeeded: bool,
}

/// A library or a binary, as cargo reports it.
#[derive(Deserialize)]
pub struct Artifact {
    pub package_id: String,
    pub manifest_path: String,
    pub target: Target,
    pub features: Vec<String>,
    pub filenames: Vec<String>,
    pub executable: Option<String>,
    /// Whether cargo reused it from an earlier build.
    #[serde(rename = "fresh")]
    pub is_cached: bool,
}

#[derive(Deserialize)]
pub struct Target {
    pub name: String,
    pub src_path: String,
    kind: Vec<String>,
}

impl Artifact {
    pub fn folder(&self) -> &Path {
        Path::new(&self.manifest_path).parent().unwrap_or(Path::new(""))
    }

    /// Whether it comes from a folder, and not from a registry or git.
    pub fn is_local(&self) -> bool {
        self.package_id.starts_with("path+")
    }

    pub fn is_build_script(&self) -> bool {
        self.target.kind == ["custom-build"]
    }

    /// The makefile rule beside the artifact: `NAME.d`, or that without a library's `lib`.
    fn dep_info(&self) -> Option<PathBuf> {
        for file in self.filenames.iter().map(Path::new) {
            let stem = file.file_stem()?.to_str()?;
            for stem in [stem.strip_prefix("lib").unwrap_or(stem), stem] {
                let path = file.with_file_name(format!("{stem}.d"));
                if path.exists() {
                    return Some(path);
                }
            }
        }
        None
    }

    /// For a library, when rustc had read its sources. That can be long before the build ended.
    pub fn dep_info_time(&self) -> Option<SystemTime> {
        modified(&self.dep_info().filter(|_| self.executable.is_none())?)
    }

    /// The files that it was compiled from. A relative path starts at the workspace's root.
    pub fn listed_sources(&self) -> Vec<String> {
        let rule =
            self.dep_info().and_then(|path| fs::read_to_string(path).ok()).unwrap_or_default();
        let (_, sources) =
            rule.lines().next().and_then(|line| line.split_once(": ")).unwrap_or_default();
        // Spaces in a path are escaped with a backslash.
        sources
            .replace("\\ ", "\0")
            .split(' ')
            .filter(|path| !path.is_empty())
            .map(|path| path.replace('\0', " "))
            .collect()
    }

    /// The target triple, if `build.target` is set. Binaries are then in `TRIPLE/PROFILE`.
    fn platform(&self, workspace: &Workspace) -> Option<&OsStr> {
        let above_profile = Path::new(self.executable.as_ref()?).parent()?.parent()?;
        above_profile.file_name().filter(|_| above_profile != workspace.target)
    }
}

/// Builds as many of `packages` as it can, and shows cargo's progress and errors.
pub fn build(workspace: &Workspace, packages: &[&Package], profile: Profile) -> Result<Build> {
    let done = command(workspace, "build", profile)
        .args(["--bins", "--keep-going", "--message-format=json-render-diagnostics"])
        .args(packages.iter().map(|package| format!("--package={}", package.name)))
        .stderr(Stdio::inherit())
        .output()
        .context("cannot run cargo")?;
    let messages = String::from_utf8_lossy(&done.stdout);
    let artifacts = messages.lines().filter_map(|line| json::from_str(line).ok()).collect();
    Ok(Build { artifacts, has_succeeded: done.status.success() })
}

pub fn clean(
    workspace: &Workspace,
    artifacts: &[&Artifact],
    all: &[Artifact],
    profile: Profile,
) -> Result<()> {
    let mut clean = command(workspace, "clean", profile);
    clean.args(artifacts.iter().map(|artifact| format!("--package={}", artifact.package_id)));
    // Unlike `cargo build`, `cargo clean` does not read the target from the configuration.
    for platform in all.iter().filter_map(|artifact| artifact.platform(workspace)).unique() {
        clean.arg("--target").arg(platform);
    }
    process::output_of(&mut clean).context("cannot remove an outdated build")?;
    Ok(())
}

fn command(workspace: &Workspace, verb: &str, profile: Profile) -> Command {
    let mut cargo = process::cargo();
    // A relative `CARGO_TARGET_DIR` would point elsewhere after the change of directory.
    cargo.env("CARGO_TARGET_DIR", &workspace.target);
    cargo.current_dir(&workspace.root).args([verb, "--profile", profile.name()]);
    cargo
}
