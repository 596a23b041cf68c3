use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

/// A position, or a direction. `x` grows to the right and `y` downwards, as in text.
///
/// ```
/// # use common::Point;
/// let end = Point::new(2, 5) + Point::UP.turn_right() * 3;
/// assert_eq!(end, Point::new(5, 5));
/// assert_eq!(end.manhattan(Point::ORIGIN), 10);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// The column.
    pub x: i64,
    /// The row.
    pub y: i64,
}

impl Point {
    /// The top left corner of a grid.
    pub const ORIGIN: Self = Self::new(0, 0);
    /// A step to the row above.
    pub const UP: Self = Self::new(0, -1);
    /// A step to the next column.
    pub const RIGHT: Self = Self::new(1, 0);
    /// A step to the row below.
    pub const DOWN: Self = Self::new(0, 1);
    /// A step to the column before.
    pub const LEFT: Self = Self::new(-1, 0);
    /// The four steps, clockwise from up.
    pub const DIRECTIONS: [Self; 4] = [Self::UP, Self::RIGHT, Self::DOWN, Self::LEFT];

    /// The point in column `x` of row `y`.
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// This direction after a quarter turn anticlockwise.
    #[must_use]
    pub const fn turn_left(self) -> Self {
        Self::new(self.y, -self.x)
    }

    /// This direction after a quarter turn clockwise.
    #[must_use]
    pub const fn turn_right(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// The number of steps to `other`, without diagonals.
    pub const fn manhattan(self, other: Self) -> u64 {
        self.x.abs_diff(other.x) + self.y.abs_diff(other.y)
    }

    /// The four points that share a side with this one, clockwise from above.
    #[inline]
    pub fn neighbours4(self) -> [Self; 4] {
        Self::DIRECTIONS.map(|step| self + step)
    }

    /// The eight points that share a side or a corner with this one, clockwise from above.
    #[inline]
    pub fn neighbours8(self) -> [Self; 8] {
        let xs = [0, 1, 1, 1, 0, -1, -1, -1];
        let ys = [-1, -1, 0, 1, 1, 1, 0, -1];
        std::array::from_fn(|i| self + Self::new(xs[i], ys[i]))
    }
}

impl Add for Point {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<i64> for Point {
    type Output = Self;

    #[inline]
    fn mul(self, factor: i64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Neg for Point {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        self * -1
    }
}

impl AddAssign for Point {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Point {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
