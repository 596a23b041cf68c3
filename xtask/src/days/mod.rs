//! Builds the days, runs them, and judges what they give.

mod build;
mod cargo;
mod child;
mod freshness;
mod part_result;
mod runner;

pub use part_result::{Failure, PartResult, Status};
pub use runner::{DEFAULT_TIMEOUT, Mode, Runner};
