//! Turns a file, however it was saved, into clean text.
//!
//! Clean text is UTF-8 with no byte-order mark, has `\n` between its lines, and ends with its
//! last line that is not blank. All other spaces are kept, since some puzzles need them.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::parse::ParseError;

/// The size of the largest input, in bytes.
pub const MAX_BYTES: u64 = 256 << 20;

/// The files of a day's folder that serve as its input when none is named, best first.
pub const DEFAULTS: [&str; 3] = ["input.txt", "sample.txt", "example.txt"];

/// Reads and [decodes](decode) a file. The caller's context should name it.
pub fn read_file(path: &Path) -> Result<String> {
    ensure!(!path.is_dir(), "this is a folder, not a file");
    let file = File::open(path).context("cannot open the file")?;
    check_size(file.metadata()?.len())?;
    read(file)
}

/// Reads and [decodes](decode) a stream, giving up past [`MAX_BYTES`].
pub fn read(stream: impl Read) -> Result<String> {
    let mut bytes = Vec::new();
    stream.take(MAX_BYTES + 1).read_to_end(&mut bytes).context("cannot read")?;
    check_size(bytes.len() as u64)?;
    decode(bytes)
}

/// Makes clean text of UTF-8, or of UTF-16 with a byte-order mark, with any line ends.
///
/// ```
/// let saved = b"\xEF\xBB\xBF a\r\nb \r\n\r\n";
/// assert_eq!(common::input::decode(saved.to_vec())?, " a\nb ");
/// # anyhow::Ok(())
/// ```
pub fn decode(bytes: Vec<u8>) -> Result<String> {
    let mut bytes = match &bytes[..] {
        [0xFF, 0xFE, units @ ..] => from_utf16(units, u16::from_le_bytes)?.into_bytes(),
        [0xFE, 0xFF, units @ ..] => from_utf16(units, u16::from_be_bytes)?.into_bytes(),
        _ => bytes,
    };
    ensure!(
        !bytes.contains(&0),
        "this is not UTF-8 text: it has NUL bytes, like a binary file or UTF-16 without a \
         byte-order mark"
    );
    if bytes.starts_with(BOM.as_bytes()) {
        let marks = bytes.chunks(BOM.len()).take_while(|&mark| mark == BOM.as_bytes());
        bytes.drain(..marks.count() * BOM.len());
    }
    unify_line_ends(&mut bytes);
    let mut text = String::from_utf8(bytes).map_err(|error| not_utf8(error.as_bytes()))?;
    text.truncate(trim_blank_end(&text).len());
    Ok(text)
}

/// [`decode`] and then [`check`], for a library function that is handed text as it was saved.
pub fn clean(text: &str) -> Result<Cow<'_, str>> {
    let text = if text.starts_with(BOM) || text.as_bytes().contains(&b'\r') {
        Cow::Owned(decode(text.into())?)
    } else {
        Cow::Borrowed(trim_blank_end(text))
    };
    check(&text)?;
    Ok(text)
}

/// Refuses what people save by mistake in place of an input, and says which it is.
pub fn check(text: &str) -> Result<()> {
    const HTML: [&str; 6] = ["<!doctype html", "<html", "<head", "<body", "<meta ", "<pre"];

    let text = text.trim_start();
    let head = text[..text.floor_char_boundary(200)].to_ascii_lowercase();
    if head.is_empty() {
        bail!("the input is empty");
    } else if head.starts_with(r"{\rtf") {
        bail!("this is an RTF document, not a puzzle input; save it as plain text");
    } else if HTML.iter().any(|tag| head.starts_with(tag)) {
        bail!("this is an HTML page, not a puzzle input; save the input as plain text");
    } else if head.contains("please log in") || head.starts_with("puzzle inputs differ by user") {
        bail!("this is the site's log-in message, not a puzzle input; log in and download again");
    } else if head.contains("repeatedly request this endpoint") {
        bail!("this is the site's not-yet-unlocked message; download again once the day unlocks");
    }
    Ok(())
}

const BOM: &str = "\u{FEFF}";

fn check_size(bytes: u64) -> Result<()> {
    ensure!(bytes <= MAX_BYTES, "the input is over the limit of {} MiB", MAX_BYTES >> 20);
    Ok(())
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String> {
    let (pairs, odd) = bytes.as_chunks();
    ensure!(odd.is_empty(), "this UTF-16 text is cut off in the middle of a character");
    char::decode_utf16(pairs.iter().copied().map(unit))
        .collect::<Result<_, _>>()
        .context("this UTF-16 text is damaged")
}

/// Works in place, so that a large input is never held twice.
fn unify_line_ends(bytes: &mut Vec<u8>) {
    if !bytes.contains(&b'\r') {
        return;
    }
    let mut after_cr = false;
    bytes.retain_mut(|byte| {
        let ends_crlf = after_cr && *byte == b'\n';
        after_cr = *byte == b'\r';
        if after_cr {
            *byte = b'\n';
        }
        !ends_crlf
    });
}

fn trim_blank_end(text: &str) -> &str {
    match text.trim_end().len() {
        0 => "",
        end => &text[..text[end..].find('\n').map_or(text.len(), |spaces| end + spaces)],
    }
}

fn not_utf8(bytes: &[u8]) -> ParseError {
    let valid = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    let message = "expected UTF-8 text, found a byte of another encoding";
    ParseError::new(valid, &valid[valid.len()..], message)
}
