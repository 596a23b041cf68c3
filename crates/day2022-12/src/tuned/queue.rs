//! An ordinary breadth-first search, which visits one square at a time. Its time is proportional to
//! the number of squares, whatever the map's shape.

use std::mem;
use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;

use super::progress::Progress;
use crate::heightmap::{Heightmap, MAX_CLIMB, Steps};

pub struct Queue<'a> {
    map: &'a Heightmap<'a>,
    /// A copy of the map. A square is set to zero once it is reached. Zero is lower than every
    /// letter, so the search then treats it as a wall.
    letters: Vec<u8>,
}

/// A square in the queue.
#[derive(Clone, Copy, Default)]
struct Reached {
    /// Its index in `letters`.
    offset: u32,
    /// The lowest letter that can step onto it.
    lowest_approach: u8,
}

pub fn fewest_steps(map: &Heightmap) -> Steps {
    // No frontier can exceed this limit, so the search runs to its end.
    Queue::new(map).search(Progress::at(map.summit()), usize::MAX).break_value().unwrap_or_default()
}

impl<'a> Queue<'a> {
    pub fn new(map: &'a Heightmap) -> Self {
        Self { map, letters: map.walled_letters(0, 0) }
    }

    /// Continues the search. Returns `Break` with the answers when it ends, or `Continue` as soon
    /// as the frontier has more than `widest` squares.
    pub fn search(&mut self, progress: Progress, widest: usize) -> ControlFlow<Steps, Progress> {
        let (map, start, letters) = (self.map, self.map.start, &mut self.letters[..]);
        let Progress { frontier, level: mut steps, mut from_lowest } = progress;
        // The tiles may hand over duplicates, and squares that the queue has already visited. Those
        // are zero in `letters`, so `checked_sub` drops them.
        let reach = |square| {
            let offset = map.offset(square);
            let lowest_approach = mem::take(&mut letters[offset]).checked_sub(MAX_CLIMB)?;
            Some(Reached { offset: offset as u32, lowest_approach })
        };
        let mut queue: Vec<_> = frontier.into_iter().filter_map(reach).collect();
        // The frontier is `queue[first..end]`, and the next level is written after it.
        let (mut first, mut end) = (0, queue.len());
        let moves = [1, map.stride() as isize, -1, -(map.stride() as isize)];

        while first < end {
            // The tiles need a black frontier, so they can take over only at an even level.
            if end - first > widest && steps % 2 == 0 {
                let frontier =
                    queue[first..end].iter().map(|square| map.point(square.offset as usize));
                return Continue(Progress {
                    frontier: frontier.collect(),
                    level: steps,
                    from_lowest,
                });
            }
            if queue.len() < end + moves.len() * (end - first) {
                make_room(&mut queue, first..end);
                (first, end) = (0, end - first);
            }
            steps += 1;
            let frontier = first..end;
            first = end;
            for at in frontier {
                let Reached { offset, lowest_approach } = queue[at];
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
                        queue[end] = Reached {
                            offset: from as u32,
                            lowest_approach: mem::take(letter) - MAX_CLIMB,
                        };
                        end += 1;
                    }
                }
            }
        }
        Break(Steps { from_start: None, from_lowest })
    }
}

/// Moves the frontier to the start of the queue, and makes room after it for the next level, which
/// can be up to four times as large. The extra 1,024 entries make this rare when levels are small.
///
/// The search does not use `push`, because the possible reallocation in its inner loop would keep
/// the compiler from holding the loop's variables in registers.
#[cold]
fn make_room(queue: &mut Vec<Reached>, frontier: Range<usize>) {
    let length = queue.len().max(5 * frontier.len() + 1024);
    queue.copy_within(frontier, 0);
    queue.resize(length, Reached::default());
}
