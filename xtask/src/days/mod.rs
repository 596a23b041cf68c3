//! Builds the days and runs them.

mod build;
mod cargo;
mod child;
mod failure;
mod freshness;
mod part_run;
mod report_file;
mod runner;
mod sources;
pub mod verdict;

pub use failure::{Failure, Status};
pub use part_run::Run;
pub use runner::{DEFAULT_TIMEOUT, Mode, Runner};
