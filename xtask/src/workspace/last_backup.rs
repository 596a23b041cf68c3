//! The record of what each file held at this workspace's last backup.
//!
//! Each day's record is an ignored file in that day's folder, so whatever wipes the folder resets
//! it too. Otherwise a `puzzle.md` that was fetched again would count as an edit, and would replace
//! the notes in the backup. Without a record every file counts as changed, which loses nothing.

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

/// The entries for `names`, except those that were made with another address.
pub fn read(inputs: &Path, url: &str, names: &BTreeSet<String>) -> Tree {
    let mut files = Tree::new();
    for folder in names.iter().map(|name| folder_of(name)).unique() {
        let text = fs::read_to_string(inputs.join(folder).join(FILE)).unwrap_or_default();
        if let Ok(mut record) = json::from_str::<Record>(&text)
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
        let text = json::to_string(&Record { address, files: Tree::from_iter(files) });
        let path = inputs.join(folder).join(FILE);
        if fs::read_to_string(&path).ok().as_ref() != Some(&text) {
            atomic::write(&path, text.as_bytes())?;
        }
    }
    Ok(())
}

/// The first folder of `name`.
pub fn folder_of(name: &str) -> &str {
    name.split_once('/').map_or(name, |(folder, _)| folder)
}
