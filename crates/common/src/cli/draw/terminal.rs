//! A picture on standard output: bare glyphs in a pipe, and fitted to the window on a terminal.

use std::time::{Duration, Instant};
use std::{io, thread};

use anyhow::Result;
use console::Style;
use itertools::Itertools;

use crate::picture::{Cell, Frame, Picture, Stroke};
use crate::support::interrupt::{self, SUSPENSION};
use crate::support::output;
use crate::{Grid, Point};

/// These two also hide and show the cursor.
const ENTER_ALTERNATE_SCREEN: &str = "\x1b[?1049h\x1b[?25l";
const LEAVE_ALTERNATE_SCREEN: &str = "\x1b[?25h\x1b[?1049l";
const HOME: &str = "\x1b[H";
const CLEAR: &str = "\x1b[2J";

pub fn show(picture: &Picture) -> Result<()> {
    if !output::is_screen(&io::stdout()) {
        return output::print(picture.text());
    }
    // A tall picture can scroll, but a wide one would wrap.
    let window = Window { rows: usize::MAX, ..Window::measure() };
    let cells = window.fit(&picture.background, &picture.strokes);
    interrupt::deferred(|| output::print(render(&cells)))?;
    if cells.width() < picture.background.width() {
        let width = picture.background.width();
        output::note(format_args!("shrunk from {width} columns to fit; a pipe or --png has all"));
    }
    Ok(())
}

/// Plays on the alternate screen, which the terminal takes away afterwards. A pipe gets nothing.
pub fn play(picture: &Picture) -> Result<()> {
    if !output::is_screen(&io::stdout()) {
        return Ok(());
    }
    let frames = picture.frames();
    let mut played = 0;
    // Ctrl-Z stops the program between two rounds, when the terminal is as it was found.
    while played < frames.len() {
        played = SUSPENSION.deferred(|| {
            interrupt::deferred(|| {
                let entered = output::write(ENTER_ALTERNATE_SCREEN);
                let played = entered.and_then(|()| play_from(picture, &frames, played));
                output::write(LEAVE_ALTERNATE_SCREEN).and(played)
            })
        })?;
    }
    Ok(())
}

/// Plays until the end or a signal, and gives the number of frames that are done.
fn play_from(picture: &Picture, frames: &[Frame], first: usize) -> Result<usize> {
    let mut last_window = None;
    let mut due = Instant::now();
    for index in first..frames.len() {
        let painted = frames[..=index].iter().map(|frame| frame.strokes.len()).sum();
        let window = Window::measure();
        let clear = if last_window.replace(window) == Some(window) { "" } else { CLEAR };
        let cells = window.fit(&picture.background, &picture.strokes[..painted]);
        output::write(&format!("{clear}{HOME}{}", render(&cells)))?;
        due += frames[index].delay;
        loop {
            if interrupt::pending() || SUSPENSION.pending() {
                return Ok(index);
            } else if Instant::now() >= due {
                break;
            }
            thread::sleep(Duration::from_millis(10));
        }
    }
    Ok(frames.len())
}

#[derive(Clone, Copy, PartialEq)]
struct Window {
    columns: usize,
    rows: usize,
}

impl Window {
    fn measure() -> Self {
        let (rows, columns) = console::Term::stdout().size();
        Self { columns: columns.max(1).into(), rows: rows.max(1).into() }
    }

    /// Shrinks the picture until it fits. Of the cells that then share a place the last painted
    /// wins, so a thin route stays visible.
    fn fit(self, background: &Grid<Cell>, strokes: &[Stroke]) -> Grid<Cell> {
        let whole = (background.width(), background.height());
        let shown = (whole.0.min(self.columns), whole.1.min(self.rows));
        let rescale = |point: Point, from: (usize, usize), to: (usize, usize)| {
            Point::new(point.x * to.0 as i64 / from.0 as i64, point.y * to.1 as i64 / from.1 as i64)
        };
        let mut cells = Grid::from_fn(shown.0, shown.1, |at| background[rescale(at, shown, whole)]);
        for stroke in strokes {
            cells[rescale(stroke.point, whole, shown)] = stroke.cell;
        }
        cells
    }
}

fn render(cells: &Grid<Cell>) -> String {
    let colourful = output::is_colourful(&io::stdout());
    cells.rows().map(|row| if colourful { coloured(row) } else { glyphs(row) }).join("\n")
}

fn glyphs(cells: &[Cell]) -> String {
    cells.iter().map(|cell| if cell.glyph.is_control() { '?' } else { cell.glyph }).collect()
}

/// Sets both ink and background, so that dark and light terminals show the same.
fn coloured(row: &[Cell]) -> String {
    let runs = row.chunk_by(|left, right| left.colour == right.colour).map(|run| {
        let colour = run[0].colour;
        let ink = if colour.is_light() { 16 } else { 231 };
        let style = Style::new().color256(ink).on_color256(colour.ansi()).force_styling(true);
        style.apply_to(glyphs(run)).to_string()
    });
    runs.collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::Colour;

    fn fitted(columns: usize, rows: usize) -> String {
        let mut picture = Picture::new(9, 4, |_| Cell::new('.', Colour::DARK)).unwrap();
        picture.paint(Point::new(8, 3), Cell::new('o', Colour::ORANGE));
        let cells = Window { columns, rows }.fit(&picture.background, &picture.strokes);
        cells.map(|cell| cell.glyph).to_string()
    }

    #[test]
    fn a_picture_shrinks_to_the_window_and_keeps_its_strokes() {
        assert_eq!(fitted(80, 24), ".........\n.........\n.........\n........o");
        assert_eq!(fitted(4, 2), "....\n...o");
        assert_eq!(fitted(1, 1), "o");
    }

    #[test]
    fn a_coloured_row_has_legible_ink_and_no_stray_controls() {
        let row = [Cell::new('a', Colour::DARK), Cell::new('\n', Colour::LIGHT)];
        assert_eq!(
            coloured(&row),
            "\x1b[38;5;231m\x1b[48;5;235ma\x1b[0m\x1b[38;5;16m\x1b[48;5;254m?\x1b[0m"
        );
    }
}
