//! How a day describes a picture and its animation. The command line does the drawing.
#![cfg_attr(doc, warn(missing_docs))]

use anyhow::{Result, ensure};
use harness::draw::{Canvas, Scene, Stroke};
#[doc(inline)]
pub use harness::draw::{Cell, Colour};

use crate::{Grid, Point};

/// The most cells that a picture may have.
pub const MAX_CELLS: u64 = 1_000_000;

/// A background and the strokes painted over it. The still picture has them all, and the
/// animation shows them arriving.
///
/// ```
/// use common::picture::{Cell, Colour, Picture};
/// use common::{Grid, Point};
///
/// let maze = Grid::parse("..#\n#..")?;
/// let shade = |c| if c == '#' { Colour::DARK } else { Colour::LIGHT };
/// let mut picture = Picture::of(&maze, |&c| Cell::new(c, shade(c)))?;
/// for step in [Point::new(0, 0), Point::new(1, 0), Point::new(1, 1)] {
///     picture.hold(1);
///     picture.paint(step, Cell::new('o', Colour::ORANGE));
/// }
/// assert_eq!(picture.text(), "oo#\n#o.");
/// # anyhow::Ok(())
/// ```
#[derive(Clone, Debug)]
pub struct Picture {
    background: Grid<Cell>,
    strokes: Vec<Stroke>,
    /// The background with every stroke on it.
    still: Grid<Cell>,
    beats: u64,
    /// The coordinates of the top left cell.
    corner: Point,
}

impl Picture {
    /// A picture whose background is `cell(point)`. It is an error if there are more than
    /// [`MAX_CELLS`] cells, so call this before any expensive work.
    pub fn new(width: u64, height: u64, cell: impl FnMut(Point) -> Cell) -> Result<Self> {
        let cells = width.saturating_mul(height);
        ensure!(cells > 0, "a picture of {width} by {height} is empty");
        ensure!(
            cells <= MAX_CELLS,
            "a picture of {width} by {height} is over the limit of 1,000,000 cells"
        );
        let background = Grid::from_fn(width as usize, height as usize, cell);
        Ok(Self {
            still: background.clone(),
            background,
            strokes: Vec::new(),
            beats: 0,
            corner: Point::ORIGIN,
        })
    }

    /// A picture whose background has a cell for each of `grid`'s.
    pub fn of<T>(grid: &Grid<T>, mut cell: impl FnMut(&T) -> Cell) -> Result<Self> {
        Self::new(grid.width() as u64, grid.height() as u64, |point| cell(&grid[point]))
    }

    /// The smallest picture that holds all `points`, drawn as `cell` on a dark background. Later
    /// strokes use the same coordinates as `points`.
    ///
    /// ```
    /// # use common::Point;
    /// # use common::picture::{Cell, Colour, Picture};
    /// let rock = [Point::new(498, 4), Point::new(500, 5)];
    /// let mut picture = Picture::of_points(rock, Cell::new('#', Colour::LIGHT))?;
    /// picture.paint(Point::new(500, 4), Cell::new('o', Colour::YELLOW));
    /// assert_eq!(picture.text(), "#.o\n..#");
    /// # anyhow::Ok(())
    /// ```
    pub fn of_points(points: impl IntoIterator<Item = Point>, cell: Cell) -> Result<Self> {
        let (grid, corner) = Grid::with_corner(points, MAX_CELLS)?;
        let picture =
            Self::of(&grid, |&is_lit| if is_lit { cell } else { Cell::new('.', Colour::DARK) })?;
        Ok(Self { corner, ..picture })
    }

    /// Paints over one cell. A point outside the picture is ignored.
    pub fn paint(&mut self, point: Point, cell: Cell) {
        let from_corner =
            point.x.checked_sub(self.corner.x).zip(point.y.checked_sub(self.corner.y));
        if let Some(point) = from_corner {
            self.paint_from_corner(point.into(), cell);
        }
    }

    fn paint_from_corner(&mut self, point: Point, cell: Cell) {
        if let Some(old) = self.still.get_mut(point) {
            *old = cell;
            let (x, y) = (point.x as usize, point.y as usize);
            self.strokes.push(Stroke { x, y, cell, beat: self.beats });
        }
    }

    /// Paints the points of [`from.line_to(to)`](Point::line_to).
    pub fn line(&mut self, from: Point, to: Point, cell: Cell) {
        // Visit only the steps inside the picture, since the line may be much longer.
        let is_steep = from.y.abs_diff(to.y) > from.x.abs_diff(to.x);
        let along = |at: Point| if is_steep { at.y } else { at.x };
        let [start, end, low, high] =
            [from, to, self.corner, self.corner + self.still.bottom_right()].map(along);
        for at in start.min(end).max(low)..=start.max(end).min(high) {
            self.paint(from.on_line_to(to, at.abs_diff(start)), cell);
        }
    }

    /// Waits one beat, and then shows `grid`. Only the cells that changed are stored.
    pub fn next_frame<T>(&mut self, grid: &Grid<T>, mut cell: impl FnMut(&T) -> Cell) {
        self.hold(1);
        for (point, value) in grid.iter() {
            let cell = cell(value);
            if self.still.get(point) != Some(&cell) {
                self.paint_from_corner(point, cell);
            }
        }
    }

    /// Pauses the animation for some `beats`. Beats are relative: however many there are, the
    /// animation takes at most five seconds.
    pub fn hold(&mut self, beats: u32) {
        self.beats += u64::from(beats);
    }

    /// The finished picture.
    pub fn still(&self) -> Grid<Cell> {
        self.still.clone()
    }

    /// The glyphs of the finished picture, one row per line.
    pub fn text(&self) -> String {
        self.still.map(|cell| cell.glyph).to_string()
    }

    pub(crate) fn into_scene(self) -> Scene {
        let canvas = |grid: Grid<Cell>| Canvas { width: grid.width(), cells: grid.into_cells() };
        let Self { background, strokes, still, beats, .. } = self;
        Scene { background: canvas(background), strokes, still: canvas(still), beats }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_next_frame_is_held_and_has_only_the_cells_that_changed() {
        let cell = |&glyph: &char| Cell::new(glyph, Colour::DARK);
        let mut picture = Picture::of(&Grid::parse("ab").unwrap(), cell).unwrap();
        picture.paint(Point::ORIGIN, cell(&'x'));
        for row in ["acd", "ae"] {
            picture.next_frame(&Grid::parse(row).unwrap(), cell);
        }
        let strokes: Vec<_> = picture.strokes.iter().map(|it| (it.beat, it.cell.glyph)).collect();
        assert_eq!(strokes, [(0, 'x'), (1, 'a'), (1, 'c'), (2, 'e')]);
        assert_eq!(picture.text(), "ae");
    }
}
