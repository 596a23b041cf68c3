//! Copying rectangles out of a grid and into one.

use super::cells::Grid;
use crate::Point;

impl<T: Clone> Grid<T> {
    /// A copy of the rectangle of `size` whose top left is at `corner`. It panics if that reaches
    /// outside the grid, as indexing does.
    ///
    /// ```
    /// # use common::{Grid, Point};
    /// let grid = Grid::parse("abc\ndef")?;
    /// assert_eq!(grid.crop(Point::new(1, 0), Point::new(2, 2)).to_string(), "bc\nef");
    /// # anyhow::Ok(())
    /// ```
    #[must_use]
    #[track_caller]
    pub fn crop(&self, corner: Point, size: Point) -> Self {
        self.assert_contains(corner, size);
        Self::from_size(size, |at| self[corner + at].clone())
    }

    /// Copies `piece` over this grid, with its top left at `corner`. It panics, and changes
    /// nothing, if the piece would reach outside.
    ///
    /// ```
    /// # use common::{Grid, Point};
    /// let mut grid = Grid::filled(3, 2, '.');
    /// grid.paste(Point::new(1, 1), &Grid::parse("ab")?);
    /// assert_eq!(grid.to_string(), "...\n.ab");
    /// # anyhow::Ok(())
    /// ```
    #[track_caller]
    pub fn paste(&mut self, corner: Point, piece: &Self) {
        self.assert_contains(corner, piece.size());
        piece.iter().for_each(|(at, cell)| self[corner + at] = cell.clone());
    }

    #[track_caller]
    fn assert_contains(&self, corner: Point, size: Point) {
        let fits = |start: i64, length, room| start >= 0 && (0..=room - start).contains(&length);
        let Point { x: width, y: height } = self.size();
        assert!(
            fits(corner.x, size.x, width) && fits(corner.y, size.y, height),
            "{} by {} at {corner:?} is outside a {width} by {height} grid",
            size.x,
            size.y
        );
    }
}
