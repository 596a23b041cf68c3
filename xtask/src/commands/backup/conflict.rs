//! After a conflict, the backup's version of a file is saved beside it until the user has chosen.

use std::fs;
use std::path::Path;

use anyhow::{Context, Error, Result, anyhow, ensure};

use super::private_files::THEIRS;
use crate::workspace::{self, ShownPath, lost};

pub fn save(inputs: &ShownPath, name: &str, theirs: &[u8]) -> Result<()> {
    workspace::write(&saved_path(inputs, name), theirs)
}

/// The user resolves a conflict by deleting the saved version, or else the file itself.
pub fn ensure_resolved(
    inputs: &ShownPath,
    name: &str,
    on_disk: Option<&[u8]>,
    theirs: Option<&[u8]>,
) -> Result<()> {
    let saved = saved_path(inputs, name);
    let chose_theirs = on_disk.is_none() && theirs.is_some_and(|theirs| holds(&saved, theirs));
    ensure!(chose_theirs || saved.symlink_metadata().is_err(), error(inputs, name, on_disk));
    Ok(())
}

/// Removes the saved version, if the file itself now has the same bytes.
pub fn remove_saved(inputs: &ShownPath, name: &str, restored: &[u8]) -> Result<()> {
    let saved = saved_path(inputs, name);
    if holds(&saved, restored) {
        fs::remove_file(&*saved).with_context(|| format!("cannot delete {saved}"))?;
    }
    Ok(())
}

pub fn error(inputs: &ShownPath, name: &str, on_disk: Option<&[u8]>) -> Error {
    let saved = saved_path(inputs, name);
    match on_disk.and_then(|bytes| lost::why_refused(name.as_ref(), bytes)) {
        Some(reason) => anyhow!(
            "a day refuses it: {reason:#}\nThe backup has another version, saved as {saved}. To get \
             that one, delete input.txt. To keep yours, fix it and delete input.txt{THEIRS}. Then \
             run `cargo xtask backup` again"
        ),
        None => anyhow!(
            "the backup has another version, saved as {saved}. Copy what you want from that, delete \
             it, and run `cargo xtask backup` again"
        ),
    }
}

fn saved_path(inputs: &ShownPath, name: &str) -> ShownPath {
    inputs.join(format!("{name}{THEIRS}"))
}

fn holds(path: &Path, bytes: &[u8]) -> bool {
    fs::read(path).is_ok_and(|contents| contents == bytes)
}
