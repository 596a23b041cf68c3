//! Continues the search over a large map while the frontier is wide, with windows in fixed
//! positions.
//!
//! The map is cut into rectangles called **tiles**, and a row of tiles is a **band**. A tile's
//! window is the tile plus a margin on all four sides, so a batch that starts in the tile cannot
//! leave the window. Tiles do not overlap, but each window overlaps the eight neighbouring tiles:
//!
//! ```text
//!                  │              │
//!             ┌╌╌╌╌┼╌╌╌╌╌╌╌╌╌╌╌╌╌╌┼╌╌╌╌┐            columns   rows    with AVX-512
//! band above  ╎    │    margin    │    ╎    margin     8        8       16   16
//!          ───┼────┼──────────────┼────┼─── tile      16       48       32   32
//!             ╎    │              │    ╎    window    32       64       64   64
//! this band   ╎    │     tile     │    ╎
//!             ╎    │              │    ╎
//!          ───┼────┼──────────────┼────┼───
//! band below  ╎    │    margin    │    ╎ ◄─ the window
//!             └╌╌╌╌┼╌╌╌╌╌╌╌╌╌╌╌╌╌╌┼╌╌╌╌┘
//!                  │              │
//! ```
//!
//! A **round** runs one batch for every tile that contains part of the frontier. `windows.rs`
//! explains why that gives the right distances.
//!
//! The reached squares of a band are stored once, including its top and bottom margins, so adjacent
//! windows in a band share their lanes. The bands above and below have their own copies of the rows
//! that overlap, so a window's result is written to those bands too.
//!
//! Horizontal positions come in three units: squares, lanes and tiles. A `Point`, an `x` or a `y`
//! counts squares, and a `Tile` counts tiles. All start from the window of a spare tile, which lies
//! outside the map. Without AVX-512, they line up like this:
//!
//! ```text
//! squares, x     0       8       16      24      32      40      48      56
//! lanes, x / 4   0       2       4       6       8       10      12      14
//! tiles                  │    0, spare   │       1       │       2       │
//! window 0       ├───────────────────────────────┤
//! window 1                       ├───────────────────────────────┤
//! the map                                ├──────────────────────────────────►
//! ```
//!
//! So a window starts at `x = in_band * TILE_COLUMNS` and `y = band * TILE_ROWS`, and its tile
//! starts one margin further in. The map is moved one square to the right if that makes the summit
//! black.

use std::mem;
use std::ops::ControlFlow::{self, Break, Continue};

use common::Point;
use fearless_simd::Simd;

use super::batch::{self, Batch};
use super::level::AllowedSteps;
use super::masks::{self, Area, Masks};
use super::progress::Progress;
use super::squares::{self, LaneSet, PLANES, ROWS, Vector, Window, colour};
use crate::heightmap::{Heightmap, Steps};

/// Whether the map is small enough for tiles. They need several more bytes per square than the
/// queue, so a larger map uses only the queue.
pub fn fit(map: &Heightmap) -> bool {
    (map.width + ROWS) * (map.rows() + ROWS) <= 1 << 25
}

/// When the windows average fewer squares of the frontier than this, the queue is quicker.
const FEWEST_IN_WINDOW: usize = 6;

/// How often the frontier's size is checked. Counting it in every round would slow down a wide
/// search.
const ROUNDS_BETWEEN_COUNTS: u32 = 8;

/// The position of a tile. The map is surrounded by spare tiles, so that every real tile has eight
/// neighbours.
#[derive(Clone, Copy)]
struct Tile {
    /// The number of tiles to its left.
    in_band: usize,
    /// The number of bands above it.
    band: usize,
}

/// The tiles of one map, and the squares that they have reached so far.
pub struct Tiles<const WINDOW_LANES: usize> {
    /// A copy of the map, with enough wall before and after it for any window to be loaded.
    letters: Vec<u8>,
    /// The number of bytes from one row of `letters` to the next.
    stride: usize,
    /// The position of the map's top left square.
    corner: Point,
    /// The position of `S`.
    start: Point,
    /// The `y` of the first row below the map.
    bottom: usize,
    tiles_in_band: usize,
    /// The masks for each tile's window. They are built when the search first reaches that tile, so
    /// tiles that it never reaches cost almost nothing.
    masks: Vec<Option<Box<Masks<WINDOW_LANES>>>>,
    /// The black squares that have been reached, ordered by band, then by plane, and then by lane.
    /// White squares are not stored, since each batch computes them again from the black ones.
    reached: Vec<u32>,
    /// The tiles that will run in the next round.
    waiting: Vec<Tile>,
    /// For each tile, whether it is in `waiting`.
    is_waiting: Vec<bool>,
}

impl<const WINDOW_LANES: usize> Tiles<WINDOW_LANES> {
    /// The width of a margin, which is the furthest that the frontier can move in one batch.
    const MARGIN_SQUARES: usize = batch::levels(WINDOW_LANES);
    const TILE_COLUMNS: usize = WINDOW_LANES * PLANES - 2 * Self::MARGIN_SQUARES;
    const TILE_ROWS: usize = ROWS - 2 * Self::MARGIN_SQUARES;

    /// Three masks for a column, which select a window's top margin, its tile and its bottom
    /// margin.
    const ROW_ZONES: [u32; 3] = {
        let (top, bottom) =
            (!(u32::MAX << (Self::MARGIN_SQUARES / 2)), !(u32::MAX >> (Self::MARGIN_SQUARES / 2)));
        [top, !(top | bottom), bottom]
    };
    /// The lanes of a window's left margin, of its tile, and of its right margin.
    const LANE_ZONES: [LaneSet; 3] = {
        let margin = Self::MARGIN_SQUARES / PLANES;
        let (left, right) = ((1 << margin) - 1, LaneSet::MAX << (WINDOW_LANES - margin));
        [left, !(left | right), right]
    };

    pub fn new(map: &Heightmap) -> Self {
        // If the summit is white, moving the map one square to the right makes it black.
        let shift = colour(map.summit());
        let corner = Point::new(
            (Self::TILE_COLUMNS + Self::MARGIN_SQUARES + shift) as i64,
            (Self::TILE_ROWS + Self::MARGIN_SQUARES) as i64,
        );
        let tiles_in_band = (map.width + shift).div_ceil(Self::TILE_COLUMNS) + 2;
        let count = tiles_in_band * (map.rows().div_ceil(Self::TILE_ROWS) + 2);
        let stride = map.stride();
        Self {
            letters: map.walled_letters(
                (Self::MARGIN_SQUARES + 1) * stride + Self::MARGIN_SQUARES + shift,
                stride + WINDOW_LANES * PLANES,
            ),
            stride,
            corner,
            start: corner + map.start(),
            bottom: corner.y as usize + map.rows(),
            tiles_in_band,
            masks: vec![None; count],
            reached: vec![0; count * Self::TILE_COLUMNS],
            waiting: Vec::new(),
            is_waiting: vec![false; count],
        }
    }

    /// Continues the search. Returns `Break` with the answers when it ends, or `Continue` once the
    /// frontier is sparse enough for the queue. `V` must have `WINDOW_LANES` lanes.
    #[inline(always)]
    pub fn search<S: Simd, V: Vector<S>>(
        &mut self,
        simd: S,
        progress: Progress,
    ) -> ControlFlow<Steps, Progress> {
        let Progress { frontier, mut level, from_lowest } = progress;
        frontier.into_iter().for_each(|square| self.add_to_frontier(square));
        let mut steps = Steps { from_start: None, from_lowest };
        let batch = &mut Batch::<S, V>::new(simd);
        let (mut round, mut results, mut last_levels) = (Vec::new(), Vec::new(), Vec::new());
        let mut rounds = 0;
        self.take_waiting(&mut round);
        while !round.is_empty() {
            rounds += 1;
            let is_counted = rounds % ROUNDS_BETWEEN_COUNTS == 0;
            last_levels.clear();
            for &tile in &round {
                let black = self.reached::<S, V>(simd, tile);
                let masks = self.masks(simd, tile);
                results.push(batch.run(&AllowedSteps::load(simd, masks, 0), black));
                if is_counted {
                    last_levels.push((tile, batch.last_level()));
                }
                batch.note_goals(&mut steps, level, masks, 0);
                for (down, rows) in (0..).zip(Self::ROW_ZONES) {
                    self.schedule_neighbours(tile, down, batch.frontier(rows));
                }
            }
            if steps.from_start.is_some() {
                break;
            }
            // The results are stored only after the whole round. Otherwise a window could start
            // from squares that its neighbour had just reached, and would find distances that are
            // too short.
            for (&tile, black) in round.iter().zip(results.drain(..)) {
                self.add_reached(simd, tile, black);
            }
            self.take_waiting(&mut round);
            level += Self::MARGIN_SQUARES as u32;
            if is_counted && let Some(frontier) = self.if_sparse(simd, &last_levels) {
                return Continue(Progress { frontier, level, from_lowest: steps.from_lowest });
            }
        }
        Break(steps)
    }

    /// Returns the frontier as a list of squares if it is so sparse that the queue would be
    /// quicker. `last_levels` holds the part of the frontier that each window of the last round
    /// found.
    #[inline(always)]
    fn if_sparse<S: Simd, V: Vector<S>>(
        &self,
        simd: S,
        last_levels: &[(Tile, Window<V>)],
    ) -> Option<Vec<Point>> {
        let mut counts = V::splat(simd, 0);
        for &(_, [a, b, c, d]) in last_levels {
            counts += a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones();
        }
        if counts.reduce_sum() as usize >= FEWEST_IN_WINDOW * last_levels.len() {
            return None;
        }
        let mut frontier = Vec::new();
        for (Tile { in_band, band }, window) in last_levels {
            let corner =
                Point::new((in_band * Self::TILE_COLUMNS) as i64, (band * Self::TILE_ROWS) as i64);
            for (plane, lanes) in window.iter().enumerate() {
                squares::list_black(corner - self.corner, plane, lanes.as_slice(), &mut frontier);
            }
        }
        Some(frontier)
    }

    /// Marks a square of the map as reached, and schedules its tile for the next round.
    fn add_to_frontier(&mut self, square: Point) {
        let Point { x, y } = self.corner + square;
        let (x, y) = (x as usize, y as usize);
        let (in_band, band) = (
            (x - Self::MARGIN_SQUARES) / Self::TILE_COLUMNS,
            (y - Self::MARGIN_SQUARES) / Self::TILE_ROWS,
        );
        self.lanes(Tile { in_band, band }, x % PLANES)
            [(x - in_band * Self::TILE_COLUMNS) / PLANES] |=
            1 << ((y - band * Self::TILE_ROWS) / 2);
        self.schedule(Tile { in_band, band });
    }

    /// Returns the masks for a tile's window, and builds them if this is the first time.
    #[inline(always)]
    fn masks<S: Simd>(&mut self, simd: S, tile: Tile) -> &Masks<WINDOW_LANES> {
        let index = self.index(tile);
        match &mut self.masks[index] {
            Some(masks) => masks,
            slot => {
                let (x, y) = (tile.in_band * Self::TILE_COLUMNS, tile.band * Self::TILE_ROWS);
                // `letters` starts one row above the window of the first real tile, as an `Area`
                // needs. That window is one tile to the right of the origin, and one tile down.
                let area = Area {
                    letters: &self.letters
                        [(y - Self::TILE_ROWS) * self.stride + x - Self::TILE_COLUMNS..],
                    stride: self.stride,
                    columns: WINDOW_LANES * PLANES,
                    rows: ROWS.min(self.bottom - y),
                    start: self.start - Point::new(x as i64, y as i64),
                };
                let masks = slot.insert(Box::new(masks::empty()));
                masks::build(simd, &area, masks);
                masks
            }
        }
    }

    /// Loads the black squares that have been reached in a tile's window.
    #[inline(always)]
    fn reached<S: Simd, V: Vector<S>>(&mut self, simd: S, tile: Tile) -> Window<V> {
        let mut window = [V::splat(simd, 0); PLANES];
        for (plane, vector) in window.iter_mut().enumerate() {
            *vector = V::from_slice(simd, self.lanes(tile, plane));
        }
        window
    }

    /// Adds a window's squares to its own band, and to the bands above and below. Their rows are
    /// offset by the height of a tile, so the columns are shifted by that much.
    #[inline(always)]
    fn add_reached<S: Simd, V: Vector<S>>(&mut self, simd: S, tile: Tile, window: Window<V>) {
        let bits = Self::TILE_ROWS as u32 / 2;
        for (plane, vector) in window.into_iter().enumerate() {
            for (band, vector) in (tile.band - 1..).zip([vector << bits, vector, vector >> bits]) {
                let lanes = self.lanes(Tile { band, ..tile }, plane);
                (vector | V::from_slice(simd, lanes)).store_slice(lanes);
            }
        }
    }

    /// Returns the part of `reached` that holds one plane of a tile's window.
    #[inline(always)]
    fn lanes(&mut self, Tile { in_band, band }: Tile, plane: usize) -> &mut [u32] {
        let index = (band * PLANES + plane) * self.tiles_in_band + in_band;
        &mut self.reached[index * (Self::TILE_COLUMNS / PLANES)..][..WINDOW_LANES]
    }

    /// Schedules the tiles that the frontier has entered, in one row of the 3 by 3 block around
    /// `tile`.
    ///
    /// `down` is 0 for the band above, 1 for the tile's own band, and 2 for the band below.
    /// `frontier` holds the lanes of the tile's window that have new squares in that band.
    #[inline(always)]
    fn schedule_neighbours(&mut self, tile: Tile, down: usize, frontier: LaneSet) {
        for (across, zone) in (0..).zip(Self::LANE_ZONES) {
            if frontier & zone != 0 {
                self.schedule(Tile {
                    in_band: tile.in_band + across - 1,
                    band: tile.band + down - 1,
                });
            }
        }
    }

    /// Schedules a tile for the next round, unless it is already scheduled.
    fn schedule(&mut self, tile: Tile) {
        let index = self.index(tile);
        if !mem::replace(&mut self.is_waiting[index], true) {
            self.waiting.push(tile);
        }
    }

    /// Starts a round, by moving the scheduled tiles into `round`.
    fn take_waiting(&mut self, round: &mut Vec<Tile>) {
        round.clear();
        round.append(&mut self.waiting);
        for &tile in &*round {
            let index = self.index(tile);
            self.is_waiting[index] = false;
        }
    }

    fn index(&self, tile: Tile) -> usize {
        tile.band * self.tiles_in_band + tile.in_band
    }
}
