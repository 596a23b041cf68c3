//! Finds the runs of digits in a text, 64 bytes at a time.
//!
//! Testing one byte at a time costs a mispredicted branch at both ends of each number. A bit mask
//! with one bit per byte finds those ends without branching:
//!
//! ```text
//! text     x = 1 2 ,   7
//! digits   0 0 1 1 0 0 1 0
//! starts   0 0 1 0 0 0 1 0      a digit, and none before it
//! ends     0 0 0 0 1 0 0 1      no digit, and one before it
//! ```

use std::ops::Range;

/// The lowest bit of each byte of a word.
const ONES: u64 = u64::from_ne_bytes([1; 8]);

/// Calls `found` with each run in order, and stops at the first error.
#[inline]
pub fn try_for_each<E>(
    text: &[u8],
    mut found: impl FnMut(Range<usize>) -> Result<(), E>,
) -> Result<(), E> {
    // The start of a run that continues from an earlier block.
    let mut open = None;
    for offset in (0..=text.len()).step_by(64) {
        let digits = digit_bits(&text[offset..]);
        let after_digit = digits << 1 | u64::from(open.is_some());
        let (mut starts, mut ends) = (digits & !after_digit, !digits & after_digit);
        while ends != 0 {
            let start = open.take().unwrap_or_else(|| offset | take_lowest(&mut starts));
            found(start..offset | take_lowest(&mut ends))?;
        }
        if starts != 0 {
            open = Some(offset | take_lowest(&mut starts));
        }
    }
    Ok(())
}

#[inline]
fn take_lowest(bits: &mut u64) -> usize {
    let lowest = bits.trailing_zeros() as usize;
    *bits &= bits.wrapping_sub(1);
    lowest
}

/// A bit for each of the first 64 bytes that is a digit.
#[inline]
fn digit_bits(text: &[u8]) -> u64 {
    let of_words = |words: &[[u8; 8]], after: u64| {
        words.iter().rfold(after, |bits, &word| bits << 8 | digit_bits_of_word(word))
    };
    if let Some(block) = text.first_chunk::<64>() {
        return of_words(block.as_chunks().0, 0);
    }
    let (words, rest) = text.as_chunks();
    of_words(words, rest.iter().rfold(0, |bits, byte| bits << 1 | u64::from(byte.is_ascii_digit())))
}

#[inline]
fn digit_bits_of_word(word: [u8; 8]) -> u64 {
    // Multiplying by this moves the lowest bit of byte `n` to bit `n` of the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;

    let values = u64::from_le_bytes(word) ^ (ONES * u64::from(b'0'));
    // A value of 10 or more carries into its top bit, unless that is set already.
    let too_large = (values & (ONES * 0x7F)).wrapping_add(ONES * (0x80 - 10)) | values;
    (!too_large >> 7 & ONES).wrapping_mul(GATHER) >> 56
}
