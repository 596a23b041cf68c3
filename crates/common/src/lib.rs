//! Parsing, grids and other helpers that all days share.
//!
// Only rustdoc includes the pages, so editing one does not cause a rebuild.
#![cfg_attr(any(doc, doctest), doc = include_str!("../README.md"))]

// Add your own modules here. Only those below must be documented, and only `cargo doc` checks that.

#[cfg_attr(doc, warn(missing_docs))]
mod grid;
#[cfg_attr(doc, warn(missing_docs))]
pub mod input;
#[cfg_attr(doc, warn(missing_docs))]
pub mod letters;
#[cfg_attr(doc, warn(missing_docs))]
pub mod parse;
#[cfg_attr(doc, warn(missing_docs))]
pub mod picture;
#[cfg_attr(doc, warn(missing_docs))]
mod point;
#[cfg_attr(doc, warn(missing_docs))]
mod solution;

pub use grid::Grid;
#[doc(inline)]
pub use harness::{Answer, Day, Part};
pub use point::{Cuboid, Point, Point3, Rect};
#[doc(hidden)]
pub use solution::support as macro_support;
pub use solution::{Solution, run};

/// How to solve each kind of puzzle. `RECIPES.md` has the index.
///
#[cfg_attr(any(doc, doctest), doc = include_str!("../recipes/searches.md"))]
#[cfg_attr(any(doc, doctest), doc = include_str!("../recipes/graphs.md"))]
#[cfg_attr(any(doc, doctest), doc = include_str!("../recipes/numbers.md"))]
#[cfg_attr(any(doc, doctest), doc = include_str!("../recipes/text.md"))]
#[cfg_attr(any(doc, doctest), doc = include_str!("../recipes/days.md"))]
#[cfg_attr(doctest, doc = include_str!("../RECIPES.md"))]
pub mod recipes {}
