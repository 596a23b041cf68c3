//! [`Grid`], with a file for each family of its methods.

mod cells;
mod cost_queue;
mod pieces;
mod points;
mod read;
mod search;
mod turn;

pub use cells::Grid;
