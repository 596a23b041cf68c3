//! A TOML file that people may edit: read however it was saved, and rewritten with its comments.

use std::ops::Range;

use anyhow::{Error, Result};
use common::parse::ParseError;
use toml_edit::{Document, DocumentMut};

pub struct TomlFile(pub Document<String>);

impl TomlFile {
    pub fn parse(text: &str) -> Result<Self> {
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

fn error_at(text: &str, span: Option<Range<usize>>, message: &str) -> Error {
    let at = span.and_then(|span| text.get(span.start..)).unwrap_or(text);
    ParseError::new(text, at, message).into()
}
