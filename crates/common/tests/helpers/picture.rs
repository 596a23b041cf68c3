use common::picture::{Cell, Colour, Picture};
use common::{Grid, Point};

fn cell(&glyph: &char) -> Cell {
    Cell::new(glyph, Colour::DARK)
}

fn line(from: (i64, i64), to: (i64, i64)) -> String {
    let mut picture = Picture::new(4, 3, |_| cell(&'.')).unwrap();
    picture.line(from.into(), to.into(), cell(&'#'));
    picture.text().replace('\n', " ")
}

#[test]
fn a_line_has_both_ends_and_no_gap_and_is_cut_at_the_edge() {
    assert_eq!(line((2, 1), (2, 1)), ".... ..#. ....");
    assert_eq!(line((3, 0), (1, 2)), "...# ..#. .#..");
    assert_eq!(line((0, 0), (3, 1)), "##.. ..## ....");
    assert_eq!(line((1, 9), (1, 1)), ".... .#.. .#..");
    assert_eq!(line((i64::MIN, 2), (i64::MAX, 2)), ".... .... ####");
}

#[test]
fn a_picture_of_points_is_painted_in_their_coordinates() {
    let (low, high) = (Point::new(-9, i64::MAX - 1), Point::new(-7, i64::MAX));
    let mut picture = Picture::of_points([low, high], cell(&'#')).unwrap();
    picture.line(Point::new(-8, i64::MIN), Point::new(-8, i64::MAX), cell(&'|'));
    picture.paint(Point::new(i64::MAX, i64::MIN), cell(&'x'));
    assert_eq!(picture.text(), "#|.\n.|#");
}

#[test]
fn points_that_are_far_apart_or_none_are_not_drawn() {
    for far in [Point::new(1000, 999), Point::new(i64::MIN, i64::MAX)] {
        let error = Point::draw([Point::ORIGIN, far]).unwrap_err();
        assert!(error.to_string().contains("too far apart"), "{error}");
    }
    assert!(Grid::from_points([Point::new(i64::MIN, 0), Point::new(i64::MAX, 0)]).is_err());
    assert_eq!(Point::draw([]).unwrap_err().to_string(), "there are no points");
}

#[test]
fn a_grid_of_bools_prints_as_a_drawing() {
    let lit = Grid::from_fn(2, 1, |point| point.x == 0);
    let answers: [common::Answer; 3] = [(&lit).into(), lit.to_string().into(), true.into()];
    assert_eq!(answers, ["#.", "#.", "true"].map(|text| common::Answer::Value(text.into())));
}
