//! Converts a run of digits to a built-in integer, eight digits at a time and without a branch per
//! digit. Anything that this cannot handle falls back to `FromStr`, which also produces the errors.

use std::ops::Range;

use castaway::cast;

/// Returns `None` unless `T` is a built-in integer, the value fits, and it has at most 16 digits.
#[inline]
pub fn integer<T>(text: &[u8], run: Range<usize>, negative: bool) -> Option<T> {
    // `-0` is an error for an unsigned type.
    let size = size(text, run).filter(|&size| size != 0 || !negative)?.cast_signed();
    let value = std::hint::select_unpredictable(negative, size.wrapping_neg(), size);

    // The helpers accept any `FromStr` type, so this specialises on integers at compile time.
    let mut result = None;
    macro_rules! convert_if_one_of {
        ($($integer:ty),+) => {$(
            if let Ok(result) = cast!(&mut result, &mut Option<$integer>) {
                *result = <$integer>::try_from(value).ok();
            }
        )+};
    }
    convert_if_one_of!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);
    result
}

#[inline]
fn size(text: &[u8], Range { start, end }: Range<usize>) -> Option<u64> {
    match end.wrapping_sub(start) {
        length @ 1..=8 => last_digits(text, end, length),
        length @ 9..=16 => {
            let high = last_digits(text, end.wrapping_sub(8), length.wrapping_sub(8))?;
            Some(high.wrapping_mul(100_000_000).wrapping_add(last_digits(text, end, 8)?))
        }
        _ => None,
    }
}

/// The value of the `count` digits before `end`. `count` is from 1 to 8.
#[inline]
fn last_digits(text: &[u8], end: usize, count: usize) -> Option<u64> {
    let word = match text.get(..end)?.last_chunk() {
        Some(&bytes) => u64::from_le_bytes(bytes),
        None => u64::from_le_bytes(*text.first_chunk()?) << (8 * (8 - end)),
    };
    // A digit's value is its low four bits, and the bytes before the run become leading zeros.
    let digits = word & 0x0F0F_0F0F_0F0F_0F0F << (8 * (8 - count));
    // Each multiplication joins neighbours: into pairs of digits, then fours, then all eight.
    let pairs = digits.wrapping_mul(10 << 8 | 1) >> 8 & 0x00FF_00FF_00FF_00FF;
    let fours = pairs.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_FFFF_0000_FFFF;
    Some(fours.wrapping_mul(10_000 << 32 | 1) >> 32)
}
