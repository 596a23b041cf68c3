//! Atomic file writes.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};

const TEMP_PREFIX: &str = ".aoc-draft-";

/// Writes `bytes` to a temporary file and renames it to `path`, so that a full disk or a kill never
/// leaves a partial file. It follows a symlink, and keeps an existing file's permissions.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

/// Removes the temporary files that a killed [`write()`] left in `folder`. No other process may be
/// writing there.
pub fn remove_temp_files(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(TEMP_PREFIX) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let target = if path.is_symlink() {
        fs::canonicalize(path).context("it is a broken symlink")?
    } else {
        path.to_owned()
    };
    let old = fs::metadata(&target).ok();
    // A rename would remove a device or a pipe, not write to it.
    ensure!(old.as_ref().is_none_or(|old| old.is_file()), "it is not a regular file");
    let folder = target.parent().context("it has no folder")?;
    // `create_new` uses the normal permissions, where `tempfile` would make the file private.
    let mut temp_file = tempfile::Builder::new()
        .prefix(TEMP_PREFIX)
        .make_in(folder, |path| File::create_new(path))?;
    if let Some(old) = old {
        temp_file.as_file().set_permissions(old.permissions())?;
    }
    temp_file.as_file_mut().write_all(bytes)?;
    temp_file.as_file().sync_all()?;
    temp_file.persist(target).map_err(|failure| failure.error)?;
    Ok(())
}
