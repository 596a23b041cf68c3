//! What `cargo metadata` says about the workspace.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use miniserde::{Deserialize, json};

use super::digest::digest;
use crate::process;

/// xtask is built from this crate, and so leaves its builds to cargo.
pub const HARNESS: &str = "harness";

#[derive(Deserialize)]
pub struct Metadata {
    pub workspace_root: String,
    pub target_directory: String,
    pub build_directory: Option<String>,
    pub workspace_members: Vec<String>,
    pub packages: Vec<Package>,
}

impl Metadata {
    /// Also returns a digest of all that cargo said.
    pub fn read() -> Result<(Self, String)> {
        let args = ["metadata", "--no-deps", "--format-version=1"];
        let text =
            process::output_of(process::cargo().args(args)).context("cannot read the workspace")?;
        Ok((json::from_str(&text).context("cannot read the workspace")?, digest(text)))
    }
}

#[derive(Deserialize)]
pub struct Package {
    pub name: String,
    pub id: String,
    manifest_path: String,
    dependencies: Vec<json::Object>,
    features: json::Object,
}

impl Package {
    /// Equal for two packages only if they use the same crates with the same features.
    pub fn dependency_key(&self) -> Vec<String> {
        let mut key = vec![json::to_string(&self.features)];
        key.extend(self.dependencies_of_build().map(json::to_string));
        key
    }

    pub(super) fn local_dependencies(&self) -> Vec<PathBuf> {
        let others = self.dependencies_of_build().filter(|it| text(it, "name") != Some(HARNESS));
        others.filter_map(|dependency| text(dependency, "path")).map(PathBuf::from).collect()
    }

    /// Leaves out those that only tests use.
    fn dependencies_of_build(&self) -> impl Iterator<Item = &json::Object> {
        self.dependencies.iter().filter(|dependency| text(dependency, "kind") != Some("dev"))
    }

    pub fn folder(&self) -> &Path {
        Path::new(&self.manifest_path).parent().unwrap_or(Path::new(""))
    }
}

fn text<'a>(object: &'a json::Object, key: &str) -> Option<&'a str> {
    match object.get(key) {
        Some(json::Value::String(text)) => Some(text),
        _ => None,
    }
}
