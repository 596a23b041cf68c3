#![cfg_attr(doc, warn(missing_docs))]

mod boxes;
mod line;

use std::fmt;
use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

pub use boxes::{Cuboid, Rect};

/// A position, or a direction. `x` grows to the right and `y` downwards, as in text.
/// Points sort by `x` first; [`reading_order`](Self::reading_order) sorts them by row.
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
    #[inline]
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// The step that a character of `^>v<`, `URDL` or `NESW` names.
    #[inline]
    pub const fn direction(name: char) -> Option<Self> {
        match name {
            '^' | 'U' | 'N' => Some(Self::UP),
            '>' | 'R' | 'E' => Some(Self::RIGHT),
            'v' | 'D' | 'S' => Some(Self::DOWN),
            '<' | 'L' | 'W' => Some(Self::LEFT),
            _ => None,
        }
    }

    /// This point wrapped into a space of `size` that repeats. An axis of size 0 is left unchanged.
    ///
    /// ```
    /// # use common::Point;
    /// assert_eq!(Point::new(-1, 9).wrap(Point::new(11, 7)), Point::new(10, 2));
    /// ```
    #[inline]
    #[must_use]
    pub fn wrap(self, size: Self) -> Self {
        let wrap = |at: i64, size| at.checked_rem_euclid(size).unwrap_or(at);
        Self::new(wrap(self.x, size.x), wrap(self.y, size.y))
    }

    /// A key that sorts top to bottom, then left to right. A point's own order is by `x` first.
    ///
    /// ```
    /// # use common::Point;
    /// let mut units = [Point::new(0, 1), Point::new(5, 0)];
    /// units.sort_by_key(|unit| unit.reading_order());
    /// assert_eq!(units[0], Point::new(5, 0));
    /// ```
    #[inline]
    pub const fn reading_order(self) -> (i64, i64) {
        (self.y, self.x)
    }

    /// This direction after a quarter turn anticlockwise.
    #[inline]
    #[must_use]
    pub const fn turn_left(self) -> Self {
        Self::new(self.y, -self.x)
    }

    /// This direction after a quarter turn clockwise.
    #[inline]
    #[must_use]
    pub const fn turn_right(self) -> Self {
        Self::new(-self.y, self.x)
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

/// A position in space.
///
/// ```
/// # use common::Point3;
/// let cube = Point3::from([1, 2, 3]) * 2 - Point3::new(0, 0, 7);
/// assert_eq!(cube.to_string(), "2,4,-1");
/// assert_eq!(cube.manhattan(Point3::ORIGIN), 7);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point3 {
    /// The first coordinate.
    pub x: i64,
    /// The second.
    pub y: i64,
    /// The third.
    pub z: i64,
}

impl Point3 {
    /// The point `0,0,0`.
    pub const ORIGIN: Self = Self::new(0, 0, 0);

    /// The point with these coordinates.
    #[inline]
    pub const fn new(x: i64, y: i64, z: i64) -> Self {
        Self { x, y, z }
    }

    /// The six points that share a face with this one.
    #[inline]
    pub fn neighbours6(self) -> [Self; 6] {
        let steps = [[-1, 0, 0], [1, 0, 0], [0, -1, 0], [0, 1, 0], [0, 0, -1], [0, 0, 1]];
        steps.map(|step| self + Self::from(step))
    }
}

/// The methods and operators that `Point` and `Point3` share.
macro_rules! by_coordinate {
    ($point:ident { $($axis:ident),+ }, $array:ty, $tuple:ty) => {
        impl $point {
            /// The lowest and the highest corner of the smallest box that holds all `points`.
            ///
            /// ```
            /// # use common::Point3;
            /// let (low, high) = Point3::bounds([[1, 5, 0].into(), [2, -3, 0].into()]).unwrap();
            /// assert_eq!((low, high), (Point3::new(1, -3, 0), Point3::new(2, 5, 0)));
            /// ```
            pub fn bounds(points: impl IntoIterator<Item = Self>) -> Option<(Self, Self)> {
                points.into_iter().map(|point| (point, point)).reduce(|(low, high), (point, _)| {
                    let low = Self { $($axis: low.$axis.min(point.$axis)),+ };
                    (low, Self { $($axis: high.$axis.max(point.$axis)),+ })
                })
            }

            /// The number of steps to `other`, without diagonals.
            #[inline]
            pub const fn manhattan(self, other: Self) -> u64 {
                0 $(+ self.$axis.abs_diff(other.$axis))+
            }

            /// The square of the straight-line distance to `other`. It is exact, so sort by this.
            #[inline]
            pub const fn distance_squared(self, other: Self) -> u64 {
                0 $(+ self.$axis.abs_diff(other.$axis).pow(2))+
            }

            /// Each coordinate as -1, 0 or 1: `(to - from).signum()` is a step towards `to`.
            #[inline]
            #[must_use]
            pub const fn signum(self) -> Self {
                Self { $($axis: self.$axis.signum()),+ }
            }
        }

        impl From<$array> for $point {
            #[inline]
            fn from([$($axis),+]: $array) -> Self {
                Self { $($axis),+ }
            }
        }

        impl From<$tuple> for $point {
            #[inline]
            fn from(($($axis),+): $tuple) -> Self {
                Self { $($axis),+ }
            }
        }

        /// Prints the coordinates with commas between, as puzzles ask for them.
        impl fmt::Display for $point {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.pad(&[$(self.$axis.to_string()),+].join(","))
            }
        }

        impl Add for $point {
            type Output = Self;

            #[inline]
            fn add(self, other: Self) -> Self {
                Self { $($axis: self.$axis + other.$axis),+ }
            }
        }

        impl Sub for $point {
            type Output = Self;

            #[inline]
            fn sub(self, other: Self) -> Self {
                Self { $($axis: self.$axis - other.$axis),+ }
            }
        }

        impl Mul<i64> for $point {
            type Output = Self;

            #[inline]
            fn mul(self, factor: i64) -> Self {
                Self { $($axis: self.$axis * factor),+ }
            }
        }

        impl Neg for $point {
            type Output = Self;

            #[inline]
            fn neg(self) -> Self {
                self * -1
            }
        }

        impl AddAssign for $point {
            #[inline]
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl SubAssign for $point {
            #[inline]
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }
    };
}

by_coordinate!(Point { x, y }, [i64; 2], (i64, i64));
by_coordinate!(Point3 { x, y, z }, [i64; 3], (i64, i64, i64));
