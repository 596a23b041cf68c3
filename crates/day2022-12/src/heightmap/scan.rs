//! Checks a tidy map 64 bytes at a time, without copying it.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

/// Where things are in a map that needs no tidying.
pub struct Layout<'a> {
    pub squares: &'a [u8],
    pub width: usize,
    pub start: usize,
    pub summit: usize,
}

#[inline(always)]
pub fn scan<S: Simd>(simd: S, text: &str) -> Option<Layout<'_>> {
    let text = text.trim_end_matches('\n');
    let width = text.find('\n').unwrap_or(text.len());
    let squares = text.as_bytes();

    let mut found = Found::default();
    let (chunks, rest) = squares.as_chunks::<64>();
    for (index, chunk) in chunks.iter().enumerate() {
        found.add(simd, chunk, 64 * index)?;
    }
    let mut last = [b'a'; 64];
    last[..rest.len()].copy_from_slice(rest);
    found.add(simd, &last, 64 * chunks.len())?;

    // With a line end after each full row, and no others, the map is a rectangle.
    let rectangle = (found.line_ends + 1).checked_mul(width + 1) == Some(squares.len() + 1)
        && squares[width..].iter().step_by(width + 1).all(|&byte| byte == b'\n');
    let (start, summit) = (found.start?, found.summit?);
    rectangle.then_some(Layout { squares, width, start, summit })
}

/// All that is not a lowercase letter.
#[derive(Default)]
struct Found {
    line_ends: usize,
    start: Option<usize>,
    summit: Option<usize>,
}

impl Found {
    /// Gives `None` at a stray byte, or a second `S` or `E`.
    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, chunk: &[u8; 64], offset: usize) -> Option<()> {
        let bytes = u8x64::load_array_ref(simd, chunk);
        let line_ends = bytes.simd_eq(b'\n').to_bitmask();
        self.line_ends += line_ends.count_ones() as usize;
        let mut marks = (bytes - b'a').simd_gt(b'z' - b'a').to_bitmask() & !line_ends;
        while marks != 0 {
            let at = marks.trailing_zeros() as usize;
            match (chunk[at], self.start, self.summit) {
                (b'S', None, _) => self.start = Some(offset + at),
                (b'E', _, None) => self.summit = Some(offset + at),
                _ => return None,
            }
            marks &= marks - 1;
        }
        Some(())
    }
}
