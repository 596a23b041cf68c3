//! The workspace around the current folder, and its day crates.

mod files;
mod lock;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::ops::Deref;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use harness::Day;
use itertools::Itertools;
use miniserde::{Deserialize, json};

pub use self::files::{
    create_folder, ensure_no_broken_symlink, files_below, list, modified, read_or_empty, write,
};
pub use self::lock::Lock;
use crate::{process, terminal};

/// xtask is built from this crate, and so leaves its builds to cargo.
pub const HARNESS: &str = "harness";

pub struct Workspace {
    pub root: PathBuf,
    /// Where cargo builds, which other checkouts may share.
    pub target: PathBuf,
    /// Where intermediate files go, if cargo's `build-dir` is set.
    build: Option<PathBuf>,
    pub days: BTreeMap<Day, Package>,
    pub member_ids: Vec<String>,
    /// For the folder of each member, the folders of the crates that it depends on directly.
    local_dependencies: BTreeMap<PathBuf, Vec<PathBuf>>,
    /// Changes when any member's dependencies or features do.
    pub metadata_digest: String,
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

    fn local_dependencies(&self) -> Vec<PathBuf> {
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

/// An absolute path that is displayed relative to the workspace root, with `/` on every system.
#[derive(Clone, Default)]
pub struct ShownPath {
    full: PathBuf,
    shown: String,
}

impl ShownPath {
    pub fn join(&self, name: impl AsRef<Path>) -> Self {
        let shown = format!("{}/{}", self.shown, name.as_ref().display());
        Self { full: self.full.join(name), shown }
    }
}

impl Deref for ShownPath {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.full
    }
}

impl fmt::Display for ShownPath {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&terminal::indented(&self.shown))
    }
}

impl Workspace {
    pub fn find() -> Result<Self> {
        #[derive(Deserialize)]
        struct Metadata {
            workspace_root: String,
            target_directory: String,
            build_directory: Option<String>,
            workspace_members: Vec<String>,
            packages: Vec<Package>,
        }

        let args = ["metadata", "--no-deps", "--format-version=1"];
        let text =
            process::output_of(process::cargo().args(args)).context("cannot read the workspace")?;
        let metadata: Metadata = json::from_str(&text).context("cannot read the workspace")?;
        let mut days = BTreeMap::new();
        let mut local_dependencies = BTreeMap::new();
        for package in metadata.packages {
            local_dependencies.insert(package.folder().to_owned(), package.local_dependencies());
            if let Ok(day) = package.name.parse()
                && let Some(duplicate) = days.insert(day, package)
            {
                bail!("{} and {} are the same day; remove one", duplicate.name, days[&day].name);
            }
        }
        let (root, target) = (metadata.workspace_root.into(), metadata.target_directory.into());
        Ok(Self {
            root,
            target,
            build: metadata.build_directory.map(Into::into),
            days,
            member_ids: metadata.workspace_members,
            local_dependencies,
            metadata_digest: digest(text),
        })
    }

    /// Where build scripts write the sources that they generate.
    pub fn build_folder(&self) -> &Path {
        self.build.as_ref().unwrap_or(&self.target)
    }

    /// The path of `name` in the workspace root.
    pub fn path(&self, name: &str) -> ShownPath {
        ShownPath { full: self.root.join(name), shown: name.to_owned() }
    }

    pub fn inputs(&self, day: Day) -> ShownPath {
        self.path("inputs").join(day.to_string())
    }

    /// This checkout's folder for temporary files and caches.
    pub fn scratch(&self) -> Result<PathBuf> {
        let folder = self.target.join("xtask").join(digest(&self.root));
        create_folder(&folder)?;
        Ok(folder)
    }

    /// Hold this while stored files are read and rewritten.
    pub fn lock(&self) -> Result<Lock> {
        Lock::acquire(&self.scratch()?.join("lock"), "waiting for another xtask command")
    }

    /// Hold this while building. It covers every checkout that shares the target folder.
    pub fn lock_builds(&self) -> Result<Lock> {
        let folder = self.target.join("xtask");
        create_folder(&folder)?;
        // The note is worded like cargo's own, since it appears among those.
        Lock::acquire(&folder.join("build-lock"), "    Blocking waiting for xtask's build lock")
    }

    /// The folders of `packages`, and of the local crates that they depend on, except `harness`.
    pub fn folders_used_by<'a>(&'a self, packages: &[&'a Package]) -> BTreeSet<&'a Path> {
        let mut folders = BTreeSet::new();
        let mut pending = packages.iter().map(|package| package.folder()).collect_vec();
        while let Some(folder) = pending.pop() {
            if folders.insert(folder) {
                let dependencies = self.local_dependencies.get(folder).into_iter().flatten();
                pending.extend(dependencies.map(PathBuf::as_path));
            }
        }
        folders
    }
}

/// A short hash of `value`. It may differ between Rust versions.
pub fn digest(value: impl Hash) -> String {
    format!("{:016x}", BuildHasherDefault::<DefaultHasher>::default().hash_one(value))
}
