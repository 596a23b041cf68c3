//! Reads and rewrites a TOML file that the user may edit, and keeps its comments.

use std::ops::Range;

use anyhow::{Error, Result, anyhow};
use harness::{Position, input};
use toml_edit::{Array, Document, DocumentMut, RawString, Value};

pub struct TomlFile(pub Document<String>);

impl TomlFile {
    pub fn parse(text: &str) -> Result<Self> {
        input::ensure_no_conflict_markers(text)?;
        let text = if text.is_empty() { String::new() } else { format!("{text}\n") };
        let document = Document::parse(text.clone());
        document.map(Self).map_err(|error| error_at(&text, error.span(), error.message()))
    }

    pub fn error(&self, span: Option<Range<usize>>, expected: &str) -> Error {
        error_at(self.0.raw(), span, &format!("expected {expected}"))
    }

    pub fn edit(self) -> DocumentMut {
        let mut document = self.0.into_mut();
        // The comments of a file without keys would otherwise end up below the first one.
        if document.is_empty() {
            let heading = document.trailing().clone();
            document.set_trailing("");
            document.decor_mut().set_prefix(heading);
        }
        document
    }
}

/// Sets a top-level key, and keeps the comments around and inside its old value.
pub fn set(document: &mut DocumentMut, key: &str, mut value: Value) {
    let item = &mut document[key];
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
        if let (Some(old), Some(new)) = (old.as_array(), value.as_array_mut()) {
            copy_layout(old, new);
        }
    }
    *item = value.into();
}

/// Adds `comment` to whatever already follows the key's value on its line.
pub fn add_comment(document: &mut DocumentMut, key: &str, comment: &str) {
    if let Some(value) = document.get_mut(key).and_then(|item| item.as_value_mut()) {
        let old = text_of(value.decor().suffix()).trim_end().to_owned();
        value.decor_mut().set_suffix(format!("{old} # {comment}"));
    }
}

/// Gives each element of `new` the spacing and comments of the old one in its place. The comments
/// of any further old elements move to the end.
fn copy_layout(old: &Array, new: &mut Array) {
    let mut trailing = String::new();
    for (index, old_value) in old.iter().enumerate() {
        let decor = old_value.decor();
        match new.get_mut(index) {
            Some(value) => *value.decor_mut() = decor.clone(),
            None => {
                let around = [decor.prefix(), decor.suffix()].map(text_of);
                trailing.extend(around.into_iter().filter(|text| text.contains('#')));
            }
        }
    }
    new.set_trailing(trailing + text_of(Some(old.trailing())));
    new.set_trailing_comma(old.trailing_comma());
}

fn text_of(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}

fn error_at(text: &str, span: Option<Range<usize>>, message: &str) -> Error {
    let before = span.and_then(|span| text.get(..span.start)).unwrap_or_default();
    anyhow!("{}: {message}", Position::after(before))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_value_keeps_every_comment() {
        let before =
            "# above\nargs = [ # first\n  'a', # second\n  'b' # third\n  , 'c', # last\n] # after";
        for length in 0..5 {
            let words = &["v", "w", "x", "y"][..length];
            let mut document = TomlFile::parse(before).unwrap().edit();
            set(&mut document, "args", words.iter().copied().collect());
            add_comment(&mut document, "args", "added");

            let after = document.to_string();
            let comments: Vec<_> = after.lines().filter_map(|line| line.split_once("# ")).collect();
            let comments: Vec<_> = comments.into_iter().map(|(_, comment)| comment).collect();
            assert_eq!(comments, ["above", "first", "second", "third", "last", "after # added"]);
            let read = TomlFile::parse(&after).unwrap().edit();
            let read = read["args"].as_array().unwrap().iter().map(|word| word.as_str().unwrap());
            assert_eq!(read.collect::<Vec<_>>(), words);
        }
    }
}
