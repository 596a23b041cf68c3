//! Checksums of source files and artifacts.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::workspace::{digest, files_below};

/// Source files as they were at one moment. Each is read at most once.
#[derive(Default)]
pub struct Snapshot(BTreeMap<PathBuf, State>);

#[derive(PartialEq)]
struct State {
    /// Reveals a file that was replaced and put back between two snapshots.
    last_change: Option<(i64, i64)>,
    checksum: String,
}

impl Snapshot {
    pub fn checksum(&mut self, path: &Path) -> &str {
        let read = || State { last_change: last_change(path), checksum: of(path) };
        &self.0.entry(path.to_owned()).or_insert_with(read).checksum
    }

    /// Whether both snapshots have read `path`, and nothing happened to it in between.
    pub fn agrees_with(&self, other: &Self, path: &Path) -> bool {
        self.0.get(path).is_some_and(|state| other.0.get(path) == Some(state))
    }
}

/// The checksum of a file's contents, or of the names and contents of the files below a folder.
pub fn of(path: &Path) -> String {
    if !path.is_dir() {
        return digest(of_file(path));
    }
    let files = files_below(path).into_iter().sorted();
    digest(files.map(|file| (of_file(&file), file)).collect_vec())
}

/// xtask is built without optimisation, so the standard library's hasher would be too slow here.
fn of_file(path: &Path) -> Option<(usize, u32)> {
    // Reading a named pipe would block.
    let bytes = path.is_file().then(|| fs::read(path))?.ok()?;
    Some((bytes.len(), crc32fast::hash(&bytes)))
}

#[cfg(unix)]
fn last_change(path: &Path) -> Option<(i64, i64)> {
    use std::os::unix::fs::MetadataExt;

    path.metadata().ok().filter(fs::Metadata::is_file).map(|file| (file.ctime(), file.ctime_nsec()))
}

#[cfg(not(unix))]
fn last_change(_: &Path) -> Option<(i64, i64)> {
    None
}
