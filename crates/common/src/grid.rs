use std::collections::VecDeque;
use std::fmt;
use std::ops::{Index, IndexMut};

use anyhow::{Result, ensure};

use crate::Point;
use crate::parse::ParseError;

/// A rectangle of cells, indexed by [`Point`]. A point outside it never wraps into another row:
/// [`get`](Self::get) gives `None`, and `grid[point]` panics as a slice does.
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
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    width: usize,
    height: usize,
    cells: Vec<T>,
}

impl Grid<char> {
    /// Reads a cell from each character, spaces included. Rows must be equally long.
    pub fn parse(text: &str) -> Result<Self> {
        Self::parse_with(text, "a cell", Some)
    }
}

impl<T> Grid<T> {
    /// Reads a cell from each character. Where `cell` gives `None`, the error says that
    /// `expected` was expected.
    ///
    /// ```
    /// # use common::Grid;
    /// let error = Grid::parse_with("12\n3x", "a digit", |c| c.to_digit(10)).unwrap_err();
    /// assert_eq!(error.to_string(), "line 2, column 2: expected a digit, found 'x'");
    /// ```
    pub fn parse_with(
        text: &str,
        expected: &str,
        cell: impl FnMut(char) -> Option<T>,
    ) -> Result<Self> {
        Self::parse_rows(text, text.lines(), expected, cell)
    }

    /// Like [`parse_with`](Self::parse_with) on chosen `rows`, which are slices of `text`, such
    /// as those of [`parse::trimmed_rows`](crate::parse::trimmed_rows).
    pub fn parse_rows<'a>(
        text: &str,
        rows: impl IntoIterator<Item = &'a str>,
        expected: &str,
        mut cell: impl FnMut(char) -> Option<T>,
    ) -> Result<Self> {
        let (mut width, mut height, mut cells) = (None, 0, Vec::new());
        for row in rows {
            for (at, c) in row.char_indices() {
                let stray = || ParseError::expected(text, &row[at..], expected);
                cells.push(cell(c).ok_or_else(stray)?);
            }
            let found = row.chars().count();
            let width = *width.get_or_insert(found);
            if found != width {
                let at = row.char_indices().nth(width).map_or(row.len(), |(at, _)| at);
                let message = format!("expected a row {width} wide like the first, found {found}");
                return Err(ParseError::new(text, &row[at..], message).into());
            }
            height += 1;
        }
        ensure!(!cells.is_empty(), ParseError::expected(text, text, expected));
        let width = cells.len() / height;
        Ok(Self { width, height, cells })
    }

    /// A grid with `cell(point)` at each point, made in reading order.
    pub fn from_fn(width: usize, height: usize, cell: impl FnMut(Point) -> T) -> Self {
        let cells = points(width, height).map(cell).collect();
        Self { width, height, cells }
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

    /// Whether `point` is inside the grid.
    pub fn contains(&self, point: Point) -> bool {
        self.offset(point).is_some()
    }

    /// The cell at `point`, if that is inside the grid.
    pub fn get(&self, point: Point) -> Option<&T> {
        self.cells.get(self.offset(point)?)
    }

    /// The cell at `point` to change, if that is inside the grid.
    pub fn get_mut(&mut self, point: Point) -> Option<&mut T> {
        let offset = self.offset(point)?;
        self.cells.get_mut(offset)
    }

    /// Every point, in reading order.
    pub fn points(&self) -> impl Iterator<Item = Point> + use<T> {
        points(self.width, self.height)
    }

    /// Every point with its cell, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Point, &T)> {
        self.points().zip(&self.cells)
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        (0..self.height).map(|y| &self.cells[y * self.width..][..self.width])
    }

    /// The first point, in reading order, that holds `wanted`.
    pub fn find(&self, wanted: &T) -> Option<Point>
    where
        T: PartialEq,
    {
        self.iter().find(|&(_, cell)| cell == wanted).map(|(point, _)| point)
    }

    /// The fewest steps to each cell from the nearest of `starts`, or `None` where there is no
    /// route. A step goes up, down, left or right, inside the grid, where `can_step(from, to)`.
    /// Starts outside the grid are ignored.
    pub fn distances(
        &self,
        starts: impl IntoIterator<Item = Point>,
        mut can_step: impl FnMut(Point, Point) -> bool,
    ) -> Grid<Option<u32>> {
        let mut distances = self.map(|_| None);
        let mut queue = VecDeque::new();
        for start in starts {
            if let Some(unseen @ None) = distances.get_mut(start) {
                *unseen = Some(0);
                queue.push_back((start, 0));
            }
        }
        while let Some((from, steps)) = queue.pop_front() {
            for to in from.neighbours4() {
                if let Some(unseen @ None) = distances.get_mut(to)
                    && can_step(from, to)
                {
                    *unseen = Some(steps + 1);
                    queue.push_back((to, steps + 1));
                }
            }
        }
        distances
    }

    fn offset(&self, point: Point) -> Option<usize> {
        let x = usize::try_from(point.x).ok().filter(|&x| x < self.width)?;
        let y = usize::try_from(point.y).ok().filter(|&y| y < self.height)?;
        Some(y * self.width + x)
    }

    #[track_caller]
    fn offset_or_panic(&self, point: Point) -> usize {
        let Some(offset) = self.offset(point) else {
            panic!("{point:?} is outside a {} by {} grid", self.width, self.height)
        };
        offset
    }
}

fn points(width: usize, height: usize) -> impl Iterator<Item = Point> {
    (0..height as i64).flat_map(move |y| (0..width as i64).map(move |x| Point::new(x, y)))
}

impl<T> Index<Point> for Grid<T> {
    type Output = T;

    fn index(&self, point: Point) -> &T {
        &self.cells[self.offset_or_panic(point)]
    }
}

impl<T> IndexMut<Point> for Grid<T> {
    fn index_mut(&mut self, point: Point) -> &mut T {
        let offset = self.offset_or_panic(point);
        &mut self.cells[offset]
    }
}

/// Prints a row a line, with no line end after the last.
impl<T: fmt::Display> fmt::Display for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (y, row) in self.rows().enumerate() {
            if y > 0 {
                writeln!(f)?;
            }
            row.iter().try_for_each(|cell| cell.fmt(f))?;
        }
        Ok(())
    }
}
