//! The workspace around the current folder, and its day crates.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::io::ErrorKind;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fmt, thread};

use anyhow::{Context, Result, bail, ensure};
use harness::{Day, atomic, input, interrupt, output};
use miniserde::{Deserialize, json};

use crate::{process, terminal};

const LOCK_POLL: Duration = Duration::from_millis(20);

pub struct Workspace {
    pub root: PathBuf,
    /// Where cargo builds, which other checkouts may share.
    pub target: PathBuf,
    /// Where intermediate files go, if cargo's `build-dir` is set.
    build: Option<PathBuf>,
    pub days: BTreeMap<Day, Package>,
    pub member_ids: Vec<String>,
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
        for dependency in &self.dependencies {
            if !matches!(dependency.get("kind"), Some(json::Value::String(kind)) if kind == "dev") {
                key.push(json::to_string(dependency));
            }
        }
        key
    }

    pub fn folder(&self) -> &Path {
        Path::new(&self.manifest_path).parent().unwrap_or(Path::new(""))
    }
}

/// An absolute path that is displayed relative to the workspace root, with `/` on every system.
#[derive(Default)]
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

/// Held while stored files are read and rewritten. The OS releases it however the process ends.
pub struct Lock {
    _file: File,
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

    pub fn lock(&self) -> Result<Lock> {
        let path = self.scratch()?.join("lock");
        let failed = || format!("cannot lock {}", path.display());
        let file = File::create(&path).with_context(failed)?;
        let mut has_noted = false;
        // Polled, since a blocking call would not return at Ctrl-C while that is being deferred.
        while let Err(error) = file.try_lock() {
            if let TryLockError::Error(error) = error {
                return Err(error).with_context(failed);
            }
            ensure!(!interrupt::pending(), "interrupted");
            if !has_noted {
                output::note("waiting for another xtask command");
                has_noted = true;
            }
            thread::sleep(LOCK_POLL);
        }
        Ok(Lock { _file: file })
    }
}

/// A short hash of `value`. It may differ between Rust versions.
pub fn digest(value: impl Hash) -> String {
    format!("{:016x}", BuildHasherDefault::<DefaultHasher>::default().hash_one(value))
}

/// Every file under `folder`, except editors' temporary files and cargo's target folders.
pub fn files_below(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let (name, path) = (entry.file_name(), entry.path());
        if matches!(name.as_encoded_bytes(), [b'.' | b'#', ..] | [.., b'~']) {
            continue;
        }
        if !entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            files.push(path);
        } else if !path.join("CACHEDIR.TAG").exists() {
            files.extend(files_below(&path));
        }
    }
    files
}

pub fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|file| file.modified()).ok()
}

/// A missing file reads as empty. A broken symlink is an error.
pub fn read_or_empty(path: &Path) -> Result<String> {
    match path.symlink_metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(String::new()),
        _ => input::read_file(path),
    }
}

/// Writes a file atomically, and creates its folder if necessary.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    path.parent().map(create_folder).transpose()?;
    atomic::write(path, bytes.as_ref())
}

fn create_folder(path: &Path) -> Result<()> {
    ensure_no_broken_symlink(path)?;
    fs::create_dir_all(path).with_context(|| format!("cannot create {}", path.display()))
}

/// A broken symlink, such as one to an unmounted private repository, must not look like an empty
/// folder.
pub fn ensure_no_broken_symlink(path: &Path) -> Result<()> {
    for link in path.ancestors().take_while(|path| !path.exists()) {
        ensure!(!link.is_symlink(), "{} is a broken symlink", link.display());
    }
    Ok(())
}
