//! The day as a program.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use anyhow::Result;
use common::picture::Picture;
use common::{Answer, Day, Part, Solution};
use indicatif::{ProgressBar, ProgressStyle};

use crate::{Row, picture, tuned};

const PART1_ROWS: u64 = 40;
const PART2_ROWS: u64 = 400_000;

/// The day's command-line options.
#[derive(clap::Args)]
pub struct Puzzle {
    /// Ask one question: part 1 over N rows, and no part 2
    #[arg(long, value_name = "N")]
    rows: Option<u64>,
}

impl Solution for Puzzle {
    const DAY: Day = Day::new(2016, 18);
    const TITLE: &str = "Like a Rogue";
    type Input<'a> = Row;

    fn parse(&self, text: &str) -> Result<Row> {
        text.parse()
    }

    fn part1(&self, first: &Row) -> Result<Answer> {
        count_with_progress(first, self.rows.unwrap_or(PART1_ROWS))
    }

    fn part2(&self, first: &Row) -> Result<Answer> {
        match self.rows {
            Some(_) => Ok(Answer::Absent),
            None => count_with_progress(first, PART2_ROWS),
        }
    }

    fn picture(&self, first: &Row, _: Option<Part>) -> Result<Picture> {
        picture::draw(first, self.rows.unwrap_or(PART1_ROWS))
    }
}

/// The bar appears after a second, and only on a terminal.
fn count_with_progress(first: &Row, rows: u64) -> Result<Answer> {
    let started = Instant::now();
    let bar = OnceLock::new();
    let safe = tuned::safe_tiles(first, rows, &|more| {
        let bar = bar.get_or_init(|| hidden_bar(rows));
        bar.inc(more);
        if bar.is_hidden() && started.elapsed() > Duration::from_secs(1) {
            bar.set_draw_target(indicatif::ProgressDrawTarget::stderr());
        }
    })?;
    Ok(safe.into())
}

/// A bar clears itself when it is dropped.
fn hidden_bar(rows: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%, {eta} left");
    let bar =
        ProgressBar::hidden().with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    bar.set_length(rows);
    bar
}
