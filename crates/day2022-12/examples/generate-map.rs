//! Prints a random map. The defaults give `inputs/2022-12/sample.txt`.

use std::io::{self, Write};

use clap::Parser;
use day2022_12::{Terrain, generate, generate_narrowing};

/// Print a random input for 2022-12
#[derive(Parser)]
struct Options {
    /// The kind of map
    #[arg(long, default_value = "hill")]
    terrain: Terrain,
    /// The number of columns
    #[arg(long, default_value_t = 162)]
    width: usize,
    /// The number of rows
    #[arg(long, default_value_t = 41)]
    height: usize,
    /// The same seed gives the same map
    #[arg(long, default_value_t = 17)]
    seed: u64,
    /// Make a serpentine whose first N rows are open ground
    #[arg(long, value_name = "N", conflicts_with = "terrain")]
    open_rows: Option<usize>,
    /// Open that many rows again after every N
    #[arg(long, value_name = "N", requires = "open_rows")]
    period: Option<usize>,
}

fn main() -> anyhow::Result<()> {
    let Options { terrain, width, height, seed, open_rows, period } = Options::parse();
    let map = match open_rows {
        Some(rows) => generate_narrowing(width, height, rows, period.unwrap_or(height))?,
        None => generate(terrain, width, height, seed)?,
    };
    Ok(writeln!(io::stdout(), "{map}")?)
}
