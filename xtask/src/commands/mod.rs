//! One module a command.

mod bench;
mod default_day;
mod example;
mod fetch;
mod new;
mod options;
mod read;
mod record;
mod run;
mod start;
mod submit;
mod target;
mod verify;

use anyhow::Result;

use crate::workspace::Workspace;

/// Look after the workspace's days
#[derive(clap::Parser)]
#[command(bin_name = "cargo xtask")]
pub enum Command {
    /// Add a day, build it, fetch it and show the puzzle
    ///
    /// Within an hour after an unlock, --wait takes that day, unless its input is saved.
    Start(start::Args),
    /// Run a day on its examples, and then on your own input
    ///
    /// A path in ARGS starts at the workspace's root. `-- --help` shows the day's own options.
    Run(run::Args),
    /// Send a part's answer for your own input to the site
    ///
    /// The default part is the first without a stored answer.
    ///
    /// With --answer, the part gets two seconds to draw it. Its picture is then stored, so that
    /// `verify` passes. `fetch` can only restore the letters; `record --force` restores the picture.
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
    ///
    /// input.txt is replaced only if it is empty, or is the site's refusal. A year goes on past a day
    /// that fails, but not past a refused token, or HTTP 500 twice in a row.
    Fetch(fetch::Args),
    /// Store the answers that the days give now, for `verify` to guard
    ///
    /// It also takes several days, or a year.
    Record(record::Args),
    /// Time parsing and each part in a release build
    ///
    /// A time is the median of 3 to 15 processes, which each repeat the work for 0.1 s. A change
    /// counts if it is over 10%, and over the spread of the middle half of both runs together. A day
    /// that memoises in a `static` gets the time of its first call.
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
