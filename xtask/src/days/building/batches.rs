//! Splits days into batches that cargo can safely build in one call.
//!
//! Cargo merges the features of all that it builds at once, which can change what a day does. So
//! days are first built only in groups with the same dependency list. But each call takes 0.1 s
//! even with nothing to do. Groups that turn out to share exactly the same compiled crates are
//! therefore joined, until a manifest or `Cargo.lock` changes.
//!
//! Cargo's unstable `feature-unification` setting will replace this module.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use miniserde::{Deserialize, Serialize, json};

use super::artifact::{Artifact, Build};
use super::cargo::Profile;
use super::freshness;
use crate::workspace::{self, Package, Workspace, digest};

/// For each dependency, what was compiled from it.
type Dependencies = BTreeMap<String, Vec<Compiled>>;

#[derive(Clone, Deserialize, Serialize, PartialEq, Eq, PartialOrd, Ord)]
struct Compiled {
    /// Its name usually holds a hash of all its settings, but a `cdylib`'s has none.
    file: Option<String>,
    features: Vec<String>,
}

struct Batch<'a> {
    packages: Vec<&'a Package>,
    /// The key of its first group.
    key: String,
    /// `None` until the group has been built alone.
    dependencies: Option<Dependencies>,
}

/// Builds as many of `packages` as possible, each exactly as `cargo run` would build it. Returns
/// the binaries.
pub fn build(
    workspace: &Workspace,
    packages: &[&Package],
    profile: Profile,
) -> Result<Vec<Artifact>> {
    let file = cache_file(workspace, profile)?;
    let mut known: BTreeMap<String, Dependencies> =
        json::from_str(&fs::read_to_string(&file).unwrap_or_default()).unwrap_or_default();
    let lock_file = fs::read(workspace.root.join("Cargo.lock")).ok();
    let version = digest((&workspace.metadata_digest, lock_file));
    known.retain(|key, _| key.starts_with(&version));

    let mut groups: BTreeMap<String, Vec<&Package>> = BTreeMap::new();
    for &package in packages {
        groups
            .entry(version.clone() + &digest(package.dependency_key()))
            .or_default()
            .push(package);
    }
    let mut batches: Vec<Batch> = Vec::new();
    for (key, packages) in groups {
        let group = Batch { packages, dependencies: known.get(&key).cloned(), key };
        if !batches.iter_mut().any(|batch| batch.try_join(&group)) {
            batches.push(group);
        }
    }

    let mut binaries = Vec::new();
    for batch in batches {
        let build = freshness::build(workspace, &batch.packages, profile)?;
        if batch.dependencies.is_none()
            && let Some(dependencies) = dependencies(workspace, &build)
        {
            known.insert(batch.key, dependencies);
            workspace::write(&file, json::to_string(&known))?;
        }
        binaries.extend(build.artifacts.into_iter().filter(|it| it.executable.is_some()));
    }
    Ok(binaries)
}

impl Batch<'_> {
    /// Adds `other` if the two are known to agree on every crate that both use.
    fn try_join(&mut self, other: &Self) -> bool {
        let (Some(ours), Some(theirs)) = (&mut self.dependencies, &other.dependencies) else {
            return false;
        };
        if theirs.iter().any(|(id, compiled)| ours.get(id).is_some_and(|it| it != compiled)) {
            return false;
        }
        ours.extend(theirs.clone());
        self.packages.extend(&other.packages);
        true
    }
}

/// `None` if the list is incomplete, or has a crate whose manifest could change unnoticed.
fn dependencies(workspace: &Workspace, build: &Build) -> Option<Dependencies> {
    let mut dependencies = Dependencies::new();
    for artifact in &build.artifacts {
        if artifact.is_local() && !workspace.member_ids.contains(&artifact.package_id) {
            return None;
        }
        let (file, features) = (artifact.filenames.first().cloned(), artifact.features.clone());
        let compiled = dependencies.entry(artifact.package_id.clone()).or_default();
        compiled.push(Compiled { file, features });
        compiled.sort();
    }
    build.has_succeeded.then_some(dependencies)
}

fn cache_file(workspace: &Workspace, profile: Profile) -> Result<PathBuf> {
    Ok(workspace.scratch()?.join(format!("dependencies-{}.json", profile.name())))
}
