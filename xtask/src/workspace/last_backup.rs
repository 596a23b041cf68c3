//! The record of what each file held at this workspace's last backup.
//!
//! A file with an entry counts as edited if it now differs, and then replaces the backup's version.
//! Without an entry it counts as changed on both sides, which loses nothing. So a file that is lost
//! must lose its entry too, or a `puzzle.md` that was fetched again would replace the user's notes.
//! That is why each folder has a record of its own, which `git clean` removes with the files.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::Result;
use harness::atomic;
use itertools::Itertools;
use miniserde::{Deserialize, Serialize, json};

const FILE: &str = ".last-backup";

/// Git's hash of a file's contents.
pub type BlobId = String;

/// Files by their path from `inputs`.
pub type Tree = BTreeMap<String, BlobId>;

#[derive(Deserialize, Serialize)]
struct Record {
    /// Only a checksum, since an address may include a password.
    address: u32,
    files: Tree,
}

impl Record {
    /// A damaged record counts as missing.
    fn read(folder: &Path) -> Option<Self> {
        json::from_str(&fs::read_to_string(folder.join(FILE)).ok()?).ok()
    }

    /// Leaves the file alone if it is up to date.
    fn write(&self, folder: &Path) -> Result<()> {
        let (path, text) = (folder.join(FILE), json::to_string(self));
        if fs::read_to_string(&path).ok().as_ref() != Some(&text) {
            atomic::write(&path, text.as_bytes())?;
        }
        Ok(())
    }
}

/// The entries for `names`, except those that were made with another address.
pub fn read(inputs: &Path, url: &str, names: &BTreeSet<String>) -> Tree {
    let mut files = Tree::new();
    for folder in names.iter().map(|name| folder_of(name)).unique() {
        if let Some(mut record) = Record::read(&inputs.join(folder))
            && record.address == crc32fast::hash(url.as_bytes())
        {
            // A folder that was copied or renamed still has the original's entries.
            record.files.retain(|name, _| folder_of(name) == folder && names.contains(name));
            files.extend(record.files);
        }
    }
    files
}

pub fn write(inputs: &Path, url: &str, files: Tree) -> Result<()> {
    let by_folder = files.into_iter().into_group_map_by(|(name, _)| folder_of(name).to_owned());
    for (folder, files) in by_folder {
        let address = crc32fast::hash(url.as_bytes());
        Record { address, files: Tree::from_iter(files) }.write(&inputs.join(folder))?;
    }
    Ok(())
}

/// Removes the entry for `path`, if the record beside it has one.
pub fn forget(path: &Path) -> Result<()> {
    if let Some(folder) = path.parent()
        && let Some(mut record) = Record::read(folder)
    {
        record.files.retain(|name, _| !path.ends_with(name));
        record.write(folder)?;
    }
    Ok(())
}

/// The first folder of `name`, which is empty for a file directly in `inputs`.
pub fn folder_of(name: &str) -> &str {
    name.split_once('/').map_or("", |(folder, _)| folder)
}
