//! A puzzle as Markdown.

use itertools::Itertools;

use super::document::{Block, Kind, Span};

pub fn to_markdown(article: &[Block]) -> String {
    article.iter().map(block).join("\n\n")
}

fn block(block: &Block) -> String {
    let indent = |depth| "  ".repeat(depth);
    let line = || without_list_marker(block.marked_up("**", span));
    match block.kind {
        Kind::Heading => format!("## {}", block.marked_up("", span).trim_matches(['-', ' '])),
        Kind::Paragraph => indent(block.depth) + &line(),
        Kind::ListItem => format!("{}- {}", indent(block.depth.saturating_sub(1)), line()),
        Kind::Preformatted => {
            let text = block.text();
            let fence = backticks_around(&text, 3);
            format!("{fence}\n{text}\n{fence}")
        }
    }
}

fn span(span: &Span) -> String {
    let text = if span.code.is_some() {
        let fence = backticks_around(&span.text, 1);
        let gap = if fence.len() > 1 { " " } else { "" };
        format!("{fence}{gap}{}{gap}{fence}", span.text)
    } else {
        let escaped = |c| r"\`*_[]<>&#|~".contains(c).then_some('\\').into_iter().chain([c]);
        span.text.chars().flat_map(escaped).collect()
    };
    match span.link.as_deref().filter(|link| !link.contains(['<', '>', '\\', '\n'])) {
        Some(path) if path.starts_with('/') => {
            format!("[{text}](<https://adventofcode.com{path}>)")
        }
        Some(url) if url.starts_with("http") => format!("[{text}](<{url}>)"),
        _ => text,
    }
}

/// A run of backticks that is longer than any in `text`, and at least `least` long.
fn backticks_around(text: &str, least: usize) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or_default();
    "`".repeat(least.max(longest + 1))
}

/// A line that starts like `- ` or `1. ` would become a list.
fn without_list_marker(mut line: String) -> String {
    let digits = line.bytes().take_while(u8::is_ascii_digit).count();
    if line[digits..].starts_with(if digits == 0 { ['-', '+'] } else { ['.', ')'] }) {
        line.insert(digits, '\\');
    }
    line
}
