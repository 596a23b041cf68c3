//! Rectangles and cuboids of points.

use super::{Point, Point3};

macro_rules! point_box {
    ($(#[$doc:meta])* $name:ident, $point:ident { $($axis:ident),+ }, $measure:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name {
            /// The corner with the lowest coordinates.
            pub low: $point,
            /// The corner with the highest coordinates. It is inside too.
            pub high: $point,
        }

        impl $name {
            /// From any two opposite corners, which are both included.
            #[inline]
            pub fn new(a: $point, b: $point) -> Self {
                Self {
                    low: $point { $($axis: a.$axis.min(b.$axis)),+ },
                    high: $point { $($axis: a.$axis.max(b.$axis)),+ },
                }
            }

            /// The number of points along each axis.
            #[inline]
            pub fn size(self) -> $point {
                $point { $($axis: (self.high.$axis - self.low.$axis + 1).max(0)),+ }
            }

            /// The number of points inside, edges included.
            #[inline]
            pub fn $measure(self) -> u64 {
                let size = self.size();
                1 $(* size.$axis.unsigned_abs())+
            }

            /// Whether `point` is inside, or on an edge.
            #[inline]
            pub fn contains(self, point: $point) -> bool {
                $((self.low.$axis..=self.high.$axis).contains(&point.$axis))&&+
            }

            /// The points that are in both, if there are any.
            #[inline]
            pub fn intersection(self, other: Self) -> Option<Self> {
                let low = $point { $($axis: self.low.$axis.max(other.low.$axis)),+ };
                let high = $point { $($axis: self.high.$axis.min(other.high.$axis)),+ };
                ($(low.$axis <= high.$axis)&&+).then_some(Self { low, high })
            }
        }
    };
}

point_box! {
    /// A rectangle of points.
    ///
    /// ```
    /// # use common::{Point, Rect};
    /// let room = Rect::new(Point::new(4, 0), Point::new(1, 2));
    /// assert_eq!((room.low, room.size(), room.area()), (Point::new(1, 0), Point::new(4, 3), 12));
    /// ```
    Rect, Point { x, y }, area
}

point_box! {
    /// A box of points in space.
    ///
    /// ```
    /// # use common::{Cuboid, Point3};
    /// let cube = Cuboid::new(Point3::ORIGIN, Point3::new(2, 2, 2));
    /// let other = Cuboid::new(Point3::new(1, 1, 1), Point3::new(9, 9, 9));
    /// assert_eq!(cube.intersection(other).map(Cuboid::volume), Some(8));
    /// ```
    Cuboid, Point3 { x, y, z }, volume
}

impl Rect {
    /// Every point, in reading order.
    #[inline]
    pub fn points(self) -> impl DoubleEndedIterator<Item = Point> + Clone {
        let Self { low, high } = self;
        (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| Point::new(x, y)))
    }
}

impl Cuboid {
    /// Every point: a layer for each `z`, and each layer in reading order.
    #[inline]
    pub fn points(self) -> impl DoubleEndedIterator<Item = Point3> + Clone {
        let Self { low, high } = self;
        let layer = Rect { low: Point::new(low.x, low.y), high: Point::new(high.x, high.y) };
        (low.z..=high.z)
            .flat_map(move |z| layer.points().map(move |Point { x, y }| Point3::new(x, y, z)))
    }
}
