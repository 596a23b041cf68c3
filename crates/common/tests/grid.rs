use common::{Grid, Point};

#[test]
fn a_point_out_of_range_never_wraps() {
    let mut grid = Grid::parse("abc\ndef").unwrap();
    for (x, y) in [(3, 0), (-1, 1), (0, 2), (0, -1), (i64::MAX, i64::MAX), (i64::MIN, 1)] {
        let point = Point::new(x, y);
        assert!(
            !grid.contains(point) && grid.get(point).is_none() && grid.get_mut(point).is_none()
        );
    }
    grid[Point::new(2, 1)] = '!';
    assert_eq!(grid.to_string(), "abc\nde!");
}

#[test]
#[should_panic = "outside a 3 by 2 grid"]
fn indexing_out_of_range_says_so() {
    let _ = Grid::parse("abc\ndef").unwrap()[Point::new(3, 0)];
}

#[test]
fn ragged_and_empty_grids_are_errors() {
    let error = |text| Grid::parse(text).unwrap_err().to_string();
    assert_eq!(error("éé\né"), "line 2, column 2: expected a row 2 wide like the first, found 1");
    assert_eq!(
        error("éé\néééé"),
        "line 2, column 3: expected a row 2 wide like the first, found 4"
    );
    assert_eq!(error(""), "line 1, column 1: expected a cell, found nothing");
}

#[test]
fn distances_are_from_the_nearest_start_by_allowed_steps() {
    let grid = Grid::parse("...#.\n.#.#.\n...#.").unwrap();
    let starts = [Point::ORIGIN, Point::new(2, 2), Point::new(9, 9)];
    let distances = grid.distances(starts, |_, to| grid[to] == '.');
    let shown = distances.map(|steps| steps.map_or("-".to_owned(), |steps| steps.to_string()));
    assert_eq!(shown.to_string(), "012--\n1-1--\n210--");
}

#[test]
fn turns_and_neighbours_go_clockwise() {
    for (i, direction) in Point::DIRECTIONS.into_iter().enumerate() {
        let next = Point::DIRECTIONS[(i + 1) % 4];
        assert_eq!((direction.turn_right(), next.turn_left()), (next, direction));
        assert_eq!(next.turn_right(), -direction);
        assert_eq!(Point::ORIGIN.neighbours8()[2 * i..][..2], [direction, direction + next]);
    }
}
