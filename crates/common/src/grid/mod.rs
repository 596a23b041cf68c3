//! [`Grid`], with a file for each family of its methods.

mod cells;
mod cost_queue;
mod points;
mod read;
mod search;
mod turn;

pub use cells::Grid;
