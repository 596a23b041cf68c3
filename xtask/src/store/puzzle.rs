//! A day's saved text: `puzzle.md` for people, and the page itself for `read` and `example`.

use anyhow::{Context, Result};
use common::support::atomic;
use common::{Day, input};

use crate::page::{self, Page};
use crate::workspace::{self, Lock, Workspace};

const PAGE: &str = "puzzle.html";
pub const MARKDOWN: &str = "puzzle.md";

/// `None` unless both files are there.
pub fn read(workspace: &Workspace, day: Day) -> Result<Option<Page>> {
    let [path, markdown] = [PAGE, MARKDOWN].map(|name| workspace.inputs(day).join(name));
    if !path.exists() || !markdown.exists() {
        return Ok(None);
    }
    let html = input::read_file(&path).with_context(|| workspace.shown(&path))?;
    Ok(Some(Page::parse(&html)).filter(|page| !page.articles.is_empty()))
}

pub fn write(workspace: &Workspace, day: Day, page: &Page, _: &Lock) -> Result<()> {
    let folder = workspace.inputs(day);
    workspace::create_folder(&folder)?;
    atomic::write(&folder.join(MARKDOWN), page::to_markdown(page).as_bytes())?;
    atomic::write(&folder.join(PAGE), page.html.as_bytes())
}
