use common::{Grid, Point};
use fastrand::Rng;
use itertools::Itertools;
use testing::{for_each_input, with_random_edits};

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
fn indexing_out_of_range_panics_with_a_clear_message() {
    let _ = Grid::parse("abc\ndef").unwrap()[Point::new(3, 0)];
}

#[test]
fn a_piece_is_cropped_and_pasted_only_inside_the_grid() {
    let grid = Grid::parse("abc\ndef").unwrap();
    let mut copy = Grid::from_size(grid.size(), |_| '.');
    for (corner, size) in [([0, 0], [1, 2]), ([1, 0], [2, 2]), ([3, 2], [0, 0])] {
        copy.paste(corner.into(), &grid.crop(corner.into(), size.into()));
    }
    assert_eq!(copy, grid);

    for (corner, size) in [
        ([2, 0], [2, 1]),
        ([0, 1], [1, 2]),
        ([-1, 0], [1, 1]),
        ([1, 1], [-1, 1]),
        ([1, 0], [i64::MAX, 1]),
    ] {
        let panic = std::panic::catch_unwind(|| grid.crop(corner.into(), size.into())).unwrap_err();
        assert!(panic.downcast_ref::<String>().unwrap().ends_with("outside a 3 by 2 grid"));
    }
    let paste = std::panic::AssertUnwindSafe(|| copy.paste(Point::RIGHT, &grid));
    std::panic::catch_unwind(paste).unwrap_err();
    assert_eq!(copy, grid);
}

#[test]
fn the_orientations_of_a_grid_without_symmetry_all_differ() {
    let all = Grid::parse("abc\ndef").unwrap().orientations();
    let distinct = std::collections::HashSet::from(all.clone());
    assert_eq!(distinct.len(), 8);
    assert!(all.iter().all(|grid| distinct.contains(&grid.transpose())));
}

#[test]
fn a_grid_of_bool_is_a_drawing_behind_any_pointer() {
    use common::Answer;

    struct Labelled<T>(T);
    impl<T: std::fmt::Display> std::fmt::Display for Labelled<T> {
        fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            write!(f, "is {}", self.0)
        }
    }

    let grid = || Grid::from_fn(3, 1, |at| at.x == 1);
    let shared = std::rc::Rc::new(grid());
    let answers: [Answer; 4] =
        [Box::new(grid()).into(), (&mut grid()).into(), (&shared).into(), (&&grid()).into()];
    assert_eq!(answers, [".#."; 4].map(Answer::from));
    assert_eq!(Answer::from(Labelled(grid())), "is .#.".into());
}

#[test]
fn ragged_and_empty_grids_are_errors() {
    let error = |text| Grid::parse(text).unwrap_err().to_string();
    for (text, start) in [
        ("éé\né", "line 2, column 2: expected a row 2 wide like the first, found 1"),
        ("éé\néééé", "line 2, column 3: expected a row 2 wide like the first, found 4"),
    ] {
        assert!(error(text).starts_with(start) && error(text).contains("parse_padded"), "{text}");
    }
    for text in ["\nab\ncd", "\n\nab", " \nab"] {
        let says = "line 1, column 1: expected the grid's first row, found a blank line";
        assert_eq!(error(text), says, "{text:?}");
    }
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
fn a_grid_is_turned_and_flipped() {
    let grid = Grid::parse("abc\ndef").unwrap();
    let turned = [
        grid.rotate_right(),
        grid.rotate_left(),
        grid.transpose(),
        grid.flip_horizontal(),
        grid.flip_vertical(),
    ];
    let expected = ["da\neb\nfc", "cf\nbe\nad", "ad\nbe\ncf", "cba\nfed", "def\nabc"];
    assert_eq!(turned.map(|grid| grid.to_string()), expected);
    assert_eq!(Grid::filled(0, 2, 'x').rotate_left(), Grid::filled(2, 0, 'x'));
}

#[test]
fn rows_columns_and_points_can_be_iterated() {
    let grid = Grid::parse("aba\ndea").unwrap();
    assert_eq!(grid.row(1), ['d', 'e', 'a']);
    assert_eq!(grid.columns().map(String::from_iter).collect_vec(), ["ad", "be", "aa"]);
    assert_eq!(grid.find_all(&'a').join(" "), "0,0 2,0 2,1");
    assert_eq!(grid.wrap(Point::new(-1, 7)), grid.bottom_right());
    assert_eq!(grid.neighbours4(Point::ORIGIN).join(" "), "1,0 0,1");
    assert_eq!(grid.neighbours8(Point::new(2, 1)).join(" "), "2,0 1,1 1,0");
    let rows = "Grid 2 by 2 [\n    [1, 2],\n    [3, 4],\n]";
    assert_eq!(format!("{:#?}", Grid::parse_digits("12\n34").unwrap()), rows);
}

#[test]
fn padding_has_a_limit() {
    assert_eq!(Grid::parse_padded(" é\n\nabc", '_').unwrap().to_string(), " é_\n___\nabc");
    assert!(Grid::parse_padded("\n", ' ').is_err());
    let corner = "#".repeat(20_000) + &"\n".repeat(20_000);
    assert!(Grid::parse_padded(&corner, ' ').unwrap_err().to_string().contains("20000 by 20000"));
}

/// The reference implementation of the searches: lowers costs until none changes.
fn plain_costs(tolls: &Grid<Option<u32>>, starts: &[Point]) -> Grid<Option<u64>> {
    let mut costs =
        Grid::from_fn(tolls.width(), tolls.height(), |at| starts.contains(&at).then_some(0));
    loop {
        let lowered = Grid::from_fn(tolls.width(), tolls.height(), |to| {
            let steps =
                tolls.neighbours4(to).filter_map(|from| Some(costs[from]? + u64::from(tolls[to]?)));
            steps.chain(costs[to]).min()
        });
        if lowered == costs {
            return costs;
        }
        costs = lowered;
    }
}

/// Walls, free steps, and prices on both sides of what the queue's buckets hold.
fn tolls(rng: &mut Rng) -> Grid<Option<u32>> {
    Grid::from_fn(rng.usize(1..=9), rng.usize(1..=9), |_| match rng.u8(..5) {
        0 => None,
        1 => Some(rng.u32(0..3)),
        2 => Some(rng.u32(60..68)),
        3 => Some(rng.u32(0..200)),
        _ => Some(u32::MAX),
    })
}

fn point(rng: &mut Rng) -> Point {
    Point::new(rng.i64(-1..7), rng.i64(-1..7))
}

#[test]
fn the_fast_grid_parsers_agree_with_the_reference() {
    let generate = |rng: &mut Rng| {
        let grid = Grid::from_fn(rng.usize(1..70), rng.usize(1..7), |at| (at.x + at.y) % 10);
        with_random_edits(rng, &format!("{grid}\n"), "\n\r\t /:~é\x7f", 0..=2)
    };
    for_each_input(1000, generate, |text| {
        let plain = Grid::parse_with(text, "a cell", Some);
        let without_advice = |error: anyhow::Error| {
            error.to_string().replace("; `Grid::parse_padded` pads short rows", "")
        };
        assert_eq!(Grid::parse(text).map_err(without_advice), plain.map_err(|e| e.to_string()));
        let plain = Grid::parse_with(text, "a digit", |c| c.to_digit(10));
        assert_eq!(Grid::parse_digits(text).ok(), plain.ok());
    });
}

#[test]
fn costs_and_routes_agree_with_the_reference() {
    let generate = |rng: &mut Rng| (tolls(rng), [point(rng), point(rng)], point(rng));
    for_each_input(1000, generate, |&(ref tolls, starts, end)| {
        let steps = tolls.map(|toll| toll.and(Some(1)));
        let (price, can_step) = (|_, to| tolls[to], |_, to| tolls[to].is_some());
        assert_eq!(tolls.costs(starts, price), plain_costs(tolls, &starts));
        let distances = tolls.distances(starts, can_step).map(|steps| steps.map(u64::from));
        assert_eq!(distances, plain_costs(&steps, &starts));

        let shortest = tolls
            .shortest_route(starts, end, can_step)
            .map(|route| (route.clone(), route.len() as u64 - 1));
        for (prices, found) in
            [(tolls, tolls.cheapest_route(starts, end, price)), (&steps, shortest)]
        {
            let best = plain_costs(prices, &starts).get(end).copied().flatten();
            assert_eq!(found.as_ref().map(|found| found.1), best);
            let Some((route, cost)) = found else { continue };
            assert!(starts.contains(&route[0]) && route.last() == Some(&end));
            assert!(route.iter().tuple_windows().all(|(from, &to)| from.manhattan(to) == 1));
            assert_eq!(
                route[1..].iter().map(|&to| u64::from(prices[to].unwrap())).sum::<u64>(),
                cost
            );
        }
    });
}

#[test]
fn regions_agree_with_the_reference() {
    let generate = |rng: &mut Rng| tolls(rng).map(|toll| toll.unwrap_or(0) % 2);
    for_each_input(1000, generate, |kinds| {
        let regions = kinds.regions(|a, b| kinds[a] == kinds[b]);
        assert_eq!(
            regions.concat().into_iter().sorted().collect_vec(),
            kinds.points().sorted().collect_vec()
        );
        for region in regions {
            let open = kinds.map(|&kind| (kind == kinds[region[0]]).then_some(0));
            let reached =
                plain_costs(&open, &region[..1]).find_all(&Some(0)).sorted().collect_vec();
            assert_eq!(region.into_iter().sorted().collect_vec(), reached);
        }
    });
}

#[test]
fn cells_are_swapped_and_changed_in_reading_order() {
    let mut grid = Grid::parse("abc\ndef").unwrap();
    grid.swap(Point::new(2, 0), Point::new(0, 1));
    grid.swap(Point::ORIGIN, Point::ORIGIN);
    assert_eq!((grid.size(), &*grid.to_string()), (Point::new(3, 2), "abd\ncef"));
    let seen = grid.iter().map(|(point, &cell)| (point, cell)).collect_vec();
    assert!(grid.iter_mut().map(|(point, cell)| (point, *cell)).eq(seen));
    assert!(grid.points().map(Point::reading_order).is_sorted());
}

#[test]
fn iterators_can_be_cloned_and_reversed() {
    use itertools::Itertools;

    let grid = Grid::parse("#.#\n.#.").unwrap();
    assert_eq!(grid.points().cartesian_product(grid.find_all(&'#')).count(), 18);
    assert_eq!(grid.points().cartesian_product(grid.iter()).count(), 36);
    assert!(grid.iter().rev().eq(grid.points().rev().map(|point| (point, &grid[point]))));
    assert!(grid.find_all(&'#').rev().eq([(1, 1), (2, 0), (0, 0)].map(Point::from)));
    assert_eq!(Grid::filled(0, 3, '.').iter().next_back(), None);
}

#[test]
fn rows_make_a_grid_unless_one_is_ragged_and_can_be_changed() {
    let mut grid = Grid::from_rows(vec![vec![1, 2, 3], vec![4, 5, 6]]).unwrap();
    grid.row_mut(1).rotate_left(1);
    assert_eq!(grid.to_string(), "123\n564");
    assert_eq!(Grid::<u8>::from_rows(vec![]).unwrap().size(), Point::ORIGIN);
    let error = Grid::from_rows(vec![vec![1], vec![2], vec![3, 4]]).unwrap_err();
    assert_eq!(error.to_string(), "row 2 has length 2, but row 0 has length 1");
}
