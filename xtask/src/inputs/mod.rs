//! The files in `inputs`. Their formats are in its README.

pub mod answers;
pub mod case;
pub mod guesses;
pub mod timings;
pub mod toml_file;
