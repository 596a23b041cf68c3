//! Finds where an integer, a point or a list of integers ends. Offsets are into `text`.

/// The end of the whitespace, sign and digits at `start`, or else where a digit is missing.
pub fn integer_end(text: &str, start: usize, signed: bool) -> Result<usize, usize> {
    let start = whitespace_end(text, start);
    let signs: &[char] = if signed { &['+', '-'] } else { &['+'] };
    let digits = text[start..].strip_prefix(signs).unwrap_or(&text[start..]);
    let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.len() < digits.len() { Ok(text.len() - rest.len()) } else { Err(start) }
}

/// The same for `count` integers with commas between them.
pub fn coordinates_end(text: &str, start: usize, count: usize) -> Result<usize, usize> {
    let mut end = integer_end(text, start, true)?;
    for _ in 1..count {
        end = whitespace_end(text, end);
        if !text[end..].starts_with(',') {
            return Err(end);
        }
        end = integer_end(text, end + 1, true)?;
    }
    Ok(end)
}

/// Everywhere that a list could end, best first. The best is the longest list that keeps to one
/// kind of separator, so that `1,2 3,4` can be two lists. The worst is the empty list.
pub fn list_ends(text: &str, start: usize, signed: bool) -> Vec<usize> {
    let (mut uniform, mut mixed) = (Vec::new(), Vec::new());
    let mut first_has_comma = None;
    let mut is_uniform = true;
    let mut next = start;
    while let Ok(end) = integer_end(text, next, signed) {
        if is_uniform {
            uniform.push(end)
        } else {
            mixed.push(end)
        }
        next = whitespace_end(text, end);
        let has_comma = text[next..].starts_with(',');
        next += usize::from(has_comma);
        if next == end {
            break;
        }
        is_uniform &= *first_has_comma.get_or_insert(has_comma) == has_comma;
    }
    uniform.into_iter().rev().chain(mixed.into_iter().rev()).chain([start]).collect()
}

pub fn whitespace_end(text: &str, start: usize) -> usize {
    text.len() - text[start..].trim_start().len()
}
