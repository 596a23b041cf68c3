//! The workspace around the current folder, and its day crates.

mod digest;
mod files;
mod graph;
pub mod last_backup;
mod lock;
pub mod lost;
mod metadata;
mod shown_path;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use harness::Day;

pub use self::digest::digest;
pub use self::files::{
    create_folder, ensure_no_broken_symlink, files_below, is_temporary, list, modified,
    read_or_empty, write,
};
use self::graph::Graph;
pub use self::lock::Lock;
use self::metadata::Metadata;
pub use self::metadata::{HARNESS, Package};
pub use self::shown_path::ShownPath;

pub struct Workspace {
    pub root: PathBuf,
    /// Where cargo builds, which other checkouts may share.
    pub target: PathBuf,
    /// Where intermediate files go, if cargo's `build-dir` is set.
    build: Option<PathBuf>,
    pub days: BTreeMap<Day, Package>,
    pub member_ids: Vec<String>,
    pub graph: Graph,
    /// Changes when any member's dependencies or features do.
    pub metadata_digest: String,
}

impl Workspace {
    pub fn find() -> Result<Self> {
        let (metadata, metadata_digest) = Metadata::read()?;
        let graph = Graph::of(&metadata.packages);
        let mut days = BTreeMap::new();
        for package in metadata.packages {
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
            graph,
            metadata_digest,
        })
    }

    /// Where build scripts write the sources that they generate.
    pub fn build_folder(&self) -> &Path {
        self.build.as_ref().unwrap_or(&self.target)
    }

    /// The path of `name` in the workspace root.
    pub fn path(&self, name: &str) -> ShownPath {
        ShownPath::new(&self.root, name)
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
}
