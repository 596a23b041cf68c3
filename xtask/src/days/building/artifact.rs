//! What cargo reports about a build, and which sources each of its files came from.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use harness::Day;
use miniserde::Deserialize;

use crate::workspace::{HARNESS, Workspace, files_below};

pub struct Build {
    /// After a failure the old binary still exists, so only these count.
    pub artifacts: Vec<Artifact>,
    pub has_succeeded: bool,
}

/// A library or a binary, as cargo reports it.
#[derive(Clone, Deserialize)]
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

#[derive(Clone, Deserialize)]
pub struct Target {
    pub name: String,
    kind: Vec<String>,
}

impl Build {
    pub fn of_package(&self, id: &str) -> impl Iterator<Item = &Artifact> {
        self.artifacts.iter().filter(move |artifact| artifact.package_id == id)
    }

    /// Whether cargo kept `artifact` and all that it produced. Plain cargo may have run a build
    /// script again, and the only sign of that is that the rest of its package was just compiled.
    pub fn is_reused(&self, artifact: &Artifact) -> bool {
        if artifact.is_build_script() {
            return self
                .of_package(&artifact.package_id)
                .all(|it| it.is_cached || !it.needs_stamp());
        }
        artifact.is_cached
    }

    /// The files and folders that `artifact` was built from, except generated ones and `harness`.
    pub fn sources(&self, workspace: &Workspace, artifact: &Artifact) -> Vec<PathBuf> {
        // A build script may read any file of its crate.
        if artifact.is_build_script() {
            return vec![artifact.folder().to_owned()];
        }
        let harness = self.artifacts.iter().find(|it| it.is_harness()).map(Artifact::folder);
        let mut sources = Vec::new();
        for listed in artifact.listed_sources() {
            let source = workspace.root.join(listed);
            let is_in_harness = harness.is_some_and(|folder| source.starts_with(folder));
            if !is_in_harness && !source.starts_with(workspace.build_folder()) {
                sources.push(source);
            }
        }
        if sources.is_empty() {
            return files_below(&artifact.folder().join("src"));
        }
        sources
    }

    /// The files to delete so that cargo builds `artifact` again. There are none unless it is a
    /// plain library: other files are only links to cargo's own, and a build script must run again
    /// too.
    pub fn library_files(&self, artifact: &Artifact) -> Vec<String> {
        let is_library = artifact.target.kind.iter().all(|kind| kind == "lib" || kind == "rlib");
        if !is_library || self.of_package(&artifact.package_id).any(Artifact::is_build_script) {
            return Vec::new();
        }
        artifact.filenames.clone()
    }
}

impl Artifact {
    pub fn folder(&self) -> &Path {
        Path::new(&self.manifest_path).parent().unwrap_or(Path::new(""))
    }

    /// Whether it comes from a folder, and not from a registry or git.
    pub fn is_local(&self) -> bool {
        self.package_id.starts_with("path+")
    }

    /// A day's other binaries need none. xtask never runs them, and two days may use the same name.
    pub fn needs_stamp(&self) -> bool {
        let is_other_binary = self.executable.is_some() && self.target.name.parse::<Day>().is_err();
        self.is_local() && !self.is_harness() && !is_other_binary
    }

    fn is_harness(&self) -> bool {
        self.target.name == HARNESS
    }

    fn is_build_script(&self) -> bool {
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

    /// The files that it was compiled from. A relative path starts at the workspace's root.
    fn listed_sources(&self) -> Vec<String> {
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
    pub fn platform(&self, workspace: &Workspace) -> Option<&OsStr> {
        let above_profile = Path::new(self.executable.as_ref()?).parent()?.parent()?;
        above_profile.file_name().filter(|_| above_profile != workspace.target)
    }
}
