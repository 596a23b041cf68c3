//! Which local crates depend on which.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::metadata::Package;

/// For the folder of each member, the folders of the crates that it depends on directly.
pub struct Graph(BTreeMap<PathBuf, Vec<PathBuf>>);

impl Graph {
    pub(super) fn of(packages: &[Package]) -> Self {
        Self(packages.iter().map(|it| (it.folder().to_owned(), it.local_dependencies())).collect())
    }

    /// The folders of `packages`, and of the local crates that they depend on, except `harness`.
    pub fn folders_used_by<'a>(&'a self, packages: &[&'a Package]) -> BTreeSet<&'a Path> {
        let mut folders = BTreeSet::new();
        let mut pending = packages.iter().map(|package| package.folder()).collect_vec();
        while let Some(folder) = pending.pop() {
            if folders.insert(folder) {
                let dependencies = self.0.get(folder).into_iter().flatten();
                pending.extend(dependencies.map(PathBuf::as_path));
            }
        }
        folders
    }
}
