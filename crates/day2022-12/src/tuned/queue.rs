//! A breadth-first search a square at a time, whose cost follows the area for a map of any shape.

use std::mem;
use std::ops::ControlFlow::{self, Break, Continue};

use super::progress::Progress;
use crate::heightmap::{Heightmap, Steps};

pub struct Queue<'a> {
    map: &'a Heightmap<'a>,
    /// A square is zeroed once reached, which makes it a wall.
    letters: Vec<u8>,
}

/// A square of the frontier: where it is, and the lowest letter that can step onto it.
#[derive(Clone, Copy)]
struct Reached {
    offset: u32,
    lowest_approach: u8,
}

pub fn fewest_steps(map: &Heightmap) -> Steps {
    // No frontier is that wide, so the search ends.
    Queue::new(map).search(Progress::at(map.summit()), usize::MAX).break_value().unwrap_or_default()
}

impl<'a> Queue<'a> {
    pub fn new(map: &'a Heightmap) -> Self {
        Self { map, letters: map.walled_letters(0, 0) }
    }

    /// Searches to the end, or until the frontier has more than `widest` squares.
    pub fn search(&mut self, progress: Progress, widest: usize) -> ControlFlow<Steps, Progress> {
        let (map, start, letters) = (self.map, self.map.start, &mut self.letters[..]);
        let Progress { frontier, level: mut steps, mut from_lowest } = progress;
        let reach = |square| {
            let offset = map.offset(square);
            let lowest_approach = mem::take(&mut letters[offset]).checked_sub(1)?;
            Some(Reached { offset: offset as u32, lowest_approach })
        };
        let mut frontier: Vec<_> = frontier.into_iter().filter_map(reach).collect();
        let mut next = Vec::new();
        let moves = [1, map.stride() as isize, -1, -(map.stride() as isize)];

        while !frontier.is_empty() {
            // Tiles can only take over at an even level.
            if frontier.len() > widest && steps % 2 == 0 {
                let frontier =
                    frontier.iter().map(|square| map.point(square.offset as usize)).collect();
                return Continue(Progress { frontier, level: steps, from_lowest });
            }
            steps += 1;
            for &Reached { offset, lowest_approach } in &frontier {
                for from in moves.map(|step| (offset as usize).wrapping_add_signed(step)) {
                    if let Some(letter) = letters.get_mut(from)
                        && *letter >= lowest_approach
                    {
                        if *letter == b'a' {
                            from_lowest = from_lowest.or(Some(steps));
                            if from == start {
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
        Break(Steps { from_start: None, from_lowest })
    }
}
