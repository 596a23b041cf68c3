//! Validates a map 64 bytes at a time, without copying it.
//!
//! This accepts only a **tidy** map: a rectangle of lowercase letters with one `S` and one `E`, and
//! nothing else but a `\n` between its rows. Any other text goes to the simple parser, which
//! removes extra spaces and reports errors.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

/// The text of a tidy map and its width. `start` and `summit` are the offsets of `S` and `E`.
pub struct Layout<'a> {
    pub squares: &'a [u8],
    pub width: usize,
    pub start: usize,
    pub summit: usize,
}

/// Returns `None` unless `text` is a tidy map.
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
    // The last chunk is padded with a valid letter, which has no effect on the result.
    let mut last = [b'a'; 64];
    last[..rest.len()].copy_from_slice(rest);
    found.add(simd, &last, 64 * chunks.len())?;

    // The map is a rectangle if there is a newline after every `width` letters, and no other
    // newline.
    let rectangle = (found.line_ends + 1).checked_mul(width + 1) == Some(squares.len() + 1)
        && squares[width..].iter().step_by(width + 1).all(|&byte| byte == b'\n');
    let (start, summit) = (found.start?, found.summit?);
    rectangle.then_some(Layout { squares, width, start, summit })
}

/// The bytes found so far that are not lowercase letters.
#[derive(Default)]
struct Found {
    line_ends: usize,
    start: Option<usize>,
    summit: Option<usize>,
}

impl Found {
    /// Scans the chunk that starts at `offset` in the text. Returns `None` if it has an invalid
    /// byte, or a second `S` or `E`.
    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, chunk: &[u8; 64], offset: usize) -> Option<()> {
        let bytes = u8x64::load_array_ref(simd, chunk);
        let line_ends = bytes.simd_eq(b'\n').to_bitmask();
        self.line_ends += line_ends.count_ones() as usize;
        // The subtraction wraps, so one comparison finds the bytes below `a` and those above `z`.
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
