//! What a day's command line shares with xtask. A day has no need of it.

pub mod atomic;
pub mod day_folder;
pub mod interrupt;
pub mod output;
pub mod report;
