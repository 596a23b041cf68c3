//! The points of a line.

use super::Point;

impl Point {
    /// The points from this one to `other`, both included. For a line that is neither straight nor
    /// diagonal, these are the nearest points for each step along its longer axis.
    ///
    /// ```
    /// # use common::Point;
    /// let line: Vec<_> = Point::new(3, 1).line_to(Point::new(1, 3)).collect();
    /// assert_eq!(line, [Point::new(3, 1), Point::new(2, 2), Point::new(1, 3)]);
    /// ```
    pub fn line_to(self, other: Self) -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..=self.steps_to(other)).map(move |step| self.on_line_to(other, step))
    }

    /// The point that is `step` steps along the line to `other`.
    #[inline]
    pub(crate) fn on_line_to(self, other: Self, step: u64) -> Self {
        let steps = self.steps_to(other).max(1);
        Self::new(between(self.x, other.x, step, steps), between(self.y, other.y, step, steps))
    }

    #[inline]
    fn steps_to(self, other: Self) -> u64 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }
}

/// The integer nearest to `step / steps` of the way. A half rounds away from 0, so that a line has
/// the same points from either end.
#[inline]
fn between(from: i64, to: i64, step: u64, steps: u64) -> i64 {
    let (low, step) = if from <= to { (from, step) } else { (to, steps - step) };
    let (product, steps) = (u128::from(from.abs_diff(to)) * u128::from(step), u128::from(steps));
    let below = low.wrapping_add_unsigned((product / steps) as u64);
    let twice_the_rest = 2 * (product % steps);
    below + i64::from(twice_the_rest > steps || twice_the_rest == steps && below >= 0)
}
