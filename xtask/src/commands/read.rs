use anyhow::Result;
use common::Part;
use common::support::output;

use super::options::{OptionalDay, Timeout};
use crate::calendar;
use crate::inputs::answers::Answers;
use crate::inputs::case::Case;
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
    let answers = Answers::read(&Case::own(workspace, day));
    if page.articles.len() < calendar::parts(day).len()
        && answers.is_ok_and(|own| own.get(Part::One).is_some())
    {
        output::note(format_args!("note: part 2 is not saved; `cargo xtask fetch {day}` gets it"));
    }
    Ok(())
}
