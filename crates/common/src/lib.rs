//! What every day shares.
//!
// Only rustdoc reads the pages, so an edit to one builds nothing again.
#![cfg_attr(any(doc, doctest), doc = include_str!("../README.md"))]
#![warn(missing_docs)]

pub mod input;
pub mod letters;
pub mod parse;
pub mod picture;

mod cli;
mod day;
mod grid;
mod point;
mod solution;

pub use cli::run;
pub use day::Day;
pub use grid::Grid;
pub use point::{Point, Point3};
pub use solution::{Answer, Part, Solution};

/// How to solve each kind of puzzle. `RECIPES.md` has the index.
///
#[cfg_attr(any(doc, doctest), doc = include_str!("../recipes/searches.md"))]
#[cfg_attr(any(doc, doctest), doc = include_str!("../recipes/graphs.md"))]
#[cfg_attr(any(doc, doctest), doc = include_str!("../recipes/numbers.md"))]
#[cfg_attr(any(doc, doctest), doc = include_str!("../recipes/text.md"))]
#[cfg_attr(any(doc, doctest), doc = include_str!("../recipes/days.md"))]
#[cfg_attr(doctest, doc = include_str!("../RECIPES.md"))]
pub mod recipes {}

#[doc(hidden)]
pub mod support;
// Released at these paths.
#[doc(hidden)]
pub use support::{atomic, interrupt, output, report};

// Ties the build to this checkout; see `.cargo/config.toml`.
const _: Option<&str> = option_env!("AOC_CHECKOUT");
