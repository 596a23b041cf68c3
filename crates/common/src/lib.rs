//! Parsing, grids and other helpers that all days share.
//!
// Only rustdoc includes the pages, so editing one does not cause a rebuild.
#![cfg_attr(any(doc, doctest), doc = include_str!("../README.md"))]

// Add your own modules here. They need no doc comments.

mod grid;
pub mod input;
pub mod letters;
pub mod parse;
pub mod picture;
mod point;
pub mod recipes;
mod solution;

pub use grid::Grid;
#[doc(inline)]
pub use harness::{Answer, Day, Part};
pub use point::{Cuboid, Point, Point3, Rect};
#[doc(hidden)]
pub use solution::support as macro_support;
pub use solution::{Solution, run};
