#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

pub mod input;
pub mod parse;
pub mod picture;

pub mod atomic;
pub mod interrupt;
pub mod output;
pub mod report;

mod cli;
mod day;
mod grid;
mod json;
mod point;
mod solution;

pub use cli::run;
pub use day::Day;
pub use grid::Grid;
pub use point::Point;
pub use solution::{Answer, Part, Solution};
