//! How things look on the terminal.

pub mod progress;
pub mod table;
pub mod text;
