//! Prints a random map. The defaults give `inputs/2022-12/sample.txt`.

use clap::Parser;
use day2022_12::Terrain;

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
}

fn main() -> anyhow::Result<()> {
    let Options { terrain, width, height, seed } = Options::parse();
    common::output::print(day2022_12::generate(terrain, width, height, seed)?)
}
