//! Draws on standard output: plain glyphs in a pipe, and scaled to the window on a terminal.

use std::time::{Duration, Instant};
use std::{io, thread};

use anyhow::Result;
use console::Style;
use itertools::Itertools;

use super::scene::{Canvas, Cell, Frame, Scene, Stroke};
use crate::interrupt::{self, SUSPENSION};
use crate::output;

/// These two also hide and show the cursor.
const ENTER_ALTERNATE_SCREEN: &str = "\x1b[?1049h\x1b[?25l";
const LEAVE_ALTERNATE_SCREEN: &str = "\x1b[?25h\x1b[?1049l";
const HOME: &str = "\x1b[H";
const CLEAR: &str = "\x1b[2J";

pub fn show(scene: &Scene) -> Result<()> {
    if !output::is_screen(&io::stdout()) {
        return output::write(&plain_text(&scene.still));
    }
    // A tall picture can scroll, but a wide one would wrap.
    let window = Window { rows: usize::MAX, ..Window::measure() };
    let cells = window.fit(&scene.background, &scene.strokes);
    interrupt::deferred(|| output::print(render(&cells)))?;
    if cells.width < scene.background.width {
        let width = scene.background.width;
        output::note(format_args!(
            "shrunk from {width} columns to fit the window; use --png or a pipe for the full size"
        ));
    }
    Ok(())
}

/// Plays on the alternate screen, so that nothing is left afterwards. Does nothing in a pipe.
pub fn play(scene: &Scene) -> Result<()> {
    if !output::is_screen(&io::stdout()) {
        return Ok(());
    }
    let frames = scene.frames();
    let mut played = 0;
    // Ctrl-Z takes effect between two iterations, when the terminal has been restored.
    while played < frames.len() {
        played = SUSPENSION.deferred(|| {
            interrupt::deferred(|| {
                let entered = output::write(ENTER_ALTERNATE_SCREEN);
                let played = entered.and_then(|()| play_from(scene, &frames, played));
                output::write(LEAVE_ALTERNATE_SCREEN).and(played)
            })
        })?;
    }
    Ok(())
}

/// Plays until the end or a signal, and returns the number of finished frames.
fn play_from(scene: &Scene, frames: &[Frame], first: usize) -> Result<usize> {
    let mut last_window = None;
    let mut due = Instant::now();
    for index in first..frames.len() {
        let painted = frames[..=index].iter().map(|frame| frame.strokes.len()).sum();
        let window = Window::measure();
        let clear = if last_window.replace(window) == Some(window) { "" } else { CLEAR };
        let cells = window.fit(&scene.background, &scene.strokes[..painted]);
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

    /// Shrinks the picture to fit. Where several cells map to one, the last one painted wins, so
    /// that a thin route stays visible.
    fn fit(self, background: &Canvas, strokes: &[Stroke]) -> Canvas {
        let (full_width, full_height) = (background.width, background.height());
        let (width, height) = (full_width.min(self.columns), full_height.min(self.rows));
        let mut cells = Vec::new();
        for y in 0..height {
            let row = background.row(y * full_height / height);
            cells.extend((0..width).map(|x| row[x * full_width / width]));
        }
        let shown = cells.as_mut_slice();
        for stroke in strokes {
            let (x, y) = (stroke.x * width / full_width, stroke.y * height / full_height);
            shown[y * width + x] = stroke.cell;
        }
        Canvas { width, cells }
    }
}

fn render(canvas: &Canvas) -> String {
    let draw_row = if output::is_colourful(&io::stdout()) { coloured } else { glyphs };
    canvas.cells.chunks(canvas.width).map(draw_row).join("\n")
}

/// For a pipe, which gets the glyphs as they are.
fn plain_text(canvas: &Canvas) -> String {
    let mut text = String::new();
    for row in canvas.cells.chunks(canvas.width) {
        for cell in row {
            text.push(cell.glyph);
        }
        text.push('\n');
    }
    text
}

fn glyphs(cells: &[Cell]) -> String {
    cells.iter().map(|cell| if cell.glyph.is_control() { '?' } else { cell.glyph }).collect()
}

/// Sets both foreground and background, so that dark and light terminals look the same.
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
    use crate::draw::Colour;

    fn fitted(columns: usize, rows: usize) -> String {
        let background = Canvas { width: 9, cells: vec![Cell::new('.', Colour::DARK); 36] };
        let stroke = Stroke { x: 8, y: 3, cell: Cell::new('o', Colour::ORANGE), beat: 0 };
        plain_text(&Window { columns, rows }.fit(&background, &[stroke])).trim_end().to_owned()
    }

    #[test]
    fn a_picture_shrinks_to_the_window_and_keeps_its_strokes() {
        assert_eq!(fitted(80, 24), ".........\n.........\n.........\n........o");
        assert_eq!(fitted(4, 2), "....\n...o");
        assert_eq!(fitted(1, 1), "o");
    }

    #[test]
    fn a_coloured_row_has_contrasting_text_and_no_control_characters() {
        let row = [Cell::new('a', Colour::DARK), Cell::new('\n', Colour::LIGHT)];
        assert_eq!(
            coloured(&row),
            "\x1b[38;5;231m\x1b[48;5;235ma\x1b[0m\x1b[38;5;16m\x1b[48;5;254m?\x1b[0m"
        );
    }
}
