//! Replaces a file whole or not at all.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::process;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Context, Result, ensure};

/// Writes `bytes` beside `path` and renames them into place, so that neither a full disk nor a
/// kill leaves half a file. A link is followed, and an old file's permissions are kept.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    static DRAFTS: AtomicU64 = AtomicU64::new(0);
    let number = DRAFTS.fetch_add(1, Ordering::Relaxed);
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let draft = target.with_file_name(format!(".draft-{}-{number}", process::id()));
    replace(&target, &draft, bytes)
        .inspect_err(|_| drop(fs::remove_file(&draft)))
        .with_context(|| format!("cannot write {}", path.display()))
}

fn replace(target: &Path, draft: &Path, bytes: &[u8]) -> Result<()> {
    let old = fs::metadata(target).ok();
    // A rename would remove a device or a pipe, not write to it.
    ensure!(old.as_ref().is_none_or(|old| old.is_file()), "it is not a regular file");
    // Whatever has the name is left from a kill, and must not be written through.
    let _ = fs::remove_file(draft);
    let mut file = File::create_new(draft)?;
    if let Some(old) = old {
        file.set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    file.sync_all()?;
    Ok(fs::rename(draft, target)?)
}
