//! The locks that keep two commands from changing stored files, or from building, at once.

use std::fs::{File, TryLockError};
use std::io::ErrorKind;
use std::path::Path;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use harness::{interrupt, output};

const LOCK_POLL: Duration = Duration::from_millis(20);

/// A locked file. The OS releases it however the process ends.
pub struct Lock {
    _file: File,
}

impl Lock {
    /// Prints `note` if it has to wait.
    pub fn acquire(path: &Path, note: &str) -> Result<Self> {
        let failed = || format!("cannot lock {}", path.display());
        let file = File::create(path).with_context(failed)?;
        let mut has_noted = false;
        // Polled, since a blocking call would not return at Ctrl-C while that is being deferred.
        while let Err(error) = file.try_lock() {
            match error {
                TryLockError::WouldBlock => {}
                // Like cargo, carry on where the file system has no locks.
                TryLockError::Error(error) if error.kind() == ErrorKind::Unsupported => break,
                TryLockError::Error(error) => return Err(error).with_context(failed),
            }
            ensure!(!interrupt::pending(), "interrupted");
            if !has_noted {
                output::note(note);
                has_noted = true;
            }
            thread::sleep(LOCK_POLL);
        }
        Ok(Self { _file: file })
    }
}
