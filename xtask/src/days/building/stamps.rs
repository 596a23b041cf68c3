//! Stores what xtask knows about each artifact that it built. This is only a cache.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use miniserde::{Deserialize, Serialize, json};

use super::cargo::Profile;
use super::checksums::{self, Snapshot};
use crate::workspace::{Workspace, create_folder, digest, modified};

#[derive(Deserialize, Serialize)]
pub struct Stamp {
    /// `None` unless xtask built the artifact from `sources`. A stamp without it still tells the
    /// next build which sources to read first.
    built: Option<Built>,
    /// The checksum of each source, by its path.
    pub sources: BTreeMap<String, String>,
    /// The files to delete so that cargo builds it again. Empty if that takes `cargo clean`.
    pub library_files: Vec<String>,
}

#[derive(Deserialize, Serialize)]
struct Built {
    /// While the artifact's modification time is the same, it need not be read.
    time: String,
    checksum: String,
}

impl Stamp {
    pub fn new(sources: BTreeMap<String, String>, library_files: Vec<String>) -> Self {
        Self { built: None, sources, library_files }
    }

    /// Records that xtask built `file`, as it is now, from the stamp's sources.
    pub fn vouch_for(&mut self, file: &str) {
        let file = Path::new(file);
        self.built = Some(Built { time: digest(modified(file)), checksum: checksums::of(file) });
    }

    /// Whether `file` is still what xtask built, and its sources have the same contents.
    pub fn holds(&self, file: &str, now: &mut Snapshot) -> bool {
        let (Some(built), file) = (&self.built, Path::new(file)) else { return false };
        // If cargo cannot hard-link a binary into place, it copies it anew on every call.
        (built.time == digest(modified(file)) || built.checksum == checksums::of(file))
            && self.sources.iter().all(|(path, old)| now.checksum(path.as_ref()) == old)
    }
}

/// The stamps of one crate in one profile.
pub struct Stamps {
    path: PathBuf,
    pub by_file: BTreeMap<String, Stamp>,
}

impl Stamps {
    pub fn read(workspace: &Workspace, folder: &Path, profile: Profile) -> Self {
        let path = workspace.target.join("xtask/stamps").join(digest((folder, profile.name())));
        let text = fs::read_to_string(&path).unwrap_or_default();
        let mut by_file: BTreeMap<String, Stamp> = json::from_str(&text).unwrap_or_default();
        by_file.retain(|file, _| Path::new(file).exists());
        Self { path, by_file }
    }

    /// A partly written file reads as no stamps, so this skips the cost of an atomic write.
    pub fn write(&self) -> Result<()> {
        self.path.parent().map(create_folder).transpose()?;
        fs::write(&self.path, json::to_string(&self.by_file))
            .with_context(|| format!("cannot write {}", self.path.display()))
    }
}
