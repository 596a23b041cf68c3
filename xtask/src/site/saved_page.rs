//! A day's saved text: `puzzle.md` for people, and the page itself for `read` and `example`.

use anyhow::{Context, Result};
use harness::{Day, input};
use itertools::Itertools;

use super::page::{self, Page};
use crate::workspace::{self, Lock, ShownPath, Workspace};

pub const PAGE: &str = "puzzle.html";
pub const MARKDOWN: &str = "puzzle.md";

/// `None` unless both files are there.
pub fn read(workspace: &Workspace, day: Day) -> Result<Option<Page>> {
    let [path, markdown] = [PAGE, MARKDOWN].map(|name| workspace.inputs(day).join(name));
    if !path.exists() || !markdown.exists() {
        return Ok(None);
    }
    let html = input::read_file(&path).with_context(|| path.to_string())?;
    Ok(Some(Page::parse(&html)).filter(|page| !page.articles.is_empty()))
}

/// Adds the parts that the Markdown lacks at its end, and returns whether there were any. The first
/// `known` parts were seen before.
pub fn add_markdown(path: &ShownPath, page: &Page, known: usize, _: &Lock) -> Result<bool> {
    let old = workspace::read_or_empty(path)?;
    let missing = missing_parts(&old, page, known);
    if missing.is_empty() {
        return Ok(false);
    }
    let mut sections = [old].into_iter().chain(missing).filter(|text| !text.is_empty());
    workspace::write(path, sections.join("\n\n") + "\n")?;
    Ok(true)
}

/// Whether `puzzle.md` has every part of `page`. A part can be missing if the file was unreadable
/// when that part was downloaded.
pub fn has_all_markdown(workspace: &Workspace, day: Day, page: &Page) -> bool {
    let text = workspace::read_or_empty(&workspace.inputs(day).join(MARKDOWN));
    text.is_ok_and(|text| missing_parts(&text, page, page.articles.len()).is_empty())
}

fn missing_parts(markdown: &str, page: &Page, known: usize) -> Vec<String> {
    let mut missing = Vec::new();
    for (index, article) in page.articles.iter().enumerate() {
        let part = page::to_markdown(article);
        // The user may have edited the part, so look for its first two blocks and its last. One is
        // enough if the part was saved before. A restored backup has no saved page to tell that, so
        // there it takes the heading and one more.
        let is_there = |block| markdown.contains(&page::to_markdown(block));
        let has_heading = article.chunks(1).take(1).any(is_there);
        let has_text =
            article.chunks(1).nth(1).into_iter().chain(article.rchunks(1).take(1)).any(is_there);
        let is_edited =
            if index < known { has_heading || has_text } else { has_heading && has_text };
        if !is_edited && !markdown.contains(&part) {
            missing.push(part);
        }
    }
    missing
}
