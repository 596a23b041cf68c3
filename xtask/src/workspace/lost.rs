//! Recognises a file whose contents were lost by accident.

use std::path::Path;

use harness::input;

/// Whether `bytes` are what a slip or a failed download leaves in the file at `path`.
pub fn is_lost(path: &Path, bytes: &[u8]) -> bool {
    if path.extension() == Some("toml".as_ref()) {
        // Removing the only answer or guess leaves an empty file.
        return false;
    }
    if path.ends_with("input.txt") {
        return input::read(bytes).and_then(|text| input::check(&text)).is_err();
    }
    // Decoding a large binary file takes long. On Windows, an empty file may have a byte-order mark.
    match bytes {
        [0xFF, 0xFE, utf16 @ ..] | [0xFE, 0xFF, utf16 @ ..] => {
            utf16.iter().all(|byte| *byte == 0 || byte.is_ascii_whitespace())
        }
        [0xEF, 0xBB, 0xBF, text @ ..] | text => text.trim_ascii().is_empty(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_counts_as_lost_depends_on_the_files_name() {
        let names = ["guesses.toml", "input.txt", "notes.md"];
        let table: [(&[u8], _); 9] = [
            (b"", [false, true, true]),
            (b" \t\r\n", [false, true, true]),
            (b"\xEF\xBB\xBF\r\n", [false, true, true]),
            (b"\xFF\xFE\r\0\n\0", [false, true, true]),
            (b"<!DOCTYPE html>", [false, true, false]),
            (b"Please log in to get your puzzle input.", [false, true, false]),
            (b"\0", [false, true, false]),
            (b"\xFF\xFEa\0", [false, false, false]),
            (b"\na", [false, false, false]),
        ];
        for (bytes, expected) in table {
            let found = names.map(|name| is_lost(&Path::new("2023-01").join(name), bytes));
            assert_eq!(found, expected, "{bytes:?}");
        }
    }
}
