//! One module a command.

mod bench;
mod fetch;
mod new;
mod record;
mod submit;
mod verify;

use anyhow::Result;

use crate::workspace::Workspace;

/// Look after the workspace's days
#[derive(clap::Parser)]
#[command(bin_name = "cargo xtask")]
pub enum Command {
    /// Run every day and check its stored answers
    Verify(verify::Args),
    /// Add a day's crate and inputs folder
    New(new::Args),
    /// Store today's answers, for `verify` to guard
    Record(record::Args),
    /// Time parsing and each part in a release build
    Bench(bench::Args),
    /// Download your input, and the answers that you have already given
    Fetch(fetch::Args),
    /// Send a part's answer for your own input to the site
    Submit(submit::Args),
}

impl Command {
    pub fn run(self) -> Result<()> {
        let workspace = &Workspace::find()?;
        match self {
            Self::Verify(args) => verify::run(workspace, &args),
            Self::New(args) => new::run(workspace, &args),
            Self::Record(args) => record::run(workspace, &args),
            Self::Bench(args) => bench::run(workspace, &args),
            Self::Fetch(args) => fetch::run(workspace, &args),
            Self::Submit(args) => submit::run(workspace, &args),
        }
    }
}
