//! The heightmap, the rule for a step, and the plain parser.

mod scan;

use std::borrow::Cow;

use anyhow::{Result, bail, ensure};
use common::parse::{self, ParseError};
use common::{Grid, Point, input};
use fearless_simd::{Level as InstructionSet, dispatch};

use scan::{Layout, scan};

/// How high a square is: from 0 for `a` to 25 for `z`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Height(pub(crate) u8);

impl Height {
    /// `a`, the height of the start.
    pub const LOWEST: Self = Self(0);
    /// `z`, the height of the summit.
    pub const HIGHEST: Self = Self(25);

    /// The letter that writes this height.
    pub fn letter(self) -> char {
        char::from(b'a' + self.0)
    }

    fn of(square: u8) -> Self {
        match square {
            b'S' => Self::LOWEST,
            b'E' => Self::HIGHEST,
            letter => Self(letter - b'a'),
        }
    }
}

/// How far one step may climb.
pub(crate) const MAX_CLIMB: u8 = 1;

/// A step climbs at most one, and may drop any distance.
pub fn can_step(from: Height, to: Height) -> bool {
    to.0 <= from.0 + MAX_CLIMB
}

/// The fewest steps to the summit, or `None` where there is no route.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Steps {
    /// Part 1: from `S`.
    pub from_start: Option<u32>,
    /// Part 2: from the best square of height `a`, `S` included.
    pub from_lowest: Option<u32>,
}

/// A rectangle of squares with one start and one summit. It borrows text that needs no tidying.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heightmap<'a> {
    /// The rows as they are written, with `\n` between them.
    pub(crate) squares: Cow<'a, [u8]>,
    pub(crate) width: usize,
    /// Where `S` is in `squares`.
    pub(crate) start: usize,
    /// Where `E` is in `squares`.
    pub(crate) summit: usize,
}

impl<'a> Heightmap<'a> {
    /// Reads a map, however it was saved or indented.
    pub fn parse(text: &'a str) -> Result<Self> {
        // Within this limit, offsets and steps fit 32 bits.
        ensure!(text.len() as u64 <= input::MAX_BYTES, "the map is over the limit of 256 MiB");
        Self::parse_tidy(InstructionSet::new(), text).map_or_else(|| Self::parse_plainly(text), Ok)
    }

    pub(crate) fn parse_tidy(instruction_set: InstructionSet, text: &'a str) -> Option<Self> {
        let Layout { squares, width, start, summit } =
            dispatch!(instruction_set, simd => scan(simd, text))?;
        Some(Self { squares: squares.into(), width, start, summit })
    }

    /// Handles all that the tuned scan declines: untidy text, and every error.
    pub(crate) fn parse_plainly(text: &str) -> Result<Self> {
        let text = &*input::clean(text)?;
        let square = |c: char| matches!(c, 'a'..='z' | 'S' | 'E').then_some(c as u8);
        let expected = "a height from `a` to `z`, `S` or `E`";
        let grid = Grid::parse_rows(text, parse::trimmed_rows(text), expected, square)?;
        expect_one(text, 'S', "start")?;
        expect_one(text, 'E', "summit")?;

        let mut squares = Vec::with_capacity(text.len() + 1);
        for row in grid.rows() {
            squares.extend(row);
            squares.push(b'\n');
        }
        squares.pop();
        let find = |mark| squares.iter().take_while(|&&square| square != mark).count();
        let (start, summit) = (find(b'S'), find(b'E'));
        Ok(Self { squares: squares.into(), width: grid.width(), start, summit })
    }

    /// The square marked `S`.
    pub fn start(&self) -> Point {
        self.point(self.start)
    }

    /// The square marked `E`.
    pub fn summit(&self) -> Point {
        self.point(self.summit)
    }

    /// The height of each square.
    pub fn heights(&self) -> Grid<Height> {
        Grid::from_fn(self.width, self.rows(), |square| self.height(square))
    }

    pub(crate) fn height(&self, square: Point) -> Height {
        Height::of(self.squares[self.offset(square)])
    }

    /// The squares as letters from `a` to `z`, with zeros `before` and `after`. Zeros and line
    /// ends are too low to climb from, so a search from the summit meets them as walls.
    pub(crate) fn walled_letters(&self, before: usize, after: usize) -> Vec<u8> {
        let mut letters = Vec::with_capacity(before + self.squares.len() + after);
        letters.resize(before, 0);
        letters.extend_from_slice(&self.squares);
        letters.resize(letters.len() + after, 0);
        letters[before + self.start] = b'a';
        letters[before + self.summit] = b'z';
        letters
    }

    pub(crate) fn rows(&self) -> usize {
        self.squares.len().div_ceil(self.stride())
    }

    /// The distance in `squares` from one row to the next.
    pub(crate) fn stride(&self) -> usize {
        self.width + 1
    }

    pub(crate) fn offset(&self, square: Point) -> usize {
        square.y as usize * self.stride() + square.x as usize
    }

    pub(crate) fn point(&self, offset: usize) -> Point {
        Point::new((offset % self.stride()) as i64, (offset / self.stride()) as i64)
    }
}

fn expect_one(text: &str, mark: char, name: &str) -> Result<()> {
    let (at, found) = match text.matches(mark).take(2).collect::<Vec<_>>()[..] {
        [_] => return Ok(()),
        [_, second] => (second, "a second"),
        _ => (&text[text.len()..], "none by the end of the map"),
    };
    bail!(ParseError::new(text, at, format!("expected one {name} `{mark}`, found {found}")))
}
