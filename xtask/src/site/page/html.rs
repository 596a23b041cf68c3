//! Turns HTML into a [`Page`].

use std::rc::Rc;

use html5gum::{DefaultEmitter, Token, Tokenizer};

use super::document::{Block, ElementId, Kind, Page, Span};

/// Deeper lists are shown at this depth, so that there is room for their text.
const MAX_DEPTH: usize = 6;

impl Page {
    pub fn parse(html: &str) -> Self {
        let mut emitter = DefaultEmitter::default();
        // Makes the tokenizer treat a script's source as plain text.
        emitter.naively_switch_states(true);
        let mut reader = Reader::default();
        for (id, Ok(token)) in Tokenizer::new_with_emitter(html, emitter).enumerate() {
            match token {
                Token::StartTag(tag) => {
                    let link = tag.attributes.get(&b"href"[..]).map(|link| printable(link).into());
                    reader.open(&tag.name, id, link);
                }
                Token::EndTag(tag) => reader.close(&tag.name),
                Token::String(text) => reader.add_text(printable(&text)),
                _ => {}
            }
        }
        reader.end_block();
        Self { html: html.to_owned(), ..reader.page }
    }
}

/// The page so far, and the currently open elements.
#[derive(Default)]
struct Reader {
    page: Page,
    spans: Vec<Span>,
    in_article: bool,
    in_script: bool,
    in_heading: bool,
    in_pre: bool,
    /// Whether a list item has begun, and has no block yet.
    item_is_new: bool,
    depth: usize,
    emphasis: Vec<ElementId>,
    code: Option<ElementId>,
    link: Option<Rc<str>>,
}

impl Reader {
    fn open(&mut self, name: &[u8], id: ElementId, link: Option<Rc<str>>) {
        match name {
            b"em" | b"strong" | b"b" | b"i" => self.emphasis.push(id),
            b"code" => self.code = Some(id),
            b"a" => self.link = link,
            b"br" => self.add_text("\n".to_owned()),
            _ => self.block_boundary(name, true),
        }
    }

    fn close(&mut self, name: &[u8]) {
        match name {
            b"em" | b"strong" | b"b" | b"i" => drop(self.emphasis.pop()),
            b"code" => self.code = None,
            b"a" => self.link = None,
            _ => self.block_boundary(name, false),
        }
    }

    /// Handles the start or end of an element that is not inline.
    fn block_boundary(&mut self, name: &[u8], opens: bool) {
        const BLOCKS: [&[u8]; 12] = [
            b"article", b"div", b"form", b"h1", b"h2", b"h3", b"li", b"ol", b"p", b"pre", b"tr",
            b"ul",
        ];
        if BLOCKS.contains(&name) {
            self.end_block();
        }
        match name {
            b"script" | b"style" | b"title" => self.in_script = opens,
            b"h1" | b"h2" | b"h3" => self.in_heading = opens,
            b"pre" => self.in_pre = opens,
            b"li" => self.item_is_new = opens,
            b"ul" | b"ol" => {
                self.depth = self.depth.saturating_add_signed(if opens { 1 } else { -1 })
            }
            b"td" | b"th" => self.add_text(" ".to_owned()),
            b"article" => {
                self.in_article = opens;
                self.page.articles.extend(opens.then(Vec::new));
            }
            _ => {}
        }
    }

    fn add_text(&mut self, text: String) {
        if !self.in_script {
            let emphasis = self.emphasis.first().copied();
            self.spans.push(Span { text, emphasis, code: self.code, link: self.link.clone() });
        }
    }

    fn end_block(&mut self) {
        let spans = std::mem::take(&mut self.spans);
        if spans.iter().all(|span| span.text.trim().is_empty()) {
            return;
        }
        let kind = match std::mem::take(&mut self.item_is_new) {
            _ if self.in_pre => Kind::Preformatted,
            _ if self.in_heading => Kind::Heading,
            true => Kind::ListItem,
            false => Kind::Paragraph,
        };
        let article = self.page.articles.last_mut().filter(|_| self.in_article);
        let block = Block { kind, depth: self.depth.min(MAX_DEPTH), spans };
        article.unwrap_or(&mut self.page.outside_articles).push(block);
    }
}

/// Escapes control characters and bidirectional overrides, which a terminal would act on.
fn printable(bytes: &[u8]) -> String {
    let mut text = String::new();
    for c in String::from_utf8_lossy(bytes).chars() {
        let reverses = matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
        if reverses || c.is_control() && !matches!(c, '\n' | '\t') {
            text.extend(c.escape_unicode());
        } else {
            text.push(c);
        }
    }
    text
}
