//! The record of what each file held at this workspace's last backup to each address.
//!
//! A file with an entry counts as edited if it now differs, and then replaces the backup's version.
//! Without an entry it counts as changed on both sides, which loses nothing. So a file that is lost
//! must lose its entries too, or a `puzzle.md` that was fetched again would replace the user's notes.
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

pub type CommitId = String;

/// Files by their path from `inputs`.
pub type Tree = BTreeMap<String, BlobId>;

/// Only a checksum, since an address may include a password.
type AddressId = u32;

/// The version of a file that an address held at the last backup to it.
#[derive(Deserialize, Serialize)]
pub struct Entry {
    address: AddressId,
    pub id: BlobId,
    /// A commit at which it held that version. Version 1 of the record had none.
    pub commit: Option<CommitId>,
}

/// Each file's entries, one for each address, with the newest last. A folder's record is this, as
/// JSON.
type Entries = BTreeMap<String, Vec<Entry>>;

/// The records of all folders, during a backup to one address.
pub struct LastBackup {
    address: AddressId,
    entries: Entries,
}

impl LastBackup {
    /// Reads the entries for `names`.
    pub fn read(inputs: &Path, url: &str, names: &BTreeSet<String>) -> Self {
        let mut entries = Entries::new();
        for folder in names.iter().map(|name| folder_of(name)).unique() {
            if let Some(mut found) = read_record(&inputs.join(folder)) {
                // A folder that was copied or renamed still has the original's entries.
                found.retain(|name, _| folder_of(name) == folder && names.contains(name));
                entries.extend(found);
            }
        }
        Self { address: crc32fast::hash(url.as_bytes()), entries }
    }

    pub fn write(self, inputs: &Path) -> Result<()> {
        let by_folder =
            self.entries.into_iter().into_group_map_by(|(name, _)| folder_of(name).to_owned());
        for (folder, entries) in by_folder {
            write_record(&inputs.join(folder), &Entries::from_iter(entries))?;
        }
        Ok(())
    }

    pub fn newest(&self, name: &str) -> Option<&Entry> {
        self.entries.get(name)?.last()
    }

    pub fn for_this_address(&self, name: &str) -> Option<&Entry> {
        self.entries.get(name)?.iter().find(|entry| self.is_from_this_address(entry))
    }

    pub fn is_from_this_address(&self, entry: &Entry) -> bool {
        entry.address == self.address
    }

    /// Records what this address now holds.
    pub fn set(&mut self, name: &str, id: BlobId, commit: Option<CommitId>) {
        let entries = self.entries.entry(name.to_owned()).or_default();
        entries.retain(|entry| entry.address != self.address);
        entries.push(Entry { address: self.address, id, commit });
    }

    pub fn remove(&mut self, name: &str) {
        self.entries.remove(name);
    }
}

/// A damaged record counts as missing.
fn read_record(folder: &Path) -> Option<Entries> {
    let text = fs::read_to_string(folder.join(FILE)).ok()?;
    json::from_str(&text).or_else(|_| json::from_str(&text).map(Version1::migrate)).ok()
}

/// Leaves the file alone if it is up to date.
fn write_record(folder: &Path, entries: &Entries) -> Result<()> {
    let (path, text) = (folder.join(FILE), json::to_string(entries));
    if fs::read_to_string(&path).ok().as_ref() != Some(&text) {
        atomic::write(&path, text.as_bytes())?;
    }
    Ok(())
}

/// The record as releases 7 to 10 stored it.
#[derive(Deserialize)]
struct Version1 {
    address: AddressId,
    /// The newest entry of each file that was last backed up to `address`.
    files: Tree,
    /// All the other entries.
    others: Option<Entries>,
}

impl Version1 {
    fn migrate(self) -> Entries {
        let mut entries = self.others.unwrap_or_default();
        for (name, id) in self.files {
            let newest = Entry { address: self.address, id, commit: None };
            entries.entry(name).or_default().push(newest);
        }
        entries
    }
}

/// Removes the entries for `path`, if the record beside it has any.
pub fn forget(path: &Path) -> Result<()> {
    if let Some(folder) = path.parent()
        && let Some(mut entries) = read_record(folder)
    {
        entries.retain(|name, _| !path.ends_with(name));
        write_record(folder, &entries)?;
    }
    Ok(())
}

/// The first folder of `name`, which is empty for a file directly in `inputs`.
pub fn folder_of(name: &str) -> &str {
    name.split_once('/').map_or("", |(folder, _)| folder)
}
