//! An event's last star has no answer. The site gives it to whoever has all the others.

use anyhow::{Context, Result, bail};
use common::support::output;
use common::{Day, Part};

use crate::site::clock;
use crate::site::guesses::Guesses;
use crate::site::{Reply, Site};
use crate::terminal::indented;
use crate::workspace::Workspace;

/// What the form on the site's own page sends.
const CLAIM: &str = "0";

pub fn claim(workspace: &Workspace, site: &Site, day: Day) -> Result<()> {
    let lock = workspace.lock()?;
    clock::ensure_open(day)
        .and_then(|()| Guesses::read(workspace, day)?.check_wait(clock::now()))
        .context("nothing was sent")?;
    let year = day.year;
    output::note(format_args!("Claiming the last star of {year}, which takes no answer"));
    let missing = format!("the site did not give the last star: other stars of {year} are missing");
    match site.submit(day, Part::Two, CLAIM, &lock)? {
        Reply::Finished | Reply::Right => {
            output::print(format_args!("You have every star of {year}. Congratulations!"))
        }
        Reply::TooSoon { left } => {
            let left = left.map_or("a while".to_owned(), clock::in_words);
            bail!("too soon after your last answer, so the claim was not judged; wait {left}")
        }
        Reply::Unknown(text) => bail!("{missing}. It said: {}", indented(&text)),
        Reply::Wrong { .. } | Reply::WrongLevel => bail!("{missing}, unless you have it already"),
    }
}
