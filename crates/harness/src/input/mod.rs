//! Finds a day's input, and turns it into clean text.

mod folder;
mod text;

use std::sync::OnceLock;

pub(crate) use folder::find_folder;
pub use folder::{default_input, has_input, is_blank, named};
pub use text::{MAX_BYTES, Placeholder, check, clean, decode, read, read_file};

static CURRENT: OnceLock<String> = OnceLock::new();

/// The input of the day that this process is running, if it is running one.
pub fn current() -> Option<&'static str> {
    CURRENT.get().map(String::as_str)
}

/// Makes `text` the [`current`] input, and returns it. Only the first call has an effect.
pub fn set_current(text: String) -> &'static str {
    CURRENT.get_or_init(|| text)
}
