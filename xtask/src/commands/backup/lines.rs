//! Compares two versions of a file by their lines, in time proportional to their size.

/// Whether `whole` has every line of `part`, in the same order.
pub fn has_in_order(whole: &[u8], part: &[u8]) -> bool {
    let mut rest = lines(whole);
    lines(part).all(|line| rest.any(|other| other == line))
}

/// Leaves out line endings, since editors and `fetch` change them.
fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split_inclusive(|&byte| byte == b'\n').map(|line| {
        let line = line.strip_suffix(b"\n").unwrap_or(line);
        line.strip_suffix(b"\r").unwrap_or(line)
    })
}
