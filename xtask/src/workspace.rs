//! The workspace around the current folder, and its day crates.

use std::collections::BTreeMap;
use std::env;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use common::{Day, output};
use serde::Deserialize;

use crate::child;

pub struct Workspace {
    pub root: PathBuf,
    pub days: BTreeMap<Day, Package>,
}

#[derive(Deserialize)]
pub struct Package {
    pub name: String,
    pub id: String,
}

/// Held while stored files are read and rewritten. It goes with the process, however that ends.
pub struct Lock {
    _file: File,
}

impl Workspace {
    pub fn find() -> Result<Self> {
        #[derive(Deserialize)]
        struct Metadata {
            workspace_root: PathBuf,
            packages: Vec<Package>,
        }

        let json = finish(cargo().args(["metadata", "--no-deps", "--format-version=1"]))
            .context("cannot read the workspace")?;
        let metadata: Metadata = serde_json::from_slice(&json)?;
        let mut days = BTreeMap::new();
        for package in metadata.packages {
            if let Ok(day) = package.name.parse()
                && let Some(twin) = days.insert(day, package)
            {
                bail!("{} and {} are the same day; remove one", twin.name, days[&day].name);
            }
        }
        Ok(Self { root: metadata.workspace_root, days })
    }

    pub fn inputs(&self, day: Day) -> PathBuf {
        self.root.join("inputs").join(day.to_string())
    }

    /// A path as messages show it.
    pub fn shown(&self, path: &Path) -> String {
        path.strip_prefix(&self.root).unwrap_or(path).display().to_string()
    }

    /// A path for a file that matters only while commands run.
    pub fn scratch(&self, name: &str) -> Result<PathBuf> {
        let folder = self.root.join("target/xtask");
        create_folder(&folder)?;
        Ok(folder.join(name))
    }

    pub fn lock(&self) -> Result<Lock> {
        let path = self.scratch("lock")?;
        let failed = || format!("cannot lock {}", path.display());
        let file = File::create(&path).with_context(failed)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => {
                output::note("waiting for another xtask command");
                file.lock().with_context(failed)?;
            }
            locked => locked.with_context(failed)?,
        }
        Ok(Lock { _file: file })
    }
}

pub fn cargo() -> Command {
    child::command(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}

/// Runs a cargo command, and gives its output or else its complaint.
pub fn finish(cargo: &mut Command) -> Result<Vec<u8>> {
    let done = cargo.stdin(Stdio::null()).output().context("cannot run cargo")?;
    ensure!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr).trim());
    Ok(done.stdout)
}

pub fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot create {}", path.display()))
}
