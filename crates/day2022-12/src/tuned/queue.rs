//! A breadth-first search a square at a time, whose cost follows the area for a map of any shape.

use std::mem;
use std::ops::ControlFlow::{self, Break, Continue};

use common::Point;

use crate::heightmap::{Heightmap, Steps};

/// A search that is under way.
pub struct Progress {
    pub frontier: Vec<Point>,
    /// How many steps the frontier is from the summit.
    pub level: u32,
    pub from_lowest: Option<u32>,
}

/// A square of the frontier: where it is, and the lowest letter that can step onto it.
#[derive(Clone, Copy)]
struct Reached {
    offset: u32,
    lowest_approach: u8,
}

pub fn fewest_steps(map: &Heightmap) -> Steps {
    // No frontier is that wide, so the search ends.
    search(map, usize::MAX).break_value().unwrap_or_default()
}

/// Searches to the end, or until the frontier has more than `widest` squares.
pub fn search(map: &Heightmap, widest: usize) -> ControlFlow<Steps, Progress> {
    // A square is zeroed once reached, which makes it a wall.
    let mut letters = map.walled_letters(0, 0);
    let letters = &mut letters[..];
    letters[map.summit] = 0;
    let mut frontier = vec![Reached { offset: map.summit as u32, lowest_approach: b'y' }];
    let mut next = Vec::new();
    let moves = [1, map.stride() as isize, -1, -(map.stride() as isize)];

    let mut from_lowest = None;
    let mut steps = 0;
    while (1..=widest).contains(&frontier.len()) {
        steps += 1;
        for &Reached { offset, lowest_approach } in &frontier {
            for from in moves.map(|step| (offset as usize).wrapping_add_signed(step)) {
                if let Some(letter) = letters.get_mut(from)
                    && *letter >= lowest_approach
                {
                    if *letter == b'a' {
                        from_lowest = from_lowest.or(Some(steps));
                        if from == map.start {
                            return Break(Steps { from_start: Some(steps), from_lowest });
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
    if frontier.is_empty() {
        return Break(Steps { from_start: None, from_lowest });
    }
    let frontier = frontier.iter().map(|square| map.point(square.offset as usize)).collect();
    Continue(Progress { frontier, level: steps, from_lowest })
}
