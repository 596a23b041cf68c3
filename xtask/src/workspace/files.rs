//! Lists, reads and writes files.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use harness::{atomic, input};

use super::last_backup;
use super::lost::is_lost;

/// Every file under `folder`, except editors' temporary files and cargo's target folders.
pub fn files_below(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let path = entry.path();
        if is_temporary(&entry.file_name()) {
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

/// Whether `name` is hidden, or is an editor's copy of a file, such as `#notes.md#` or `notes.md~`.
pub fn is_temporary(name: &OsStr) -> bool {
    matches!(name.as_encoded_bytes(), [b'.', ..] | [b'#', .., b'#'] | [.., b'~'])
}

/// The names in `folder`, except hidden ones such as editors' swap files and `.DS_Store`.
pub fn list(folder: &Path) -> Result<Vec<OsString>> {
    ensure_no_broken_symlink(folder)?;
    let names = fs::read_dir(folder)
        .and_then(|entries| entries.map(|entry| Ok(entry?.file_name())).collect());
    let mut names: Vec<OsString> = match names {
        Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
        names => names.with_context(|| format!("cannot list {}", folder.display()))?,
    };
    names.retain(|name| !name.as_encoded_bytes().starts_with(b"."));
    Ok(names)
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
///
/// If the file was missing or [lost](is_lost), this also removes its entries from the
/// backup's record, since a file that starts afresh is not an edit of the one in the backup.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    path.parent().map(create_folder).transpose()?;
    let is_edit = path.is_file() && fs::read(path).is_ok_and(|old| !is_lost(path, &old));
    // This comes first, so that a kill cannot leave the new file with the old entries.
    if !is_edit {
        last_backup::forget(path)?;
    }
    atomic::write(path, bytes.as_ref())
}

pub fn create_folder(path: &Path) -> Result<()> {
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
