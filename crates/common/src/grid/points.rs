//! Grids and drawings from sets of points.

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::cells::Grid;
use crate::{Point, input};

/// A drawing is for a person to read, so its limit is much lower than a grid's.
const MAX_DRAWN_CELLS: u64 = 1_000_000;

impl Grid<bool> {
    /// The smallest grid that holds all `points`, with `true` at each. Its origin is the first
    /// corner of their [bounds](Point::bounds). It is an error if there are none, or they are too
    /// far apart.
    ///
    /// ```
    /// # use common::{Grid, Point};
    /// let grid = Grid::from_points([Point::new(-1, 5), Point::new(1, 6)])?;
    /// assert_eq!((grid.size(), grid[Point::new(2, 1)]), (Point::new(3, 2), true));
    /// # anyhow::Ok(())
    /// ```
    pub fn from_points(points: impl IntoIterator<Item = Point>) -> Result<Self> {
        Ok(Self::with_corner(points, input::MAX_BYTES)?.0)
    }

    /// Like `from_points` with a limit of `limit` cells. Also returns the point at the grid's
    /// origin.
    pub(crate) fn with_corner(
        points: impl IntoIterator<Item = Point>,
        limit: u64,
    ) -> Result<(Self, Point)> {
        let points = points.into_iter().collect_vec();
        let (low, high) = Point::bounds(points.iter().copied()).context("there are no points")?;
        let [width, height] =
            [low.x.abs_diff(high.x), low.y.abs_diff(high.y)].map(|gap| gap.saturating_add(1));
        ensure!(
            width.saturating_mul(height) <= limit,
            "the points are too far apart: {width} by {height} is over the limit of {limit} cells"
        );
        let mut grid = Self::filled(width as usize, height as usize, false);
        points.into_iter().for_each(|point| grid[point - low] = true);
        Ok((grid, low))
    }
}

impl Point {
    /// The `points` as `#` on `.`, cropped to their bounds. It is an error if there are none, or if
    /// that takes over 1,000,000 cells.
    ///
    /// ```
    /// # use common::Point;
    /// assert_eq!(Point::draw([Point::new(-1, 5), Point::new(1, 6)])?, "#..\n..#");
    /// # anyhow::Ok(())
    /// ```
    pub fn draw(points: impl IntoIterator<Item = Self>) -> Result<String> {
        let (grid, _) = Grid::with_corner(points, MAX_DRAWN_CELLS)?;
        Ok(grid.to_string())
    }
}
