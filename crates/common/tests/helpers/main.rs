//! One binary for all of these, so that the generic code that they share is compiled once.

mod grid;
mod letters;
mod parse;
mod picture;
mod point;
mod scan;
mod scan_reference;
mod solution_macro;
