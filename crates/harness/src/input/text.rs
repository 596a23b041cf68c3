//! Decodes a file into clean text, whatever its encoding and line endings.
//!
//! Clean text is UTF-8 with no byte-order mark, has `\n` between its lines, and ends with its
//! last line that is not blank. All other spaces are kept, since some puzzles need them.

use std::borrow::Cow;
use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::refusal;
use crate::Position;

/// The size of the largest input, in bytes.
pub const MAX_BYTES: u64 = 256 << 20;

/// The error for a file that a git extension has not turned back into its real contents.
#[derive(Debug)]
pub enum Placeholder {
    /// It is still encrypted.
    GitCrypt,
    /// It is only a pointer.
    GitLfs,
}

impl fmt::Display for Placeholder {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::GitCrypt => "this file is locked by git-crypt; run `git-crypt unlock`",
            Self::GitLfs => "this file is a Git LFS pointer; run `git lfs pull`",
        })
    }
}

/// Reads and [decodes](decode) a file. The error does not name the file; the caller should.
pub fn read_file(path: &Path) -> Result<String> {
    ensure!(!path.is_dir(), "this is a folder, not a file");
    ensure!(path.exists() || !path.is_symlink(), "this is a broken symlink");
    let file = File::open(path).context("cannot open the file")?;
    check_size(file.metadata()?.len())?;
    read(file)
}

/// Reads and [decodes](decode) a stream. It is an error if that is longer than [`MAX_BYTES`].
pub fn read(stream: impl Read) -> Result<String> {
    let mut bytes = Vec::new();
    stream.take(MAX_BYTES + 1).read_to_end(&mut bytes).context("cannot read")?;
    check_size(bytes.len() as u64)?;
    decode(bytes)
}

/// Decodes UTF-8, or UTF-16 with a byte-order mark, and normalises the line endings.
///
/// ```
/// let saved = b"\xEF\xBB\xBF a\r\nb \r\n\r\n";
/// assert_eq!(harness::input::decode(saved.to_vec())?, " a\nb ");
/// # anyhow::Ok(())
/// ```
pub fn decode(bytes: Vec<u8>) -> Result<String> {
    ensure!(!bytes.starts_with(b"\0GITCRYPT\0"), Placeholder::GitCrypt);
    ensure!(!bytes.starts_with(b"version https://git-lfs.github.com/spec/"), Placeholder::GitLfs);
    let (text, encoding, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(
        !text.contains('\0'),
        "this is not UTF-8 text: it has NUL bytes, like a binary file or UTF-16 without a \
         byte-order mark"
    );
    let text = normalise(&text);
    if is_damaged {
        let before = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        let found = "found damaged or cut off text, or another encoding";
        bail!("{}: expected {}, {found}", Position::after(before), encoding.name());
    }
    Ok(text.into_owned())
}

/// Normalises line endings and rejects text that is not a puzzle input, such as an HTML page. Use
/// it in a library function that may be given a file's raw contents.
pub fn clean(text: &str) -> Result<Cow<'_, str>> {
    let text = normalise(text);
    check(&text)?;
    Ok(text)
}

/// Rejects what people save by mistake instead of an input, with an error that says what it is.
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
    } else if let Some(meaning) = refusal::explain(text, &head) {
        bail!(meaning);
    }
    ensure_no_conflict_markers(text)
}

/// Rejects text that a merge left unresolved.
pub fn ensure_no_conflict_markers(text: &str) -> Result<()> {
    let mut lines = text.lines();
    // Real inputs have runs of `<`, `=` and `>`, so this needs all three lines, in git's order.
    // Looking for one character first is much faster than splitting a large input into lines.
    let has_markers = text.contains('=')
        && lines.any(|line| line.starts_with("<<<<<<< "))
        && lines.any(|line| line == "=======")
        && lines.any(|line| line.starts_with(">>>>>>> "));
    ensure!(
        !has_markers,
        "this file has git's conflict markers; keep one version, and delete the markers"
    );
    Ok(())
}

fn check_size(bytes: u64) -> Result<()> {
    ensure!(bytes <= MAX_BYTES, "the input is over the limit of {} MiB", MAX_BYTES >> 20);
    Ok(())
}

fn normalise(text: &str) -> Cow<'_, str> {
    // A file can have several byte-order marks, and decoding removes only one.
    let text = text.trim_start_matches('\u{FEFF}');
    if !text.contains('\r') {
        return trim_blank_end(text).into();
    }
    let mut text = text.replace("\r\n", "\n").replace('\r', "\n");
    text.truncate(trim_blank_end(&text).len());
    text.into()
}

fn trim_blank_end(text: &str) -> &str {
    match text.trim_end().len() {
        0 => "",
        end => &text[..text[end..].find('\n').map_or(text.len(), |spaces| end + spaces)],
    }
}
