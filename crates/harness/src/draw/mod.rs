//! Draws a [`Scene`] in a terminal or as a PNG, still or animated.

mod colour;
pub(crate) mod image;
mod scene;
pub(crate) mod terminal;

pub use colour::Colour;
pub use scene::{Canvas, Cell, Scene, Stroke};
