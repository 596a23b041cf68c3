//! Builds the days, runs them, and checks their answers. `running` uses `building` only to get the
//! binaries.

mod building;
mod running;

pub use running::*;
