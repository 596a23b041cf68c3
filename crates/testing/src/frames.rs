//! Reads a picture's PNG back, still or animated.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

pub type Rgb = [u8; 3];

pub struct Frames {
    /// The cells in reading order, as each image of the file leaves them. An animation's first is
    /// the one for viewers that cannot animate.
    pub images: Vec<Vec<Rgb>>,
    pub seconds: f64,
}

impl Frames {
    /// The picture is `columns` cells wide. Any fault in the file fails the test.
    pub fn read(path: &Path, columns: u32) -> Self {
        let mut png =
            png::Decoder::new(BufReader::new(File::open(path).unwrap())).read_info().unwrap();
        let (width, height) = png.info().size();
        let scale = width / columns;
        assert_eq!((width % columns, height % scale), (0, 0), "cells are not whole pixels");
        let count = 1 + png.info().animation_control.map_or(0, |animation| animation.num_frames);

        let mut bytes = vec![0; png.output_buffer_size().unwrap()];
        let mut cells = vec![Rgb::default(); (columns * height / scale) as usize];
        let mut frames = Self { images: Vec::new(), seconds: 0.0 };
        for _ in 0..count {
            let frame = png.next_frame(&mut bytes).unwrap();
            let control = png.info().frame_control.unwrap_or_default();
            frames.seconds += f64::from(control.delay_num) / f64::from(control.delay_den);
            for (i, &pixel) in (0..frame.width * frame.height).zip(bytes.as_chunks().0) {
                let (x, y) =
                    (control.x_offset + i % frame.width, control.y_offset + i / frame.width);
                cells[(y / scale * columns + x / scale) as usize] = pixel;
            }
            frames.images.push(cells.clone());
        }
        png.finish().unwrap();
        frames
    }
}
