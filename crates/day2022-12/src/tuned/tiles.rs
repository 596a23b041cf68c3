//! Carries on a wide search over a large map, with windows in fixed places.
//!
//! The map is cut into tiles, and a row of them is a band. A tile's window is the tile with a margin
//! on all four sides, so a batch that starts in the tile stays in the window. Tiles do not overlap,
//! but a window overlaps its tile's eight neighbours:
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
//! Each round runs a batch for every tile that holds some of the frontier, which is right for the
//! reasons in `windows.rs`. A band is stored once, margins included, so windows side by side share
//! their lanes. The bands above and below have their own copy of the rows that they overlap, so what
//! a window reaches is written into those too.
//!
//! Across a band there are three units. A `Point`, an `x` or a `y` counts squares, and a `Tile` counts
//! tiles. Both start at the window of a spare tile, which lies off the map. Without AVX-512:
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
//! So a window starts at `in_band * TILE_COLUMNS` and `band * TILE_ROWS`, and its tile a margin
//! further on. The map starts one square later if that makes the summit black.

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

/// Tiles take several bytes a square more than the queue, so larger maps are left to the queue.
pub fn fit(map: &Heightmap) -> bool {
    (map.width + ROWS) * (map.rows() + ROWS) <= 1 << 25
}

/// With fewer squares of the frontier than this in an average window, the queue is quicker.
const FEWEST_IN_WINDOW: usize = 6;

/// Counting the frontier in every round would slow a wide search.
const ROUNDS_BETWEEN_COUNTS: u32 = 8;

/// A tile's place. There is a spare tile on each side of the map, so each real one has neighbours.
#[derive(Clone, Copy)]
struct Tile {
    /// How many tiles are to its left, and how many bands above it.
    in_band: usize,
    band: usize,
}

pub struct Tiles<const WINDOW_LANES: usize> {
    letters: Vec<u8>,
    stride: usize,
    /// In squares: the map's corner, its start, and the row after its last.
    corner: Point,
    start: Point,
    bottom: usize,
    tiles_in_band: usize,
    /// Each tile's, made when the search first gets there.
    masks: Vec<Option<Box<Masks<WINDOW_LANES>>>>,
    /// The black squares: band by band, plane by plane, lane by lane.
    reached: Vec<u32>,
    waiting: Vec<Tile>,
    is_waiting: Vec<bool>,
}

impl<const WINDOW_LANES: usize> Tiles<WINDOW_LANES> {
    /// As far as a batch can go.
    const MARGIN_SQUARES: usize = batch::levels(WINDOW_LANES);
    const TILE_COLUMNS: usize = WINDOW_LANES * PLANES - 2 * Self::MARGIN_SQUARES;
    const TILE_ROWS: usize = ROWS - 2 * Self::MARGIN_SQUARES;

    /// A window's first margin, its tile and its last margin: as bits of a column, and as lanes.
    const ROW_ZONES: [u32; 3] = {
        let (top, bottom) =
            (!(u32::MAX << (Self::MARGIN_SQUARES / 2)), !(u32::MAX >> (Self::MARGIN_SQUARES / 2)));
        [top, !(top | bottom), bottom]
    };
    const LANE_ZONES: [LaneSet; 3] = {
        let margin = Self::MARGIN_SQUARES / PLANES;
        let (left, right) = ((1 << margin) - 1, LaneSet::MAX << (WINDOW_LANES - margin));
        [left, !(left | right), right]
    };

    pub fn new(map: &Heightmap) -> Self {
        // The summit has to be black.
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

    /// Searches to the end, or until the frontier is sparse. `V` has `WINDOW_LANES` lanes.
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
                    self.wake_beside(tile, down, batch.frontier(rows));
                }
            }
            if steps.from_start.is_some() {
                break;
            }
            // Only now, since every window of a round must start from the same level.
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

    /// The squares of the windows' `last_levels`, if they are too few to be worth a window each.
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
        self.wake(Tile { in_band, band });
    }

    #[inline(always)]
    fn masks<S: Simd>(&mut self, simd: S, tile: Tile) -> &Masks<WINDOW_LANES> {
        let index = self.index(tile);
        match &mut self.masks[index] {
            Some(masks) => masks,
            slot => {
                let (x, y) = (tile.in_band * Self::TILE_COLUMNS, tile.band * Self::TILE_ROWS);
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

    #[inline(always)]
    fn reached<S: Simd, V: Vector<S>>(&mut self, simd: S, tile: Tile) -> Window<V> {
        let mut window = [V::splat(simd, 0); PLANES];
        for (plane, vector) in window.iter_mut().enumerate() {
            *vector = V::from_slice(simd, self.lanes(tile, plane));
        }
        window
    }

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

    /// One plane of a tile's window.
    #[inline(always)]
    fn lanes(&mut self, Tile { in_band, band }: Tile, plane: usize) -> &mut [u32] {
        let index = (band * PLANES + plane) * self.tiles_in_band + in_band;
        &mut self.reached[index * (Self::TILE_COLUMNS / PLANES)..][..WINDOW_LANES]
    }

    /// Wakes the tiles under `frontier`: `down` is 0 for the band above, 1 for this one, or 2.
    #[inline(always)]
    fn wake_beside(&mut self, tile: Tile, down: usize, frontier: LaneSet) {
        for (across, zone) in (0..).zip(Self::LANE_ZONES) {
            if frontier & zone != 0 {
                self.wake(Tile { in_band: tile.in_band + across - 1, band: tile.band + down - 1 });
            }
        }
    }

    fn wake(&mut self, tile: Tile) {
        let index = self.index(tile);
        if !mem::replace(&mut self.is_waiting[index], true) {
            self.waiting.push(tile);
        }
    }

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
