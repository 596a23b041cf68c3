//! A day's saved text: `puzzle.md` for people, and the page itself for `read` and `example`.

use anyhow::{Context, Result};
use common::{Day, input};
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

/// Adds the parts after the first `known` to the Markdown, where the user may keep notes.
pub fn add_markdown(path: &ShownPath, page: &Page, known: usize, _: &Lock) -> Result<()> {
    let old = workspace::read_or_empty(path)?;
    let new = page.articles.iter().skip(known).map(|article| page::to_markdown(article));
    let missing = new.filter(|part| !old.contains(part));
    let mut sections = [old.clone()].into_iter().chain(missing).filter(|text| !text.is_empty());
    workspace::write(path, sections.join("\n\n") + "\n")
}
