use anyhow::Result;

use super::options::{OptionalDay, Timeout};
use crate::site::{download, page};
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    day: OptionalDay,
    #[command(flatten)]
    timeout: Timeout,
}

pub fn execute(workspace: &Workspace, args: &Args) -> Result<()> {
    let day = args.day.choose(workspace)?;
    let page = download::page(workspace, day, args.timeout.for_request())?;
    page::show(&page, 0)?;
    download::note_missing_part(day, &page);
    Ok(())
}
