//! Renders a puzzle for a terminal.

use std::io;

use anyhow::{Result, ensure};
use console::Style;
use harness::output;
use itertools::Itertools;
use textwrap::{Options, WordSplitter};

use super::document::{Block, Kind, Page, Span};

/// Longer lines are hard to read. A pipe gets this width too.
const MAX_COLUMNS: usize = 100;

/// Prints the parts after the first `skipped`.
pub fn show(page: &Page, skipped: usize) -> Result<()> {
    ensure!(page.articles.len() > skipped, "the site's page does not have that text");
    let window = console::Term::stdout().size_checked().map(|(_, columns)| usize::from(columns));
    let columns = window.unwrap_or(MAX_COLUMNS).min(MAX_COLUMNS);
    let colourful = output::is_colourful(&io::stdout());
    output::print(to_terminal(&page.articles[skipped..], columns, colourful))
}

/// Wraps the prose to `columns`, and leaves preformatted text as it is. Without colour, emphasis is
/// between asterisks and code between backticks.
fn to_terminal(articles: &[Vec<Block>], columns: usize, colourful: bool) -> String {
    let mut shown = String::new();
    let mut after_item = false;
    for block in articles.iter().flatten() {
        let is_item = block.kind == Kind::ListItem;
        shown += if after_item && is_item { "\n" } else { "\n\n" };
        shown += &match block.kind {
            Kind::Preformatted if colourful => {
                block.spans.iter().map(painted).collect::<String>().trim_matches('\n').to_owned()
            }
            Kind::Preformatted => block.text(),
            _ => wrapped(block, columns, colourful),
        };
        after_item = is_item;
    }
    shown.trim_start_matches('\n').to_owned()
}

fn wrapped(block: &Block, columns: usize, colourful: bool) -> String {
    let line = match (colourful, block.kind) {
        (true, Kind::Heading) => paint_words(&block.text(), &Style::new().green().bold()),
        (true, _) => block.marked_up("", painted),
        (false, _) => block.marked_up("*", |span| {
            if span.code.is_some() { format!("`{}`", span.text) } else { span.text.clone() }
        }),
    };
    let indent = "  ".repeat(block.depth);
    let first = match block.kind {
        Kind::ListItem => "  ".repeat(block.depth.saturating_sub(1)) + "- ",
        _ => indent.clone(),
    };
    // A hyphen may be a minus sign.
    let options = Options::new(columns).word_splitter(WordSplitter::NoHyphenation);
    textwrap::fill(&line, options.initial_indent(&first).subsequent_indent(&indent))
}

fn painted(span: &Span) -> String {
    let style = if span.code.is_some() { Style::new().cyan() } else { Style::new() };
    paint_words(
        &span.text,
        &if span.emphasis.is_some() { style.bold().underlined() } else { style },
    )
}

/// Styles each word separately, so that no style spans a wrapped line.
fn paint_words(text: &str, style: &Style) -> String {
    let paint = |word: &str| style.apply_to(word).force_styling(!word.is_empty()).to_string();
    text.split('\n').map(|line| line.split(' ').map(paint).join(" ")).join("\n")
}
