//! What shows on standard error while a command is busy.

use std::io;

use common::support::output;
use indicatif::{ProgressBar, ProgressStyle};

/// It is hidden in a pipe.
pub fn bar(length: usize) -> ProgressBar {
    let shown = output::is_screen(&io::stderr());
    let bar = if shown { ProgressBar::new(length as u64) } else { ProgressBar::hidden() };
    bar.tick();
    bar
}

/// A line whose message can change. A pipe gets only the `first`.
pub fn line(first: String) -> ProgressBar {
    match ProgressStyle::with_template("{msg}") {
        Ok(style) if output::is_screen(&io::stderr()) => {
            ProgressBar::no_length().with_style(style).with_message(first)
        }
        _ => {
            output::note(first);
            ProgressBar::hidden()
        }
    }
}
