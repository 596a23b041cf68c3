//! One module a command.

mod bench;
mod example;
mod fetch;
mod new;
mod options;
mod read;
mod record;
mod run;
mod start;
mod submit;
mod verify;

use anyhow::Result;

use crate::workspace::Workspace;

/// Look after the workspace's days
#[derive(clap::Parser)]
#[command(bin_name = "cargo xtask")]
pub enum Command {
    /// Add a day, build it, fetch it and show the puzzle
    Start(start::Args),
    /// Run a day on its examples, and then on your own input
    Run(run::Args),
    /// Send a part's answer for your own input to the site
    Submit(submit::Args),
    /// Run every day and check its stored answers
    Verify(verify::Args),
    /// Show a puzzle's text
    Read(read::Args),
    /// List the blocks of a puzzle's page, or save one as an example
    Example(example::Args),
    /// Add a day's crate and inputs folder
    New(new::Args),
    /// Download your input, the puzzle, and the answers that you have already given
    Fetch(fetch::Args),
    /// Store the answers that the days give now, for `verify` to guard
    Record(record::Args),
    /// Time parsing and each part in a release build
    Bench(bench::Args),
}

impl Command {
    pub fn execute(self) -> Result<()> {
        let workspace = &Workspace::find()?;
        match self {
            Self::Start(args) => start::execute(workspace, &args),
            Self::Run(args) => run::execute(workspace, &args),
            Self::Submit(args) => submit::execute(workspace, &args),
            Self::Verify(args) => verify::execute(workspace, &args),
            Self::Read(args) => read::execute(workspace, &args),
            Self::Example(args) => example::execute(workspace, &args),
            Self::New(args) => new::execute(workspace, &args),
            Self::Fetch(args) => fetch::execute(workspace, &args),
            Self::Record(args) => record::execute(workspace, &args),
            Self::Bench(args) => bench::execute(workspace, &args),
        }
    }
}
