use common::{Cuboid, Point, Point3, Rect};
use fastrand::Rng;
use testing::for_each_input;

#[test]
fn turns_and_neighbours_go_clockwise() {
    for (i, direction) in Point::DIRECTIONS.into_iter().enumerate() {
        let next = Point::DIRECTIONS[(i + 1) % 4];
        assert_eq!((direction.turn_right(), next.turn_left()), (next, direction));
        assert_eq!(next.turn_right(), -direction);
        assert_eq!(Point::ORIGIN.neighbours8()[2 * i..][..2], [direction, direction + next]);
    }
}

#[test]
fn directions_have_three_names_each() {
    for names in ["^>v<", "URDL", "NESW"] {
        assert_eq!(
            names.chars().filter_map(Point::direction).collect::<Vec<_>>(),
            Point::DIRECTIONS
        );
    }
    assert_eq!(Point::direction('.'), None);
}

#[test]
fn points_convert_print_and_have_bounds() {
    let (a, b) = (Point::from([3, -4]), Point::from((-1, 7)));
    assert_eq!(format!("{a} {:>5}", (b - a).signum()), "3,-4  -1,1");
    assert_eq!(Point::bounds([a, b]), Some((Point::new(-1, -4), Point::new(3, 7))));
    assert_eq!(Point::bounds([]), None);
}

#[test]
fn a_point_in_space_has_six_different_neighbours() {
    let mut cube = -Point3::from((1, 2, 3));
    cube += Point3::new(1, 1, 1);
    cube -= Point3::new(0, 0, 5);
    assert_eq!((cube, cube.signum()), (Point3::new(0, -1, -7), Point3::new(0, -1, -1)));
    let neighbours = std::collections::HashSet::from(cube.neighbours6());
    assert!(neighbours.len() == 6 && neighbours.iter().all(|other| other.manhattan(cube) == 1));
}

#[test]
fn any_point_wraps_in_any_size() {
    let far = Point::new(i64::MIN, -7);
    assert_eq!(far.wrap(Point::new(10, 7)), Point::new(2, 0));
    assert_eq!(far.wrap(Point::new(0, 1)), Point::new(i64::MIN, 0));
}

#[test]
fn a_line_has_the_nearest_points_from_either_end() {
    let near = || itertools::iproduct!(-4..=4, -4..=4).map(Point::from);
    for (from, to) in itertools::iproduct!(near(), near()) {
        let steps = (to.x - from.x).abs().max((to.y - from.y).abs());
        let nearest = |step| {
            let axis = |a: i64, b: i64| {
                (a as f64 + ((b - a) * step) as f64 / steps.max(1) as f64).round() as i64
            };
            Point::new(axis(from.x, to.x), axis(from.y, to.y))
        };
        assert!(from.line_to(to).eq((0..=steps).map(nearest)), "{from} {to}");
        assert!(from.line_to(to).eq(to.line_to(from).rev()), "{from} {to}");
    }
    let (from, to) = (Point::new(i64::MAX, i64::MIN), Point::new(i64::MIN, i64::MAX));
    assert_eq!(from.line_to(to).nth(1), Some(from + Point::new(-1, 1)));
    assert_eq!(from.line_to(to).next_back(), Some(to));
}

#[test]
fn squared_distances_are_exact() {
    assert_eq!(Point::new(-1, 2).distance_squared(Point::new(2, -2)), 25);
    let far = Point3::new(1 << 31, -(1 << 31), 1);
    assert_eq!(far.distance_squared(Point3::ORIGIN), (1 << 63) + 1);
}

#[test]
fn rectangles_and_cuboids_agree_with_the_points_that_they_list() {
    let generate = |rng: &mut Rng| [(); 4].map(|()| Point3::from([(); 3].map(|()| rng.i64(-2..3))));
    for_each_input(500, generate, |corners| {
        let (a, b) = (Cuboid::new(corners[0], corners[1]), Cuboid::new(corners[2], corners[3]));
        assert_eq!(Point3::bounds(a.points()), Point3::bounds([corners[0], corners[1]]));
        assert_eq!(a.points().count() as u64, a.volume());
        let shared: Vec<_> = a.points().filter(|&point| b.points().any(|it| it == point)).collect();
        assert!(a.points().filter(|&point| b.contains(point)).eq(shared.clone()));
        assert_eq!(
            a.intersection(b),
            Point3::bounds(shared).map(|(low, high)| Cuboid { low, high })
        );
    });

    let rect = Rect::new(Point::new(2, 0), Point::new(1, 1));
    assert!(rect.points().eq([(1, 0), (2, 0), (1, 1), (2, 1)].map(Point::from)));
    assert_eq!((rect.size(), rect.area()), (Point::new(2, 2), 4));
    let touching = Rect::new(Point::new(2, 1), Point::new(5, 5));
    assert_eq!(rect.intersection(touching).map(Rect::area), Some(1));
}
