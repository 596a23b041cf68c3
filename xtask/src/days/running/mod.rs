//! Plans what to run on an input, runs it, and checks the answers.

mod args;
mod child;
mod part_result;
mod plan;
mod progress;
mod runner;

pub use part_result::{Failure, PartResult, Status, Times};
pub use plan::{DEFAULT_TIMEOUT, Need, Plan, Purpose, Request};
pub use runner::{Mode, Runner};
