//! What there is to draw, and how it is split into frames.

use std::time::Duration;

use super::colour::Colour;

/// The maximum length of an animation.
const RUNNING_TIME: Duration = Duration::from_secs(5);
/// The maximum length of one beat. An animation with few beats ends early.
const LONGEST_BEAT: Duration = Duration::from_millis(400);
const MAX_FRAMES: u64 = 100;

/// One square of a picture. A pipe shows its glyph, a PNG its colour, and a terminal both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// A character one column wide.
    pub glyph: char,
    /// The square's colour, behind the glyph.
    pub colour: Colour,
}

impl Cell {
    /// A square with this glyph and colour.
    #[inline]
    pub const fn new(glyph: char, colour: Colour) -> Self {
        Self { glyph, colour }
    }
}

/// A rectangle of at least one cell.
#[derive(Clone)]
pub struct Canvas {
    /// The number of columns.
    pub width: usize,
    /// The cells, row by row.
    pub cells: Vec<Cell>,
}

impl Canvas {
    pub(super) fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    pub(super) fn row(&self, y: usize) -> &[Cell] {
        &self.cells[y * self.width..(y + 1) * self.width]
    }

    /// Paints `strokes` in order.
    pub fn paint(&mut self, strokes: &[Stroke]) {
        let cells = self.cells.as_mut_slice();
        for stroke in strokes {
            cells[stroke.y * self.width + stroke.x] = stroke.cell;
        }
    }
}

/// One cell that is painted over the background.
#[derive(Clone, Copy, Debug)]
pub struct Stroke {
    /// The column, which is inside the background.
    pub x: usize,
    /// The row, which is inside the background.
    pub y: usize,
    /// What is painted.
    pub cell: Cell,
    /// How many beats pass before it is painted.
    pub beat: u64,
}

/// A background, and the strokes that are painted over it.
pub struct Scene {
    /// What the animation starts from.
    pub background: Canvas,
    /// In the order in which they are painted.
    pub strokes: Vec<Stroke>,
    /// The background with every stroke on it.
    pub still: Canvas,
    /// The length of the animation.
    pub beats: u64,
}

/// The strokes that a frame adds to the previous one, and how long the frame is shown.
pub(super) struct Frame<'a> {
    pub strokes: &'a [Stroke],
    pub delay: Duration,
}

impl Scene {
    /// Samples the beats evenly. The last frame completes the still picture.
    pub(super) fn frames(&self) -> Vec<Frame<'_>> {
        let ticks = self.beats.clamp(1, MAX_FRAMES);
        let delay = LONGEST_BEAT.min(RUNNING_TIME / ticks as u32);
        let mut frames: Vec<Frame> = Vec::new();
        let mut rest = &self.strokes[..];
        for tick in 0..=ticks {
            let now = self.beats * tick / ticks;
            let strokes;
            (strokes, rest) = rest.split_at(rest.partition_point(|stroke| stroke.beat <= now));
            match frames.last_mut() {
                Some(unchanged) if strokes.is_empty() => unchanged.delay += delay,
                _ => frames.push(Frame { strokes, delay }),
            }
        }
        frames
    }
}
