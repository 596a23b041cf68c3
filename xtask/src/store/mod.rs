//! The files in `inputs`. Their formats are in its README.

pub mod answers;
pub mod case;
pub mod examples;
pub mod filter;
pub mod guesses;
pub mod puzzle;
pub mod timings;
mod toml_file;
