//! Rotations and flips. Each returns a new grid.

use super::cells::Grid;
use crate::Point;

impl<T: Clone> Grid<T> {
    /// A quarter turn clockwise.
    ///
    /// ```
    /// # use common::Grid;
    /// assert_eq!(Grid::parse("abc\ndef")?.rotate_right().to_string(), "da\neb\nfc");
    /// # anyhow::Ok(())
    /// ```
    #[must_use]
    pub fn rotate_right(&self) -> Self {
        let bottom = self.bottom_right().y;
        self.pick(self.height, self.width, |x, y| (y, bottom - x))
    }

    /// A quarter turn anticlockwise.
    #[must_use]
    pub fn rotate_left(&self) -> Self {
        let right = self.bottom_right().x;
        self.pick(self.height, self.width, |x, y| (right - y, x))
    }

    /// The columns as rows.
    #[must_use]
    pub fn transpose(&self) -> Self {
        self.pick(self.height, self.width, |x, y| (y, x))
    }

    /// Left and right swapped.
    #[must_use]
    pub fn flip_horizontal(&self) -> Self {
        let right = self.bottom_right().x;
        self.pick(self.width, self.height, |x, y| (right - x, y))
    }

    /// Top and bottom swapped.
    #[must_use]
    pub fn flip_vertical(&self) -> Self {
        let bottom = self.bottom_right().y;
        self.pick(self.width, self.height, |x, y| (x, bottom - y))
    }

    /// All eight rotations and reflections: the grid and its three clockwise rotations, then the
    /// same for its mirror image. A symmetric grid produces duplicates.
    ///
    /// ```
    /// let all = common::Grid::parse("ab")?.orientations().map(|grid| grid.to_string());
    /// assert_eq!(all, ["ab", "a\nb", "ba", "b\na", "ba", "b\na", "ab", "a\nb"]);
    /// # anyhow::Ok(())
    /// ```
    pub fn orientations(&self) -> [Self; 8] {
        let mut next = self.clone();
        std::array::from_fn(|index| {
            let after = if index == 3 { self.flip_horizontal() } else { next.rotate_right() };
            std::mem::replace(&mut next, after)
        })
    }

    fn pick(&self, width: usize, height: usize, source: impl Fn(i64, i64) -> (i64, i64)) -> Self {
        Self::from_fn(width, height, |Point { x, y }| self[source(x, y).into()].clone())
    }
}
