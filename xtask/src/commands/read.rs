use std::io;

use anyhow::{Result, ensure};
use common::support::output;
use common::{Day, Part};

use super::options::{OptionalDay, Timeout};
use crate::calendar;
use crate::download::Download;
use crate::page::{self, Page};
use crate::site::Site;
use crate::store::answers::Answers;
use crate::store::case::Case;
use crate::store::puzzle;
use crate::workspace::Workspace;

/// Longer lines are hard to read. A pipe gets this width too.
const MAX_COLUMNS: usize = 100;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    day: OptionalDay,
    #[command(flatten)]
    timeout: Timeout,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<()> {
    let day = args.day.choose(workspace)?;
    let page = saved_or_fetched(workspace, day, args.timeout)?;
    show(&page, 0)?;
    let answers = Answers::read(workspace, &Case::own(workspace, day));
    if page.articles.len() < calendar::parts(day).len()
        && answers.is_ok_and(|own| own.get(Part::One).is_some())
    {
        output::note(format_args!("note: part 2 is not saved; `cargo xtask fetch {day}` gets it"));
    }
    Ok(())
}

pub fn saved_or_fetched(workspace: &Workspace, day: Day, timeout: Timeout) -> Result<Page> {
    if let Some(page) = puzzle::read(workspace, day)? {
        return Ok(page);
    }
    calendar::check_open(day)?;
    let site = &Site::new(workspace, timeout.for_request())?;
    Download { workspace, site, day, lock: &workspace.lock()? }.text()
}

/// Shows the parts after the first `skipped`.
pub fn show(page: &Page, skipped: usize) -> Result<()> {
    ensure!(page.articles.len() > skipped, "the site's page does not have that text");
    let window = console::Term::stdout().size_checked().map(|(_, columns)| usize::from(columns));
    let columns = window.unwrap_or(MAX_COLUMNS).min(MAX_COLUMNS);
    output::print(page::to_terminal(
        &page.articles[skipped..],
        columns,
        output::is_colourful(&io::stdout()),
    ))
}
