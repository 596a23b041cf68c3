//! Maps of any size, for the sample, the tests and the benchmarks. Each has a route.

use anyhow::{Result, ensure};
use common::{Grid, Point, input};
use fastrand::Rng;

/// The kinds of map that [`generate`] makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Terrain {
    /// Like a real input: pitted ground and a spiral hill. At least 48 by 37
    Hill,
    /// Flat and open, so that the search covers it all. At least 28 by 1
    Flat,
    /// One path that winds along every other row. At least 28 by 1
    Serpentine,
}

/// The fewest columns and rows for [`ramp_and_flat`].
const SMALLEST_RAMP: (usize, usize) = (28, 1);

/// The text of a map. Only a hill depends on the seed, which always gives the same one.
pub fn generate(terrain: Terrain, width: usize, height: usize, seed: u64) -> Result<String> {
    check_size((width, height), if terrain == Terrain::Hill { (48, 37) } else { SMALLEST_RAMP })?;
    let map = match terrain {
        Terrain::Hill => hill(width, height, &mut Rng::with_seed(seed)),
        Terrain::Flat => ramp_and_flat(width, height, |_| true),
        Terrain::Serpentine => ramp_and_flat(width, height, |at| is_on_serpentine(at, width)),
    };
    Ok(to_text(&map))
}

/// A serpentine in which the first `open_rows` of every `period` are open ground, so that the search
/// is wide and narrow by turns. It is at least 28 by 1.
pub fn generate_narrowing(
    width: usize,
    height: usize,
    open_rows: usize,
    period: usize,
) -> Result<String> {
    check_size((width, height), SMALLEST_RAMP)?;
    ensure!(period > 0, "the period must be at least one row");
    let is_open = |at: Point| at.y as usize % period < open_rows || is_on_serpentine(at, width);
    Ok(to_text(&ramp_and_flat(width, height, is_open)))
}

fn check_size((width, height): (usize, usize), (columns, rows): (usize, usize)) -> Result<()> {
    ensure!(width >= columns && height >= rows, "this terrain needs at least {columns} by {rows}");
    let bytes = (width as u64).saturating_add(1).saturating_mul(height as u64);
    ensure!(bytes <= input::MAX_BYTES, "such a map is over the limit of 256 MiB");
    Ok(())
}

fn to_text(map: &Grid<u8>) -> String {
    map.map(|&square| char::from(square)).to_string()
}

fn is_on_serpentine(Point { x, y }: Point, width: usize) -> bool {
    match y % 4 {
        1 => x == width as i64 - 1,
        3 => x == 0,
        _ => true,
    }
}

/// `E` and a ramp down to flat ground begin the top row, and `S` is at the far end of the last
/// even one. A square that is not `open` is a pit.
fn ramp_and_flat(width: usize, height: usize, open: impl Fn(Point) -> bool) -> Grid<u8> {
    let mut map = Grid::from_fn(width, height, |at| match (at.x, at.y) {
        (0, 0) => b'E',
        (1..=23, 0) => b'z' - at.x as u8,
        _ if open(at) => b'c',
        _ => b'a',
    });
    let last_row = (height as i64 - 1) & !1;
    let ends_left = last_row % 4 == 2 && !open(Point::new(0, last_row - 1));
    let (x, inwards) = if ends_left { (0, Point::RIGHT) } else { (width as i64 - 1, Point::LEFT) };
    for (steps, &square) in (0..).zip(b"Sab") {
        map[Point::new(x, last_row) + inwards * steps] = square;
    }
    map
}

fn hill(width: usize, height: usize, rng: &mut Rng) -> Grid<u8> {
    let (right, middle) = (width as i64 - 1, height as i64 / 2);
    let mut map = Grid::from_fn(width, height, |_| b'c');
    for _ in 0..width * height / 70 {
        let centre = Point::new(rng.i64(0..=right), rng.i64(0..height as i64));
        stamp(&mut map, centre, rng.i64(2..=13), b'a');
    }
    let summit = Point::new(right - rng.i64(20..=24), middle);
    let foot = spiral(&mut map, summit);
    map[summit] = b'E';
    clear_trail(&mut map, foot, rng);
    for y in 0..height as i64 {
        map[Point::new(0, y)] = if y == middle { b'S' } else { b'a' };
        map[Point::new(1, y)] = b'b';
    }
    map
}

/// Sets the squares within the root of `radius_squared`, of those on the map.
fn stamp(map: &mut Grid<u8>, centre: Point, radius_squared: i64, height: u8) {
    let radius = radius_squared.isqrt();
    for (x, y) in itertools::iproduct!(-radius..=radius, -radius..=radius) {
        if x * x + y * y <= radius_squared
            && let Some(square) = map.get_mut(centre + Point::new(x, y))
        {
            *square = height;
        }
    }
}

/// Winds a ramp three squares wide out from the summit, and returns its foot, at the bottom left.
fn spiral(map: &mut Grid<u8>, summit: Point) -> Point {
    // The heights of the ramp's legs, outwards. From `y` to `w` is the forced drop of two.
    const LEGS: &str = "z y w x y x w v u ts rq po nm lk j ih g fe dc";
    let (mut at, mut heading) = (summit, Point::UP);
    for (leg, heights) in LEGS.split(' ').enumerate() {
        let length = 3 * (leg / 2 + 1);
        for step in 0..length {
            // The brush leads by a square, so that it never paints over the ramp behind it.
            at += heading;
            let height = heights.as_bytes()[step * heights.len() / length];
            for side in [heading.turn_left(), Point::ORIGIN, heading.turn_right()] {
                map[at + heading + side] = height;
            }
        }
        heading = heading.turn_left();
    }
    stamp(map, summit, 2, b'z');
    at
}

/// Fills the pits along a wandering line from the hill's foot to the left edge.
fn clear_trail(map: &mut Grid<u8>, mut at: Point, rng: &mut Rng) {
    while at.x > 1 {
        map[at] = b'c';
        let step = [Point::UP, Point::DOWN, Point::LEFT, Point::LEFT][usize::from(rng.u8(..4))];
        if map.get(at + step).is_some_and(|&square| square <= b'c') {
            at += step;
        }
    }
}
