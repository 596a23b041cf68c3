//! The tests of `common`. Inside that crate they would be optimised like it, which takes several
//! times as long as running them.

mod grid;
mod letters;
mod parse;
mod picture;
mod point;
mod scan;
mod scan_reference;
mod solution_macro;
