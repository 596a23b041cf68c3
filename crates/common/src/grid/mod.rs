//! [`Grid`], with one file for each group of methods.
#![cfg_attr(doc, warn(missing_docs))]

mod cells;
mod cost_queue;
mod pieces;
mod points;
mod read;
mod search;
mod turn;

pub use cells::Grid;
