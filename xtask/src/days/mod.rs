//! Builds the days, runs them, and checks their answers.

mod args;
mod artifact;
mod batches;
mod build;
mod cargo;
mod checksums;
mod child;
mod freshness;
mod part_result;
mod plan;
mod progress;
mod runner;
mod stamps;

pub use part_result::{Failure, PartResult, Status, Times};
pub use plan::{DEFAULT_TIMEOUT, Need, Plan, Purpose, Request};
pub use runner::{Mode, Runner};
