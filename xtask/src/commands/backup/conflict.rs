//! After a conflict, the backup's version of a file is saved beside it until the user has chosen.

use std::fs;

use anyhow::{Context, Error, Result, anyhow, ensure};
use harness::output;

use super::private_files::THEIRS;
use crate::workspace::{self, ShownPath, lost};

pub fn save(inputs: &ShownPath, name: &str, theirs: &[u8]) -> Result<()> {
    workspace::write(&saved_path(inputs, name), theirs)
}

/// The user takes the saved version by deleting the file itself. Returns whether they have.
pub fn restore_saved(inputs: &ShownPath, name: &str) -> Result<bool> {
    let (path, saved) = (inputs.join(name), saved_path(inputs, name));
    if !saved.is_file() || path.symlink_metadata().is_ok() {
        return Ok(false);
    }
    fs::rename(&*saved, &*path).with_context(|| format!("cannot rename {saved}"))?;
    output::print(format_args!("Restored {path} from {saved}"))?;
    Ok(true)
}

pub fn ensure_resolved(inputs: &ShownPath, name: &str, on_disk: Option<&[u8]>) -> Result<()> {
    ensure!(saved_path(inputs, name).symlink_metadata().is_err(), error(inputs, name, on_disk));
    Ok(())
}

/// The saved version may have come from another address, or this one may have changed since.
pub fn error(inputs: &ShownPath, name: &str, on_disk: Option<&[u8]>) -> Error {
    let (path, saved) = (inputs.join(name), saved_path(inputs, name));
    match on_disk.and_then(|bytes| lost::why_refused(name.as_ref(), bytes)) {
        Some(reason) => anyhow!(
            "a day refuses it: {reason:#}\nIt conflicts with another version, saved as {saved}. To \
             get that one, delete input.txt. To keep yours, fix it and delete input.txt{THEIRS}. \
             Then run `cargo xtask backup` again"
        ),
        None => anyhow!(
            "it conflicts with another version, saved as {saved}. Copy what you want from that and \
             delete it, or delete {path} to get that version. Then run `cargo xtask backup` again"
        ),
    }
}

fn saved_path(inputs: &ShownPath, name: &str) -> ShownPath {
    inputs.join(format!("{name}{THEIRS}"))
}
