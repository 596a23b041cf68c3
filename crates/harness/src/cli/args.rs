//! The arguments that all days share, combined with a day's own.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::error::ErrorKind;
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};

use super::program::Program;
use crate::{Part, report};

#[derive(Args)]
#[group(skip)]
pub struct Shared {
    /// A path, `-` for standard input, or a name in the day's inputs folder such as `example`
    /// [default: the first of input.txt, sample.txt and example.txt that is not empty]
    pub input: Option<PathBuf>,

    /// Solve only this part, and print only its answer
    #[arg(long, value_name = "1|2", hide_possible_values = true)]
    pub part: Option<Part>,

    /// Print one JSON object
    #[arg(long)]
    pub json: bool,

    /// Report how long parsing and each part take
    #[arg(long)]
    pub time: bool,

    /// Draw the puzzle in the terminal
    #[arg(long, conflicts_with = "json")]
    show: bool,

    /// Draw the puzzle in a PNG file
    #[arg(long, value_name = "FILE")]
    pub png: Option<PathBuf>,

    /// Animate the picture. Without --png, this implies --show
    #[arg(long)]
    pub animate: bool,

    #[arg(long = report::FILE_OPTION, hide = true)]
    pub xtask_report: Option<PathBuf>,

    #[arg(long = report::BENCH_FLAG, hide = true, requires = "xtask_report")]
    pub xtask_bench: bool,
}

impl Shared {
    pub fn parts(&self) -> &[Part] {
        if self.part.is_some() { self.part.as_slice() } else { &Part::BOTH }
    }

    pub fn show(&self) -> bool {
        self.show || self.animate && self.png.is_none()
    }
}

/// Returns the shared arguments, and the matches from which the day reads its own. On a usage
/// error, this exits the process.
pub fn parse(program: &Program) -> Result<(Shared, ArgMatches)> {
    let shared = Shared::augment_args(Command::new("day"));
    let own = (program.add_options)(Command::new("day"));
    ensure_no_clashes(&shared, &own)?;
    let mut command = (program.add_options)(shared).about(program.name()).long_about(None);
    // Lets an option be given twice. The last one wins.
    command = command.args_override_self(true);
    let matches = command.get_matches_mut();
    let args = Shared::from_arg_matches(&matches)?;
    if args.json && args.show() {
        let message = "'--animate' draws on standard output, so with '--json' it needs '--png'";
        command.error(ErrorKind::ArgumentConflict, message).exit();
    }
    Ok((args, matches))
}

/// With two options of one name, clap panics in a debug build and picks either in a release build.
fn ensure_no_clashes(shared: &Command, own: &Command) -> Result<()> {
    let help = Arg::new("help").short('h').long("help");
    let taken: Vec<_> = shared.get_arguments().chain([&help]).flat_map(names).collect();
    for name in own.get_arguments().flat_map(names) {
        if taken.contains(&name) {
            bail!("this day's option `{name}` clashes with one that all days share; rename it");
        }
    }
    Ok(())
}

fn names(arg: &Arg) -> Vec<String> {
    let longs = arg.get_long().into_iter().chain(arg.get_all_aliases().unwrap_or_default());
    (longs.map(|long| format!("--{long}")))
        .chain(arg.get_short().map(|short| format!("-{short}")))
        .chain([arg.get_id().to_string()])
        .collect()
}
