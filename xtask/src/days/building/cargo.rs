//! Runs `cargo build`, and removes what it built.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use itertools::Itertools;
use miniserde::json;

use super::artifact::{Artifact, Build};
use crate::process;
use crate::workspace::{Lock, Package, Workspace};

/// In the order that cargo takes them. Since 1.96, a separate build folder has only the first.
const CARGO_LOCKS: [&str; 2] = [".cargo-build-lock", ".cargo-lock"];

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
    let build = Build { artifacts, has_succeeded: done.status.success() };
    if !build.has_succeeded {
        update_source_lists(workspace, &build, profile)?;
    }
    Ok(build)
}

/// Cargo writes the list of a binary's sources only when the whole build succeeds. So this asks
/// again for just the days that were compiled, which leaves it nothing else to do.
fn update_source_lists(workspace: &Workspace, build: &Build, profile: Profile) -> Result<()> {
    let mut args = Vec::new();
    for artifact in &build.artifacts {
        if artifact.executable.is_some() && artifact.needs_stamp() && !artifact.is_cached {
            args.extend(["--package", &artifact.package_id, "--bin", &artifact.target.name]);
        }
    }
    if !args.is_empty() {
        process::output_of(command(workspace, "build", profile).args(args))
            .context("a day no longer compiles; run the command again")?;
    }
    Ok(())
}

/// Makes cargo build the `outdated` artifacts again.
pub fn remove(
    workspace: &Workspace,
    outdated: &[Artifact],
    build: &Build,
    profile: Profile,
) -> Result<()> {
    let mut to_clean = Vec::new();
    for id in outdated.iter().map(|artifact| &artifact.package_id).unique() {
        // A package's binaries depend on its library, so they are built again with it. Unlike
        // `cargo clean`, this keeps the incremental cache.
        let files = build.of_package(id).flat_map(|it| build.library_files(it)).collect_vec();
        if files.is_empty() {
            to_clean.push(format!("--package={id}"));
        } else {
            delete(&files)?;
        }
    }
    if to_clean.is_empty() {
        return Ok(());
    }

    let mut clean = command(workspace, "clean", profile);
    clean.args(to_clean);
    // Unlike `cargo build`, `cargo clean` does not read the target from the configuration.
    for platform in build.artifacts.iter().filter_map(|it| it.platform(workspace)).unique() {
        clean.arg("--target").arg(platform);
    }
    process::output_of(&mut clean).context("cannot remove an outdated build")?;
    Ok(())
}

/// Deletes the files of a library. It first waits for any cargo that may be using them.
pub fn delete(files: &[String]) -> Result<()> {
    for file in files {
        let _locks = lock_like_cargo(Path::new(file))?;
        match fs::remove_file(file) {
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            result => result.with_context(|| format!("cannot remove the outdated {file}"))?,
        }
    }
    Ok(())
}

/// Takes cargo's locks on the nearest folder above `file` that has any.
fn lock_like_cargo(file: &Path) -> Result<Vec<Lock>> {
    let mut locks = Vec::new();
    for folder in file.ancestors().skip(1) {
        for path in CARGO_LOCKS.map(|name| folder.join(name)) {
            if path.exists() {
                locks.push(Lock::acquire(&path, "    Blocking waiting for another cargo")?);
            }
        }
        if !locks.is_empty() {
            break;
        }
    }
    Ok(locks)
}

fn command(workspace: &Workspace, verb: &str, profile: Profile) -> Command {
    let mut cargo = process::cargo();
    // A relative `CARGO_TARGET_DIR` would point elsewhere after the change of directory.
    cargo.env("CARGO_TARGET_DIR", &workspace.target);
    // The lists of sources are read as relative to the root, whatever the user has set.
    cargo.env("CARGO_BUILD_DEP_INFO_BASEDIR", &workspace.root);
    cargo.current_dir(&workspace.root).args([verb, "--profile", profile.name()]);
    cargo
}
