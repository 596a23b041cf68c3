//! A breadth-first search a square at a time, whose cost follows the area for a map of any shape.

use std::mem;

use super::walled_letters;
use crate::{Heightmap, Steps};

/// A square of the frontier: where it is, and the lowest letter that can step onto it.
#[derive(Clone, Copy)]
struct Reached {
    offset: u32,
    lowest_approach: u8,
}

pub fn fewest_steps(map: &Heightmap) -> Steps {
    // A square is zeroed once reached, which makes it a wall.
    let mut letters = walled_letters(map, 0, 0);
    let letters = &mut letters[..];
    letters[map.summit] = 0;
    let mut frontier = vec![Reached { offset: map.summit as u32, lowest_approach: b'y' }];
    let mut next = Vec::new();
    let moves = [1, map.stride() as isize, -1, -(map.stride() as isize)];

    let mut from_lowest = None;
    let mut steps = 0;
    while !frontier.is_empty() {
        steps += 1;
        for &Reached { offset, lowest_approach } in &frontier {
            for from in moves.map(|step| (offset as usize).wrapping_add_signed(step)) {
                if let Some(letter) = letters.get_mut(from)
                    && *letter >= lowest_approach
                {
                    if *letter == b'a' {
                        from_lowest = from_lowest.or(Some(steps));
                        if from == map.start {
                            return Steps { from_start: Some(steps), from_lowest };
                        }
                    }
                    next.push(Reached {
                        offset: from as u32,
                        lowest_approach: mem::take(letter) - 1,
                    });
                }
            }
        }
        mem::swap(&mut frontier, &mut next);
        next.clear();
    }
    Steps { from_start: None, from_lowest }
}
