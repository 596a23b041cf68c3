//! A parsed page. Its text has no control characters except newlines and tabs.

use std::rc::Rc;

use itertools::Itertools;

#[derive(Default)]
pub struct Page {
    /// The raw HTML, which is not sanitised.
    pub html: String,
    /// A puzzle has one for each open part, and a reply has one for its verdict.
    pub articles: Vec<Vec<Block>>,
    pub outside_articles: Vec<Block>,
}

pub struct Block {
    pub kind: Kind,
    /// Its nesting depth in lists.
    pub depth: usize,
    pub spans: Vec<Span>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Heading,
    Paragraph,
    ListItem,
    Preformatted,
}

/// Distinguishes adjacent elements of the same kind.
pub type ElementId = usize;

/// A run of text with the same formatting.
pub struct Span {
    pub text: String,
    pub emphasis: Option<ElementId>,
    pub code: Option<ElementId>,
    pub link: Option<Rc<str>>,
}

impl Page {
    /// All of the first article, or else of the page, on one line.
    pub fn main_text(&self) -> String {
        self.articles.first().unwrap_or(&self.outside_articles).iter().map(Block::text).join(" ")
    }
}

impl Block {
    /// The text. It is joined into one line unless it is preformatted.
    pub fn text(&self) -> String {
        match self.kind {
            Kind::Preformatted => text_of(&self.spans).trim_matches('\n').to_owned(),
            _ => single_spaced(&text_of(&self.spans)),
        }
    }

    /// The text of each `<code>`.
    pub fn codes(&self) -> Vec<String> {
        let runs = self.spans.chunk_by(|a, b| a.code == b.code);
        runs.filter(|run| run[0].code.is_some()).map(text_of).collect()
    }

    /// The block on one line. `show` formats each span, and `mark` is put around emphasised text.
    pub fn marked_up(&self, mark: &str, show: impl Fn(&Span) -> String) -> String {
        let runs = self.spans.chunk_by(|a, b| a.emphasis.is_some() == b.emphasis.is_some());
        let marked = runs.map(|run| {
            let text: String = run.iter().map(&show).collect();
            match text.trim() {
                words if run[0].emphasis.is_some() && !words.is_empty() => {
                    text.replacen(words, &format!("{mark}{words}{mark}"), 1)
                }
                _ => text,
            }
        });
        single_spaced(&marked.collect::<String>())
    }
}

pub fn text_of(spans: &[Span]) -> String {
    spans.iter().map(|span| span.text.as_str()).collect()
}

fn single_spaced(text: &str) -> String {
    text.split_ascii_whitespace().join(" ")
}
