//! One module for each command.

mod backup;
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

/// Add, run, check, time, submit and back up Advent of Code days
#[derive(clap::Parser)]
#[command(bin_name = "cargo xtask")]
pub enum Command {
    /// Add a day, build it, fetch it and show the puzzle
    ///
    /// In the first hour after an unlock, --wait picks the day that just unlocked, unless its input
    /// and its page are already saved.
    Start(start::Args),
    /// Run a day on its examples, and then on your own input
    ///
    /// A path in ARGS is relative to the workspace root. `-- --help` shows the day's own options.
    Run(run::Args),
    /// Send a part's answer for your own input to the site
    ///
    /// The default part is the first without a stored answer.
    ///
    /// With --answer, the part still runs for up to two seconds. If it draws a picture that xtask
    /// cannot read, that picture is stored, so that `verify` passes. On another machine, `fetch`
    /// restores only the letters; run `record --force` there to store the picture again.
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
    /// An existing input.txt is replaced only if it is empty or holds the site's error message.
    /// When fetching a year, a failed day does not stop the others, but a rejected token or two
    /// HTTP 500 errors in a row do.
    Fetch(fetch::Args),
    /// Store the answers that the days return now, for `verify` to check
    ///
    /// It also accepts several days, or a year.
    Record(record::Args),
    /// Time parsing and each part in a release build
    ///
    /// Each time is the median of 3 to 15 processes, each of which repeats the work for 0.1 s. A
    /// change is reported if it is over 10% and larger than the noise of both runs combined. If a
    /// first call is much slower than the repeats, as when it fills a `static`, its time is shown.
    Bench(bench::Args),
    /// Keep your inputs, answers and notes in step with a private git repository
    ///
    /// It sends what changed here, and writes what is missing here or changed on another machine.
    /// It never deletes a file.
    Backup(backup::Args),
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
            Self::Backup(args) => backup::execute(workspace, &args),
        }
    }
}
