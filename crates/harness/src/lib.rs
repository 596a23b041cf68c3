//! The tooling that turns a day into a program, and that the days share with xtask.
//!
//! A day never names this crate: `common` re-exports what it needs.
//!
//! | Module | Purpose |
//! | --- | --- |
//! | [`cli`] | A day's command line |
//! | [`input`] | Finding, decoding and checking an input |
//! | [`draw`] | Drawing a picture in a terminal or a PNG |
//! | [`letters`] | Reading an answer that is drawn in letters |
//! | [`report`] | The file through which a day sends its results to xtask |
//! | [`output`], [`interrupt`], [`atomic`] | Printing, Ctrl-C and writing files, without losing data |
#![warn(missing_docs)]

pub mod atomic;
pub mod cli;
pub mod draw;
pub mod input;
pub mod interrupt;
pub mod letters;
pub mod output;
pub mod report;

mod answer;
mod day;
mod part;
mod position;

pub use answer::{Answer, NotFound};
pub use day::Day;
pub use part::Part;
pub use position::Position;

// Ties the build to this checkout; see `.cargo/config.toml`.
const _: Option<&str> = option_env!("AOC_CHECKOUT");
