//! Compares two versions of a file by their lines, in time proportional to their size.

use itertools::Itertools;

/// How many lines of `old` are missing from `new`. A line that only moved is not missing.
pub fn count_removed(old: &[u8], new: &[u8]) -> usize {
    let mut counts = lines(old).counts();
    for line in lines(new) {
        if let Some(count) = counts.get_mut(line) {
            *count = count.saturating_sub(1);
        }
    }
    counts.values().sum()
}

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_changed_line_counts_as_removed_and_a_new_or_moved_one_does_not() {
        for (old, new, count) in [
            ("", "a\n", 0),
            ("a", "a\nb", 0),
            ("a\r\nb\r\n", "b\nc\na\n", 0),
            ("a\nb\n", "a\nB\n", 1),
            ("a\na\na\n", "a\n", 2),
            ("a\n\nb", "", 3),
        ] {
            assert_eq!(count_removed(old.as_bytes(), new.as_bytes()), count, "{old:?} {new:?}");
        }
    }
}
