//! The heightmap and its routes. The animation spreads the search, then walks them.

use anyhow::Result;
use common::picture::{Cell, Colour, Picture};
use common::{Part, Point};
use itertools::Itertools;

use crate::heightmap::{Height, Heightmap};
use crate::route::Search;

pub fn draw(map: &Heightmap, part: Option<Part>) -> Result<Picture> {
    let mut picture = Picture::new(map.width as u64, map.rows() as u64, |at| ground(map, at))?;
    let search = Search::from_summit(map);
    let routes = search.routes(map.start());
    let routes: Vec<_> = [
        (Part::One, routes.from_start, Colour::ORANGE),
        (Part::Two, routes.from_lowest, Colour::SKY),
    ]
    .into_iter()
    .filter(|(shown, ..)| part.is_none_or(|part| part == *shown))
    .map(|(_, route, colour)| (route, colour))
    .collect();

    // The search ends with the longest route. Where one is missing it runs dry, and stays shown.
    let lengths: Option<Vec<_>> =
        routes.iter().map(|(route, _)| route.as_ref().map(Vec::len)).collect();
    let levels = lengths.and_then(|lengths| lengths.into_iter().max());
    let searched = spread(&mut picture, map, &search, levels.unwrap_or(usize::MAX));
    if levels.is_some() {
        searched.into_iter().for_each(|square| picture.paint(square, ground(map, square)));
    }
    for (route, colour) in &routes {
        walk(&mut picture, map, route.as_deref().unwrap_or_default(), *colour);
    }
    // Painted last, so that they stay in sight when the picture is shrunk.
    let still = picture.still();
    for square in [map.start(), map.summit()] {
        picture.paint(square, still[square]);
    }
    Ok(picture)
}

fn ground(map: &Heightmap, square: Point) -> Cell {
    mark(map, square).unwrap_or_else(|| {
        let height = map.height(square);
        // The root spreads out the low heights, which cover most of a real map.
        let share = (f32::from(height.0) / f32::from(Height::HIGHEST.0)).sqrt();
        Cell::new(height.letter(), Colour::DARK.mix(Colour::LIGHT, share))
    })
}

fn mark(map: &Heightmap, square: Point) -> Option<Cell> {
    let marks = [(map.start(), 'S', Colour::YELLOW), (map.summit(), 'E', Colour::RED)];
    marks
        .into_iter()
        .find(|&(at, ..)| at == square)
        .map(|(_, mark, colour)| Cell::new(mark, colour))
}

/// Tints the first `levels` of the search, one at a time, and returns their squares.
fn spread(picture: &mut Picture, map: &Heightmap, search: &Search, levels: usize) -> Vec<Point> {
    let squares = (search.steps_to_summit.iter())
        .filter_map(|(square, &steps)| Some((steps? as usize, square)))
        .filter(|&(steps, square)| steps < levels && mark(map, square).is_none())
        .sorted_unstable()
        .collect_vec();
    for level in squares.chunk_by(|a, b| a.0 == b.0) {
        picture.hold(2);
        for &(_, square) in level {
            let tint = ground(map, square).colour.mix(Colour::BLUE, 0.6);
            picture.paint(square, Cell::new('·', tint));
        }
    }
    picture.hold(2);
    squares.into_iter().map(|(_, square)| square).collect()
}

fn walk(picture: &mut Picture, map: &Heightmap, route: &[Point], colour: Colour) {
    for (&from, &to) in route.iter().tuple_windows() {
        let arrow = match to - from {
            Point::LEFT => '←',
            Point::RIGHT => '→',
            Point::UP => '↑',
            _ => '↓',
        };
        picture.hold(1);
        picture.paint(from, Cell::new(arrow, mark(map, from).map_or(colour, |start| start.colour)));
    }
}
