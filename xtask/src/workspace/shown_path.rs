//! Paths as messages show them.

use std::fmt;
use std::ops::Deref;
use std::path::{Path, PathBuf};

use crate::terminal;

/// An absolute path that is displayed relative to the workspace root, with `/` on every system.
#[derive(Clone, Default)]
pub struct ShownPath {
    full: PathBuf,
    shown: String,
}

impl ShownPath {
    pub(super) fn new(root: &Path, name: &str) -> Self {
        Self { full: root.join(name), shown: name.to_owned() }
    }

    pub fn join(&self, name: impl AsRef<Path>) -> Self {
        let shown = format!("{}/{}", self.shown, name.as_ref().display());
        Self { full: self.full.join(name), shown }
    }
}

impl Deref for ShownPath {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.full
    }
}

impl fmt::Display for ShownPath {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&terminal::indented(&self.shown))
    }
}
