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

/// The end of each integer of the list at `start`, best first. The best is the longest list that
/// keeps to one kind of separator, so that `1,2 3,4` can be two lists.
///
/// The search stops at the first end that `is_ruled_out`.
pub fn list_ends(
    text: &str,
    start: usize,
    signed: bool,
    is_ruled_out: impl Fn(usize) -> bool,
) -> Vec<usize> {
    let (mut uniform, mut mixed) = (Vec::new(), Vec::new());
    let mut first_has_comma = None;
    let mut is_uniform = true;
    let mut next = spaces_end(text, start);
    while !text[next..].starts_with('\n')
        && let Ok(end) = integer_end(text, next, signed)
        && !is_ruled_out(end)
    {
        if is_uniform {
            uniform.push(end)
        } else {
            mixed.push(end)
        }
        next = spaces_end(text, end);
        let has_comma = text[next..].starts_with(',');
        if has_comma {
            next = spaces_end(text, next + 1);
        } else if next == end {
            break;
        }
        is_uniform &= *first_has_comma.get_or_insert(has_comma) == has_comma;
    }
    uniform.into_iter().rev().chain(mixed.into_iter().rev()).collect()
}

/// The end of the whitespace at `start`, within its line.
pub fn spaces_end(text: &str, start: usize) -> usize {
    text.len() - text[start..].trim_start_matches(|c: char| c.is_whitespace() && c != '\n').len()
}

pub fn whitespace_end(text: &str, start: usize) -> usize {
    text.len() - text[start..].trim_start().len()
}
