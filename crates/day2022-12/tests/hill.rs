//! The library, against the known answers.

use std::fs;

use common::Point;
use day2022_12::{
    Height, Heightmap, Terrain, fewest_steps, fewest_steps_plainly, generate, shortest_routes,
};
use itertools::Itertools;

const EXAMPLE: &str = "Sabqponm\nabcryxxl\naccszExk\nacctuvwj\nabdefghi";

/// Checks both solvers, and that each route is legal and as long as its answer.
fn check(text: &str, expected: [Option<u32>; 2], mistake: &str) {
    let map = Heightmap::parse(text).unwrap();
    for steps in [fewest_steps(text).unwrap(), fewest_steps_plainly(&map)] {
        assert_eq!([steps.from_start, steps.from_lowest], expected, "{mistake}");
    }
    let (heights, routes) = (map.heights(), shortest_routes(text).unwrap());
    assert!(routes.from_start.as_ref().is_none_or(|route| route[0] == map.start()));
    for (route, steps) in [routes.from_start, routes.from_lowest].into_iter().zip(expected) {
        assert_eq!(route.as_ref().map(|route| route.len() as u32 - 1), steps, "{mistake}");
        let Some(route) = route else { continue };
        assert_eq!((heights[route[0]], route[route.len() - 1]), (Height::LOWEST, map.summit()));
        for (&from, &to) in route.iter().tuple_windows() {
            assert_eq!(from.manhattan(to), 1);
            assert!(heights[to].letter() as u8 <= heights[from].letter() as u8 + 1);
        }
    }
}

#[test]
fn each_edge_case_gives_its_expected_answer() {
    for line in include_str!("cases/expected.tsv").lines().skip(1) {
        let [name, part1, part2, mistake] = line.split('\t').collect_array().unwrap();
        let text = fs::read_to_string(format!("tests/cases/{name}.txt")).unwrap();
        if part1 == "error" {
            assert!(fewest_steps(&text).is_err(), "{mistake}");
        } else {
            check(&text, [part1.parse().ok(), part2.parse().ok()], mistake);
        }
    }
}

#[test]
fn the_sample_matches_the_generator_and_resembles_a_real_input() {
    let stored = |name| fs::read_to_string(format!("../../inputs/2022-12/{name}")).unwrap();
    let text = generate(Terrain::Hill, 162, 41, 17).unwrap();
    assert_eq!(stored("sample.txt"), format!("{text}\n"));
    let steps = fewest_steps_plainly(&Heightmap::parse(&text).unwrap());
    check(&text, [steps.from_start, steps.from_lowest], "the sample");
    let (part1, part2) = (steps.from_start.unwrap(), steps.from_lowest.unwrap());
    assert!(stored("sample.answers.toml").contains(&format!("part1 = {part1}\npart2 = {part2}")));
    assert!((350..=534).contains(&part1) && (1..=10).contains(&(part1 - part2)));
}

#[test]
fn flat_ground_is_crossed_and_a_serpentine_is_followed() {
    for (terrain, height, steps) in [
        (Terrain::Flat, 1, 29),
        (Terrain::Flat, 7, 29 + 6),
        (Terrain::Serpentine, 5, 3 * 29 + 4),
        (Terrain::Serpentine, 7, 4 * 29 + 6),
    ] {
        check(&generate(terrain, 30, height, 0).unwrap(), [Some(steps), Some(steps - 1)], "");
    }
    for (terrain, width, height) in
        [(Terrain::Hill, 47, 37), (Terrain::Hill, 48, 36), (Terrain::Flat, usize::MAX, 9)]
    {
        assert!(generate(terrain, width, height, 0).is_err());
    }
}

#[test]
fn a_pasted_map_reads_as_the_clean_one() {
    let clean = Heightmap::parse(EXAMPLE).unwrap();
    assert_eq!((clean.start(), clean.summit()), (Point::ORIGIN, Point::new(5, 2)));
    for text in [
        format!("\u{feff}{}\r\n", EXAMPLE.replace('\n', "\r\n")),
        EXAMPLE.replace('\n', "\r"),
        EXAMPLE.replace('\n', "  \n"),
        format!("\n\n    {}\n\n", EXAMPLE.replace('\n', "\n    ")),
    ] {
        assert_eq!(Heightmap::parse(&text).unwrap(), clean, "{text:?}");
    }
}

#[test]
fn a_bad_map_is_an_error_with_its_position() {
    for (text, error) in [
        ("Sab\naE?", "line 2, column 3: expected a height from `a` to `z`, `S` or `E`, found '?'"),
        ("# map\nSE", "line 1, column 1: expected a height"),
        ("..^^.", "line 1, column 1: expected a height"),
        ("Sab\n aE", "line 2, column 1: expected a height"),
        ("Sab\naE", "line 2, column 3: expected a row 3 wide like the first, found 2"),
        ("Sab\n\nabE", "line 2, column 1: expected a row 3 wide"),
        // As long as a rectangle, and with as many line ends.
        ("Sab\na\nbcdeE", "line 2, column 2: expected a row 3 wide"),
        ("Sab\na\nb\ncdE", "line 2, column 2: expected a row 3 wide"),
        ("SaE\naSb", "line 2, column 2: expected one start `S`, found a second"),
        ("SEE", "line 1, column 3: expected one summit `E`, found a second"),
        ("abE", "line 1, column 4: expected one start `S`, found none"),
        ("Sb\nab", "line 2, column 3: expected one summit `E`, found none"),
    ] {
        let found = fewest_steps(text).unwrap_err().to_string();
        assert!(found.starts_with(error), "{text:?}: {found}");
    }
}

#[test]
fn the_library_has_the_size_limit_too() {
    let text = "a".repeat((256 << 20) + 1);
    assert!(fewest_steps(&text).unwrap_err().to_string().contains("256 MiB"));
}
