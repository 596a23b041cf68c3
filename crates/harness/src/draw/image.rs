//! A picture as a PNG, still or animated.

use std::ops::Range;

use anyhow::Result;
use png::{ColorType, Encoder, Filter};

use super::colour::Colour;
use super::scene::{Canvas, Scene, Stroke};

/// The target length of the longer side, in pixels. A cell is 1 to 24 pixels wide.
const SIDE: usize = 1100;

pub fn still(scene: &Scene) -> Result<Vec<u8>> {
    let cells = &scene.still;
    let mut png = Vec::new();
    let mut writer = encoder(&mut png, cells).write_header()?;
    writer.write_image_data(&Area::whole(cells).pixels(cells))?;
    writer.finish()?;
    Ok(png)
}

/// Plays once. Its default image, for viewers that cannot animate, is the still picture.
pub fn animation(scene: &Scene) -> Result<Vec<u8>> {
    let frames = scene.frames();
    let mut cells = scene.background.clone();
    let mut png = Vec::new();
    let mut encoder = encoder(&mut png, &cells);
    encoder.set_animated(frames.len() as u32, 1)?;
    encoder.set_sep_def_img(true)?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&Area::whole(&cells).pixels(&scene.still))?;

    let pixels = |count: usize| (count * scale(&scene.background)) as u32;
    for (index, frame) in frames.iter().enumerate() {
        cells.paint(frame.strokes);
        let area = if index == 0 { Area::whole(&cells) } else { Area::around(frame.strokes) };
        // The encoder checks each setting against the image's bounds, so reset the position first.
        writer.reset_frame_position()?;
        writer.set_frame_dimension(pixels(area.columns.len()), pixels(area.rows.len()))?;
        writer.set_frame_position(pixels(area.columns.start), pixels(area.rows.start))?;
        writer.set_frame_delay(frame.delay.as_millis() as u16, 1000)?;
        writer.write_image_data(&area.pixels(&cells))?;
    }
    writer.finish()?;
    Ok(png)
}

fn scale(cells: &Canvas) -> usize {
    (SIDE / cells.width.max(cells.height())).clamp(1, 24)
}

fn encoder<'a>(png: &'a mut Vec<u8>, cells: &Canvas) -> Encoder<'static, &'a mut Vec<u8>> {
    let pixels = |count: usize| (count * scale(cells)) as u32;
    let mut encoder = Encoder::new(png, pixels(cells.width), pixels(cells.height()));
    encoder.set_color(ColorType::Rgb);
    // Flat colours compress well as they are, and filters are slow in an unoptimised build.
    encoder.set_filter(Filter::NoFilter);
    encoder
}

/// A rectangle of cells.
struct Area {
    columns: Range<usize>,
    rows: Range<usize>,
}

impl Area {
    fn whole(cells: &Canvas) -> Self {
        Self { columns: 0..cells.width, rows: 0..cells.height() }
    }

    fn around(strokes: &[Stroke]) -> Self {
        let (x, y) = strokes.first().map_or((0, 0), |first| (first.x, first.y));
        let (mut columns, mut rows) = (x..x + 1, y..y + 1);
        for &Stroke { x, y, .. } in strokes {
            columns = columns.start.min(x)..columns.end.max(x + 1);
            rows = rows.start.min(y)..rows.end.max(y + 1);
        }
        Self { columns, rows }
    }

    fn pixels(&self, canvas: &Canvas) -> Vec<u8> {
        let scale = scale(canvas);
        let mut pixels = Vec::new();
        let line = &mut vec![[0; 3]; self.columns.len() * scale][..];
        for y in self.rows.clone() {
            let row = &canvas.row(y)[self.columns.clone()];
            // This crate is built without optimisation, where an iterator is many times slower.
            let mut x = 0;
            while x < line.len() {
                let Colour(red, green, blue) = row[x / scale].colour;
                line[x] = [red, green, blue];
                x += 1;
            }
            pixels.append(&mut line.as_flattened().repeat(scale));
        }
        pixels
    }
}
