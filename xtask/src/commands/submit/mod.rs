mod last_star;
mod settle;
mod submission;

use std::fs;

use anyhow::{Context, Result};
use common::Part;
use common::support::{atomic, output};

pub use self::submission::Args;
use self::submission::Submission;
use crate::calendar;
use crate::site::Site;
use crate::site::download::Download;
use crate::site::page;
use crate::terminal::indented;
use crate::workspace::Workspace;

pub fn run(workspace: &Workspace, args: &Args) -> Result<()> {
    let site = &Site::new(workspace, args.timeout.for_request())?;
    let is_last_day = !calendar::parts(args.day).contains(&Part::Two);
    if is_last_day && args.part == Part::Two {
        return last_star::claim(workspace, site, args.day);
    }
    let submission = Submission::prepare(workspace, args).context("nothing was sent")?;

    // Held from the checks to the stored reply, so that two commands cannot both send.
    let lock = workspace.lock()?;
    let guesses = submission.check(args.force).context("nothing was sent")?;
    let mark = workspace.inputs(args.day).join("awaiting-reply");
    if let Ok(earlier) = fs::read_to_string(&*mark) {
        output::note(format_args!(
            "note: an earlier submit was cut short; the site may have judged {}",
            indented(&earlier)
        ));
    }
    // Outlives a kill, and shows before the request that the reply can be stored.
    let sending = format!("{} for part {}", submission.answer, args.part);
    atomic::write(&mark, sending.as_bytes()).context("nothing was sent")?;
    output::note(format_args!("Sending {} of {}", indented(&sending), args.day));
    let reply = site.submit(args.day, args.part, &submission.answer, &lock);
    let settled = reply.and_then(|reply| submission.settle(reply, guesses, &lock));
    let _ = fs::remove_file(&*mark);
    settled?;

    if is_last_day {
        output::note(format_args!("`cargo xtask submit {} 2` claims the last star", args.day));
    } else if args.part == Part::One {
        let page = Download { workspace, site, day: args.day, lock: &lock }.text();
        // The star is won, whatever happens here.
        if let Err(error) =
            page.and_then(|page| output::print("").and_then(|()| page::show(&page, 1)))
        {
            output::note(format_args!(
                "note: `cargo xtask fetch {}` gets part 2, which failed just now: {error:#}",
                args.day
            ));
        }
    }
    Ok(())
}
