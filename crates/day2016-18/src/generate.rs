use anyhow::{Result, ensure};

use crate::row::{MAX_WIDTH, Row, Tile};

/// A random first row like a real input's, which is 100 wide. A seed always gives the same row.
pub fn generate(width: usize, seed: u64) -> Result<Row> {
    ensure!((1..=MAX_WIDTH).contains(&width), "the width must be from 1 to 1,000,000");
    let mut rng = fastrand::Rng::with_seed(seed);
    let tiles = (0..width).map(|_| if rng.bool() { Tile::Trap } else { Tile::Safe });
    Ok(Row { tiles: tiles.collect() })
}
