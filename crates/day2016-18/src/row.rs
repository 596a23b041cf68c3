//! Tiles and rows, and how they are read and written.

use std::fmt;
use std::ops::BitXor;
use std::str::FromStr;

use anyhow::{Error, Result, bail, ensure};
use common::parse::{self, ParseError};

/// The most tiles in a row.
pub const MAX_WIDTH: usize = 1_000_000;

/// The most tiles in a room.
pub const MAX_TILES: u64 = 10_u64.pow(15);

/// One square of the floor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tile {
    /// Written `.`.
    #[default]
    Safe,
    /// Written `^`.
    Trap,
}

impl Tile {
    pub(crate) fn glyph(self) -> char {
        match self {
            Self::Safe => '.',
            Self::Trap => '^',
        }
    }
}

/// A trap when exactly one of the two is. The puzzle's rule comes to `left ^ right`.
impl BitXor for Tile {
    type Output = Self;

    #[inline]
    fn bitxor(self, other: Self) -> Self {
        if self == other { Self::Safe } else { Self::Trap }
    }
}

/// From 1 to [`MAX_WIDTH`] tiles. It parses from, and prints as, a line of `.` and `^`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub(crate) tiles: Vec<Tile>,
}

impl Row {
    /// The tiles, from the left.
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    pub(crate) fn width(&self) -> usize {
        self.tiles.len()
    }

    pub(crate) fn count(&self, kind: Tile) -> u64 {
        self.tiles.iter().filter(|&&tile| tile == kind).count() as u64
    }

    /// The number of tiles in `rows` rows like this one, if that is within the limit.
    pub(crate) fn area(&self, rows: u64) -> Result<u64> {
        let width = self.width() as u64;
        let area = width.saturating_mul(rows);
        ensure!(
            area <= MAX_TILES,
            "{rows} rows of width {width} are over the limit of 10^15 tiles"
        );
        Ok(area)
    }
}

impl FromStr for Row {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = &*common::input::clean(text)?;
        let mut lines = parse::trimmed_rows(text);
        let line = lines.next().unwrap_or(text);
        let is_tile = |byte: &u8| matches!(byte, b'.' | b'^');
        let width = line.bytes().take_while(is_tile).count();
        if width < line.len() {
            bail!(ParseError::expected(text, &line[width..], "a tile, `.` or `^`"));
        }
        if let Some(second) = lines.find(|line| !line.is_empty()) {
            bail!(ParseError::new(text, second, "expected only one row of tiles, found a second"));
        }
        ensure!(width <= MAX_WIDTH, "a row of {width} tiles is over the limit of 1,000,000");
        let tile = |byte| if byte == b'^' { Tile::Trap } else { Tile::Safe };
        Ok(Self { tiles: line.bytes().map(tile).collect() })
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.tiles.iter().try_for_each(|tile| tile.glyph().fmt(f))
    }
}
