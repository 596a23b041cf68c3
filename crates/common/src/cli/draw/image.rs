//! A picture as a PNG, still or animated.

use std::iter;
use std::ops::Range;

use anyhow::Result;
use itertools::Itertools;
use png::{ColorType, Encoder, Filter};

use crate::Grid;
use crate::picture::{Cell, Colour, Picture, Stroke};

/// Cells are as many whole pixels across as fit the longer side into this, from 1 to 24.
const SIDE: usize = 1100;

pub fn still(picture: &Picture) -> Result<Vec<u8>> {
    let cells = picture.still();
    let mut png = Vec::new();
    let mut writer = encoder(&mut png, &cells).write_header()?;
    writer.write_image_data(&Area::whole(&cells).pixels(&cells))?;
    writer.finish()?;
    Ok(png)
}

/// Plays once. Its default image, for viewers that cannot animate, is the still picture.
pub fn animation(picture: &Picture) -> Result<Vec<u8>> {
    let frames = picture.frames();
    let mut cells = picture.background.clone();
    let mut png = Vec::new();
    let mut encoder = encoder(&mut png, &cells);
    encoder.set_animated(frames.len() as u32, 1)?;
    encoder.set_sep_def_img(true)?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&Area::whole(&cells).pixels(&picture.still()))?;

    let pixels = |count: usize| (count * scale(&picture.background)) as u32;
    for (index, frame) in frames.iter().enumerate() {
        frame.strokes.iter().for_each(|stroke| cells[stroke.point] = stroke.cell);
        let area = if index == 0 { Area::whole(&cells) } else { Area::around(frame.strokes) };
        // The encoder checks each change against the image's bounds, so start from the corner.
        writer.reset_frame_position()?;
        writer.set_frame_dimension(pixels(area.columns.len()), pixels(area.rows.len()))?;
        writer.set_frame_position(pixels(area.columns.start), pixels(area.rows.start))?;
        writer.set_frame_delay(frame.delay.as_millis() as u16, 1000)?;
        writer.write_image_data(&area.pixels(&cells))?;
    }
    writer.finish()?;
    Ok(png)
}

fn scale(cells: &Grid<Cell>) -> usize {
    (SIDE / cells.width().max(cells.height())).clamp(1, 24)
}

fn encoder<'a>(png: &'a mut Vec<u8>, cells: &Grid<Cell>) -> Encoder<'static, &'a mut Vec<u8>> {
    let pixels = |count: usize| (count * scale(cells)) as u32;
    let mut encoder = Encoder::new(png, pixels(cells.width()), pixels(cells.height()));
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
    fn whole(cells: &Grid<Cell>) -> Self {
        Self { columns: 0..cells.width(), rows: 0..cells.height() }
    }

    fn around(strokes: &[Stroke]) -> Self {
        let span = |coordinate: fn(&Stroke) -> i64| {
            let ends = strokes.iter().map(coordinate).minmax().into_option();
            let (first, last) = ends.unwrap_or_default();
            first as usize..last as usize + 1
        };
        Self { columns: span(|stroke| stroke.point.x), rows: span(|stroke| stroke.point.y) }
    }

    fn pixels(&self, cells: &Grid<Cell>) -> Vec<u8> {
        let scale = scale(cells);
        let mut pixels = Vec::new();
        for row in cells.rows().skip(self.rows.start).take(self.rows.len()) {
            let line: Vec<_> = (row[self.columns.clone()].iter())
                .flat_map(|cell| iter::repeat_n(cell.colour, scale))
                .map(|Colour(red, green, blue)| [red, green, blue])
                .collect();
            pixels.extend(line.as_flattened().repeat(scale));
        }
        pixels
    }
}
