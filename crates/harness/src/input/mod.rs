//! Finds a day's input, and turns it into clean text.

mod folder;
mod refusal;
mod text;

use std::ptr;
use std::sync::OnceLock;

pub(crate) use folder::find_folder;
pub use folder::{default_input, has_input, is_blank, named};
pub use refusal::is_refusal;
pub use text::{
    MAX_BYTES, Placeholder, check, clean, decode, ensure_no_conflict_markers, read, read_file,
};

static CURRENT: OnceLock<String> = OnceLock::new();

/// The input of the day that this process is running, if it is running one. It has a newline after
/// its last line.
pub fn current() -> Option<&'static str> {
    CURRENT.get().map(String::as_str)
}

/// Makes `text` the [`current`] input, and returns it as it was given. Only the first call has an
/// effect.
pub fn set_current(mut text: String) -> &'static str {
    text.reserve_exact(1);
    text.push('\n');
    let current = CURRENT.get_or_init(|| text);
    &current[..current.len() - 1]
}

/// `text` with a newline after its last line.
///
/// The running day's input is not copied, so this takes no time and a parse error still finds its
/// line. Any other text, as in a unit test, is copied and kept until the process ends.
pub fn with_final_newline(text: &str) -> &str {
    match current() {
        _ if text.ends_with('\n') => text,
        Some(current) if ptr::eq(&current[..current.len() - 1], text) => current,
        _ => format!("{text}\n").leak(),
    }
}
