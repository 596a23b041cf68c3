//! Which files of a day's inputs folder count, for its command line and for xtask alike.

use std::path::Path;

use crate::input;

/// The file of `folder` that is the day's input when none is named.
pub fn default_input(folder: &Path) -> Option<&'static str> {
    input::DEFAULTS.into_iter().find(|name| has_input(&folder.join(name)))
}

/// Whether there is anything at `path` that could be lost. A link that leads nowhere counts.
pub fn has_input(path: &Path) -> bool {
    path.symlink_metadata().is_ok() && !is_blank(path)
}

/// Whether the file is there with nothing in it, as a new day's example is.
pub fn is_blank(path: &Path) -> bool {
    path.is_file() && input::read_file(path).is_ok_and(|text| text.is_empty())
}
