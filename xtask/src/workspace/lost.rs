//! Recognises a file whose contents were lost by accident.

use std::path::Path;

use anyhow::Error;
use harness::input;

/// A larger file is taken to have contents, since decoding it would take long.
const MAX_BLANK_BYTES: usize = 4096;

/// Whether `bytes` are what a slip, a power cut or a failed download leaves in the file at `path`.
pub fn is_lost(path: &Path, bytes: &[u8]) -> bool {
    if is_zeroed(bytes) {
        return true;
    }
    if path.extension() == Some("toml".as_ref()) {
        // Removing the only answer or guess leaves an empty file.
        return false;
    }
    let is_blank = bytes.len() <= MAX_BLANK_BYTES
        && input::decode(bytes.into()).is_ok_and(|text| text.is_empty());
    is_blank || why_refused(path, bytes).is_some()
}

/// The error that a day gives for `bytes`, if `path` is the user's own input.
pub fn why_refused(path: &Path, bytes: &[u8]) -> Option<Error> {
    if !path.ends_with("input.txt") {
        return None;
    }
    input::read(bytes).and_then(|text| input::check(&text)).err()
}

/// Whether `bytes` are only blank space, NUL bytes or an error message, and so hold none of the
/// user's text.
pub fn is_disposable(bytes: &[u8]) -> bool {
    is_zeroed(bytes)
        || input::read(bytes).is_ok_and(|text| text.is_empty() || input::is_refusal(&text))
}

/// A power cut can leave a file at its full length, but with none of its data.
fn is_zeroed(bytes: &[u8]) -> bool {
    !bytes.is_empty() && bytes.iter().all(|&byte| byte == 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_counts_as_lost_depends_on_the_files_name() {
        let names = ["guesses.toml", "input.txt", "notes.md"];
        let table: [(&[u8], _); 12] = [
            (b"", [false, true, true]),
            (b" \t\r\n", [false, true, true]),
            (b"\xEF\xBB\xBF\r\n", [false, true, true]),
            (b"\xFF\xFE\r\0\n\0", [false, true, true]),
            (b"<!DOCTYPE html>", [false, true, false]),
            (b"Please log in to get your puzzle input.", [false, true, false]),
            (b"\0", [true, true, true]),
            (&[0; MAX_BLANK_BYTES + 1], [true, true, true]),
            (b"\0a", [false, true, false]),
            (b"\xFF\xFEa\0", [false, false, false]),
            // In UTF-16 this is a dagger, although each of its bytes is a space.
            (b"\xFF\xFE  ", [false, false, false]),
            (b"\na", [false, false, false]),
        ];
        for (bytes, expected) in table {
            let found = names.map(|name| is_lost(&Path::new("2023-01").join(name), bytes));
            assert_eq!(found, expected, "{bytes:?}");
        }
    }
}
