//! The `Grid` type and access to its cells.

use std::fmt;
use std::ops::{Index, IndexMut, Range};

use anyhow::{Result, ensure};
use castaway::cast;

use crate::Point;

/// A rectangle of cells, indexed by [`Point`]. A point outside it never wraps into another row:
/// [`get`](Self::get) returns `None`, and `grid[point]` panics as a slice does.
///
/// ```
/// # use common::{Grid, Point};
/// let maze = Grid::parse("S#.\n...")?;
/// let start = maze.find(&'S').unwrap();
/// let steps = maze.distances([start], |_from, to| maze[to] != '#');
/// assert_eq!(steps[Point::new(2, 0)], Some(4));
/// assert_eq!(maze.get(Point::new(3, 0)), None);
/// # anyhow::Ok(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) cells: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid with `value` in every cell.
    pub fn filled(width: usize, height: usize, value: T) -> Self
    where
        T: Clone,
    {
        Self { width, height, cells: vec![value; width.strict_mul(height)] }
    }

    /// A grid with `cell(point)` at each point, made in reading order.
    pub fn from_fn(width: usize, height: usize, cell: impl FnMut(Point) -> T) -> Self {
        let cells = points(width, height).map(cell).collect();
        Self { width, height, cells }
    }

    /// Like [`from_fn`](Self::from_fn), but takes the width and height as a point, as
    /// [`size`](Self::size) returns them. It panics if either is negative.
    ///
    /// ```
    /// # use common::{Grid, Point};
    /// let tile = Grid::filled(2, 1, '#');
    /// assert_eq!(Grid::from_size(tile.size() * 2, |_| '.').to_string(), "....\n....");
    /// ```
    #[track_caller]
    pub fn from_size(size: Point, cell: impl FnMut(Point) -> T) -> Self {
        let (Ok(width), Ok(height)) = (size.x.try_into(), size.y.try_into()) else {
            panic!("a grid cannot be {} by {}", size.x, size.y)
        };
        Self::from_fn(width, height, cell)
    }

    /// A grid with these rows, from the top. It is an error if they differ in length.
    pub fn from_rows(rows: Vec<Vec<T>>) -> Result<Self> {
        let (width, height) = (rows.first().map_or(0, Vec::len), rows.len());
        for (y, row) in rows.iter().enumerate() {
            ensure!(
                row.len() == width,
                "row {y} has length {}, but row 0 has length {width}",
                row.len()
            );
        }
        Ok(Self { width, height, cells: rows.into_iter().flatten().collect() })
    }

    /// A grid of the same size, with each cell converted.
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        Grid {
            width: self.width,
            height: self.height,
            cells: self.cells.iter().map(convert).collect(),
        }
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The width and the height, as `x` and `y`.
    ///
    /// ```
    /// # use common::{Grid, Point};
    /// assert_eq!(Grid::filled(3, 2, '.').size(), Point::new(3, 2));
    /// ```
    pub fn size(&self) -> Point {
        Point::new(self.width as i64, self.height as i64)
    }

    /// Whether `point` is inside the grid.
    pub fn contains(&self, point: Point) -> bool {
        self.offset(point).is_some()
    }

    /// The cell at `point`, if that is inside the grid.
    pub fn get(&self, point: Point) -> Option<&T> {
        self.cells.get(self.offset(point)?)
    }

    /// A mutable reference to the cell at `point`, if that is inside the grid.
    pub fn get_mut(&mut self, point: Point) -> Option<&mut T> {
        let offset = self.offset(point)?;
        self.cells.get_mut(offset)
    }

    /// Swaps two cells, which may be the same. It panics outside the grid, as indexing does.
    ///
    /// ```
    /// # use common::{Grid, Point};
    /// let mut grid = Grid::parse("O..")?;
    /// grid.swap(Point::ORIGIN, Point::RIGHT);
    /// assert_eq!(grid.to_string(), ".O.");
    /// # anyhow::Ok(())
    /// ```
    #[track_caller]
    pub fn swap(&mut self, a: Point, b: Point) {
        let (a, b) = (self.offset_or_panic(a), self.offset_or_panic(b));
        self.cells.swap(a, b);
    }

    /// Every point, in reading order.
    pub fn points(&self) -> impl DoubleEndedIterator<Item = Point> + Clone + use<T> {
        points(self.width, self.height)
    }

    /// Every point with its cell, in reading order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Point, &T)> + Clone {
        self.rows().enumerate().flat_map(|(y, row)| {
            row.iter().enumerate().map(move |(x, cell)| (Point::new(x as i64, y as i64), cell))
        })
    }

    /// Every point with a mutable reference to its cell, in reading order.
    ///
    /// ```
    /// let mut grid = common::Grid::filled(3, 2, 1);
    /// grid.iter_mut().for_each(|(point, cell)| *cell += point.x);
    /// assert_eq!(grid.to_string(), "123\n123");
    /// ```
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Point, &mut T)> {
        self.points().zip(&mut self.cells)
    }

    /// The last point: `width - 1`, `height - 1`.
    pub fn bottom_right(&self) -> Point {
        Point::new(self.width as i64 - 1, self.height as i64 - 1)
    }

    /// Where `point` is if the grid repeats in every direction. An empty grid leaves it as it is.
    pub fn wrap(&self, point: Point) -> Point {
        point.wrap(self.size())
    }

    /// The points of [`Point::neighbours4`] that are inside the grid.
    pub fn neighbours4(&self, point: Point) -> impl Iterator<Item = Point> + use<T> {
        self.keep_inside(point.neighbours4())
    }

    /// The points of [`Point::neighbours8`] that are inside the grid.
    pub fn neighbours8(&self, point: Point) -> impl Iterator<Item = Point> + use<T> {
        self.keep_inside(point.neighbours8())
    }

    /// Row `y`. It panics if there is no such row.
    #[track_caller]
    pub fn row(&self, y: usize) -> &[T] {
        &self.cells[self.row_range(y)]
    }

    /// Row `y` as a mutable slice. It panics if there is no such row.
    #[track_caller]
    pub fn row_mut(&mut self, y: usize) -> &mut [T] {
        let range = self.row_range(y);
        &mut self.cells[range]
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[T]> + ExactSizeIterator + Clone {
        (0..self.height).map(|y| self.row(y))
    }

    /// The cells of column `x`, from the top. It panics if there is no such column.
    #[track_caller]
    pub fn column(&self, x: usize) -> impl DoubleEndedIterator<Item = &T> + Clone {
        assert!(x < self.width, "column {x} is outside a {} by {} grid", self.width, self.height);
        self.rows().map(move |row| &row[x])
    }

    /// The columns, from the left.
    pub fn columns(
        &self,
    ) -> impl DoubleEndedIterator<Item = impl DoubleEndedIterator<Item = &T> + Clone> + Clone {
        (0..self.width).map(|x| self.column(x))
    }

    /// The first point, in reading order, that holds `wanted`.
    pub fn find(&self, wanted: &T) -> Option<Point>
    where
        T: PartialEq,
    {
        self.find_all(wanted).next()
    }

    /// Every point that holds `wanted`, in reading order.
    pub fn find_all(&self, wanted: &T) -> impl DoubleEndedIterator<Item = Point> + Clone
    where
        T: PartialEq,
    {
        self.iter().filter(move |&(_, cell)| cell == wanted).map(|(point, _)| point)
    }

    pub(crate) fn into_cells(self) -> Vec<T> {
        self.cells
    }

    #[track_caller]
    fn row_range(&self, y: usize) -> Range<usize> {
        assert!(y < self.height, "row {y} is outside a {} by {} grid", self.width, self.height);
        y * self.width..(y + 1) * self.width
    }

    fn keep_inside<const N: usize>(
        &self,
        points: [Point; N],
    ) -> impl Iterator<Item = Point> + use<T, N> {
        points.map(|point| self.contains(point).then_some(point)).into_iter().flatten()
    }

    #[inline]
    pub(super) fn offset(&self, Point { x, y }: Point) -> Option<usize> {
        // A negative coordinate becomes a huge one. Inside the grid, nothing can overflow.
        let inside = (x as u64) < self.width as u64 && (y as u64) < self.height as u64;
        inside.then(|| (y as usize).wrapping_mul(self.width).wrapping_add(x as usize))
    }

    #[inline]
    #[track_caller]
    fn offset_or_panic(&self, point: Point) -> usize {
        let Some(offset) = self.offset(point) else { outside(point, self.width, self.height) };
        offset
    }
}

#[cold]
#[track_caller]
fn outside(point: Point, width: usize, height: usize) -> ! {
    panic!("{point:?} is outside a {width} by {height} grid")
}

#[inline]
fn points(width: usize, height: usize) -> impl DoubleEndedIterator<Item = Point> + Clone {
    (0..height as i64).flat_map(move |y| (0..width as i64).map(move |x| Point::new(x, y)))
}

impl<T> Index<Point> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, point: Point) -> &T {
        &self.cells[self.offset_or_panic(point)]
    }
}

impl<T> IndexMut<Point> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, point: Point) -> &mut T {
        let offset = self.offset_or_panic(point);
        &mut self.cells[offset]
    }
}

/// Prints one row per line, with no newline after the last. A `bool` prints as `#` or `.`.
impl<T: fmt::Display> fmt::Display for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (y, row) in self.rows().enumerate() {
            if y > 0 {
                writeln!(f)?;
            }
            for cell in row {
                match cast!(cell, &bool) {
                    Ok(true) => fmt::Display::fmt(&'#', f)?,
                    Ok(false) => fmt::Display::fmt(&'.', f)?,
                    Err(cell) => fmt::Display::fmt(cell, f)?,
                }
            }
        }
        Ok(())
    }
}

/// Under `dbg!`, prints one row per line.
impl<T: fmt::Debug> fmt::Debug for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Grid {} by {} ", self.width, self.height)?;
        let one_line = |row| fmt::from_fn(move |f| write!(f, "{row:?}"));
        f.debug_list().entries(self.rows().map(one_line)).finish()
    }
}
