//! Prints a random first row. The defaults give `inputs/2016-18/sample.txt`.

use std::io::{self, Write};

use clap::Parser;

/// Print a random input for 2016-18
#[derive(Parser)]
struct Options {
    /// The number of tiles
    #[arg(long, default_value_t = 100)]
    width: usize,
    /// The same seed gives the same row
    #[arg(long, default_value_t = 2016)]
    seed: u64,
}

fn main() -> anyhow::Result<()> {
    let Options { width, seed } = Options::parse();
    Ok(writeln!(io::stdout(), "{}", day2016_18::generate(width, seed)?)?)
}
