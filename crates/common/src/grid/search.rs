//! Path searches on a grid. A step goes up, right, down or left, and stays inside the grid.

use std::iter;

use super::cells::Grid;
use super::cost_queue::CostQueue;
use crate::Point;

impl<T> Grid<T> {
    /// The fewest steps to each cell from the nearest of `starts`, or `None` where there is no
    /// route. A step goes up, down, left or right, and is allowed if `can_step(from, to)` is true.
    /// Starts outside the grid are ignored.
    pub fn distances(
        &self,
        starts: impl IntoIterator<Item = Point>,
        mut can_step: impl FnMut(Point, Point) -> bool,
    ) -> Grid<Option<u32>> {
        let mut distances = Grid::filled(self.width, self.height, None);
        let (mut level, mut next_level) = (Vec::new(), Vec::new());
        for start in starts {
            if let Some(unseen @ None) = distances.get_mut(start) {
                *unseen = Some(0);
                level.push(start);
            }
        }
        let mut steps = 0;
        while !level.is_empty() {
            steps += 1;
            for from in level.drain(..) {
                distances.visit_neighbours(from, |to, distance| {
                    if distance.is_none() && can_step(from, to) {
                        *distance = Some(steps);
                        next_level.push(to);
                    }
                });
            }
            (level, next_level) = (next_level, level);
        }
        distances
    }

    /// A shortest route from any of `starts` to `end`, including both ends. Steps are as for
    /// [`distances`](Self::distances).
    ///
    /// ```
    /// # use common::{Grid, Point};
    /// let maze = Grid::parse(".#\n..")?;
    /// let route = maze.shortest_route([Point::ORIGIN], maze.bottom_right(), |_, to| maze[to] == '.');
    /// assert_eq!(route, Some([(0, 0), (0, 1), (1, 1)].map(Point::from).to_vec()));
    /// # anyhow::Ok(())
    /// ```
    pub fn shortest_route(
        &self,
        starts: impl IntoIterator<Item = Point>,
        end: Point,
        mut can_step: impl FnMut(Point, Point) -> bool,
    ) -> Option<Vec<Point>> {
        let mut came_from = Grid::filled(self.width, self.height, None);
        // The search enters each cell once, by the first allowed step.
        let distances = self.distances(starts, |from, to| {
            can_step(from, to) && came_from[to].replace(from).is_none()
        });
        distances.get(end)?.map(|_| came_from.route_to(end))
    }

    /// The cheapest cost of reaching each cell from any of `starts`, or `None` where there is no
    /// route. `price(from, to)` is what a step costs, or `None` if it is not allowed.
    ///
    /// ```
    /// # use common::{Grid, Point};
    /// let tolls = Grid::parse_digits("19\n21")?;
    /// let costs = tolls.costs([Point::ORIGIN], |_from, to| Some(tolls[to]));
    /// assert_eq!(costs[tolls.bottom_right()], Some(3));
    /// # anyhow::Ok(())
    /// ```
    pub fn costs(
        &self,
        starts: impl IntoIterator<Item = Point>,
        price: impl FnMut(Point, Point) -> Option<u32>,
    ) -> Grid<Option<u64>> {
        self.search_by_cost(starts, price, |_, _| ())
    }

    /// A cheapest route from any of `starts` to `end`, and its cost. Steps are as for
    /// [`costs`](Self::costs).
    pub fn cheapest_route(
        &self,
        starts: impl IntoIterator<Item = Point>,
        end: Point,
        price: impl FnMut(Point, Point) -> Option<u32>,
    ) -> Option<(Vec<Point>, u64)> {
        let mut came_from = Grid::filled(self.width, self.height, None);
        let costs = self.search_by_cost(starts, price, |from, to| came_from[to] = Some(from));
        costs.get(end)?.map(|cost| (came_from.route_to(end), cost))
    }

    /// The points of each connected region. Two adjacent cells are in the same region if `joined(a,
    /// b)`, which should be symmetric. Every cell is in exactly one region. Regions are sorted by
    /// their first point in reading order.
    ///
    /// ```
    /// # use common::Grid;
    /// let plots = Grid::parse("aab\nbab")?;
    /// let regions = plots.regions(|a, b| plots[a] == plots[b]);
    /// assert_eq!(regions.iter().map(Vec::len).collect::<Vec<_>>(), [3, 2, 1]);
    /// # anyhow::Ok(())
    /// ```
    pub fn regions(&self, mut joined: impl FnMut(Point, Point) -> bool) -> Vec<Vec<Point>> {
        let mut taken = Grid::filled(self.width, self.height, false);
        let (mut regions, mut region) = (Vec::new(), Vec::new());
        for first in self.points() {
            if std::mem::replace(&mut taken[first], true) {
                continue;
            }
            region.clear();
            region.push(first);
            let mut visited = 0;
            while let Some(&from) = region.get(visited) {
                visited += 1;
                taken.visit_neighbours(from, |to, taken| {
                    if !*taken && joined(from, to) {
                        *taken = true;
                        region.push(to);
                    }
                });
            }
            regions.push(region.clone());
        }
        regions
    }

    /// Dijkstra's algorithm. Calls `improved(from, to)` whenever it finds a cheaper way to `to`.
    fn search_by_cost(
        &self,
        starts: impl IntoIterator<Item = Point>,
        mut price: impl FnMut(Point, Point) -> Option<u32>,
        mut improved: impl FnMut(Point, Point),
    ) -> Grid<Option<u64>> {
        const UNREACHED: u64 = u64::MAX;

        let mut costs = Grid::filled(self.width, self.height, UNREACHED);
        let mut queue = CostQueue::new();
        for start in starts.into_iter().filter(|&start| self.contains(start)) {
            costs[start] = 0;
            queue.push(0, start);
        }
        while let Some((cost, from)) = queue.pop() {
            if cost > costs[from] {
                continue;
            }
            costs.visit_neighbours(from, |to, best| {
                if let Some(total) = price(from, to).map(|price| cost + u64::from(price))
                    && total < *best
                {
                    *best = total;
                    improved(from, to);
                    queue.push(total, to);
                }
            });
        }
        costs.map(|&cost| (cost != UNREACHED).then_some(cost))
    }

    /// Visits the neighbours that are inside the grid, clockwise from above.
    #[inline(always)]
    fn visit_neighbours(&mut self, Point { x, y }: Point, mut visit: impl FnMut(Point, &mut T)) {
        for step in Point::DIRECTIONS {
            let to = Point::new(x.wrapping_add(step.x), y.wrapping_add(step.y));
            if let Some(cell) = self.get_mut(to) {
                visit(to, cell);
            }
        }
    }
}

impl Grid<Option<Point>> {
    /// Walks back from `end`, in a grid where each cell holds its predecessor.
    fn route_to(&self, end: Point) -> Vec<Point> {
        let mut route: Vec<_> = iter::successors(Some(end), |&point| self[point]).collect();
        route.reverse();
        route
    }
}
