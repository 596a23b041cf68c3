//! The fast path: one search backwards from the summit, by the kernel that suits the map.

mod batch;
mod ground;
mod masks;
mod queue;
mod scan;
#[cfg(test)]
mod tests;
mod wave;

use fearless_simd::{Level, dispatch};

use crate::{Heightmap, Steps};

/// The map, if `text` is a valid one that needs no tidying.
pub fn scan(text: &str) -> Option<Heightmap<'_>> {
    dispatch!(Level::new(), simd => scan::scan(simd, text))
}

pub fn fewest_steps(map: &Heightmap) -> Steps {
    if masks::fit(map) {
        dispatch!(Level::new(), simd => wave::fewest_steps(simd, map))
    } else {
        queue::fewest_steps(map)
    }
}

/// The squares as letters from `a` to `z`, with zeros `before` and `after`. Zeros and line ends
/// are too low to climb from, so both searches meet them as walls.
fn walled_letters(map: &Heightmap, before: usize, after: usize) -> Vec<u8> {
    let mut letters = Vec::with_capacity(before + map.squares.len() + after);
    letters.resize(before, 0);
    letters.extend_from_slice(&map.squares);
    letters.resize(letters.len() + after, 0);
    letters[before + map.start] = b'a';
    letters[before + map.summit] = b'z';
    letters
}
