//! The room's tiles. The animation explains the rule on a few, then reveals the rest by rows.

use anyhow::Result;
use common::picture::{Cell, Colour, Picture};
use common::{Grid, Point};

use crate::row::{Row, Tile};

const EXPLAINED_TILES: usize = 6;
const UNKNOWN: Cell = Cell::new(' ', Colour(128, 128, 128));

pub fn draw(width: usize, row_count: u64, rows: impl Iterator<Item = Row>) -> Result<Picture> {
    let mut picture = Picture::new(width as u64, row_count, |_| UNKNOWN)?;
    let mut tiles = rows.flat_map(|row| row.tiles);
    let room = Grid::from_fn(width, row_count as usize, |_| tiles.next().unwrap_or_default());

    for (point, &tile) in room.iter() {
        if point.y == 1 && (point.x as usize) < EXPLAINED_TILES {
            explain(&mut picture, &room, point);
        } else if point.y > 1 && point.x == 0 {
            picture.hold(EXPLAINED_TILES as u32);
        }
        picture.paint(point, cell(tile));
    }
    Ok(picture)
}

/// Lights up the tile at `point` and the three above it. Together the explained tiles take as
/// many beats as all the rows.
fn explain(picture: &mut Picture, room: &Grid<Tile>, point: Point) {
    let above = [-1, 0, 1].map(|x| point + Point::new(x, -1));
    let above = above.into_iter().filter(|&at| room.contains(at));
    for at in above.clone() {
        picture.paint(at, lit(room[at], Colour::SKY, Colour::BLUE));
    }
    picture.paint(point, lit(room[point], Colour::YELLOW, Colour::RED));
    picture.hold(room.height() as u32);
    for at in above {
        picture.paint(at, cell(room[at]));
    }
}

fn cell(tile: Tile) -> Cell {
    lit(tile, Colour::LIGHT, Colour::DARK)
}

fn lit(tile: Tile, safe: Colour, trap: Colour) -> Cell {
    Cell::new(tile.glyph(), if tile == Tile::Safe { safe } else { trap })
}
