//! A progress bar that appears after a second, and only on a terminal.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const DELAY: Duration = Duration::from_secs(1);

/// Gives a function to call with each further number of rows done. Dropping it clears the bar.
pub fn bar(rows: u64) -> impl Fn(u64) + Sync {
    let started = Instant::now();
    let bar = OnceLock::new();
    move |more| {
        let bar = bar.get_or_init(|| hidden_bar(rows));
        bar.inc(more);
        if bar.is_hidden() && started.elapsed() > DELAY {
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
    }
}

fn hidden_bar(rows: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%, {eta} left");
    let bar =
        ProgressBar::hidden().with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    bar.set_length(rows);
    bar
}
