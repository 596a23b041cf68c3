//! The shortest routes themselves, square by square.

use std::iter;

use common::{Grid, Point};

use crate::heightmap::{Height, Heightmap, can_step};

/// The squares walked, from the first to the summit: one more than the steps.
pub type Route = Vec<Point>;

/// A shortest route for each part, or `None` where there is none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Routes {
    /// Part 1: from `S`.
    pub from_start: Option<Route>,
    /// Part 2: from the best square of height `a`.
    pub from_lowest: Option<Route>,
}

/// A search backwards from the summit, which serves both parts.
pub(crate) struct Search {
    heights: Grid<Height>,
    pub steps_to_summit: Grid<Option<u32>>,
}

impl Search {
    pub fn from_summit(map: &Heightmap) -> Self {
        let heights = map.heights();
        let steps_to_summit =
            heights.distances([map.summit()], |to, from| can_step(heights[from], heights[to]));
        Self { heights, steps_to_summit }
    }

    pub fn routes(&self, start: Point) -> Routes {
        let best_lowest = (self.heights.iter())
            .filter(|&(_, &height)| height == Height::LOWEST)
            .filter_map(|(square, _)| Some((self.steps_to_summit[square]?, square)))
            .min();
        Routes {
            from_start: self.route(start),
            from_lowest: best_lowest.and_then(|(_, square)| self.route(square)),
        }
    }

    fn route(&self, first: Point) -> Option<Route> {
        self.steps_to_summit[first]?;
        Some(iter::successors(Some(first), |&from| self.next_square(from)).collect())
    }

    fn next_square(&self, from: Point) -> Option<Point> {
        let nearer = Some(self.steps_to_summit[from]?.checked_sub(1)?);
        from.neighbours4().into_iter().find(|&to| {
            self.steps_to_summit.get(to) == Some(&nearer)
                && can_step(self.heights[from], self.heights[to])
        })
    }
}
