//! The binary and its pictures. What all days share is tested in `common`.

use common::picture::Colour;
use common::{Grid, Point};
use day2022_12::{Heightmap, Terrain, generate, shortest_routes};
use itertools::Itertools;
use testing::{Done, Finish, Folder, Frames, Rgb};

const EXAMPLE: &str = "Sabqponm\nabcryxxl\naccszExk\nacctuvwj\nabdefghi\n";

fn run_in(folder: &Folder, map: &str, args: &str) -> Done {
    folder.write("map.txt", map);
    folder.command(env!("CARGO_BIN_EXE_day2022-12"), &format!("map.txt {args}")).finish()
}

fn run(map: &str, args: &str) -> Done {
    run_in(&Folder::default(), map, args)
}

/// The images of a picture of the example, and their seconds in all.
fn decode(args: &str) -> (Vec<Grid<Colour>>, f64) {
    let folder = Folder::default();
    run_in(&folder, EXAMPLE, &format!("--png map.png {args}")).stderr_has(0, "wrote map.png");
    let Frames { images, seconds } = Frames::read(&folder.path("map.png"), 8);
    let grid = |cells: &Vec<Rgb>| {
        Grid::from_fn(8, 5, |at| cells[(8 * at.y + at.x) as usize])
            .map(|&[r, g, b]| Colour(r, g, b))
    };
    (images.iter().map(grid).collect(), seconds)
}

#[test]
fn the_other_part_still_runs_when_one_has_no_route() {
    run(EXAMPLE, "").prints(0, "Part 1: 31\nPart 2: 29\n", "2022-12 Hill Climbing Algorithm");
    run("SzabcdefghijklmnopqrstuvwxyE", "").prints(
        1,
        "Part 2: 25\n",
        "part 1 has no answer: no route",
    );
    run("Sab\r\na!E", "").prints(1, "", "map.txt: line 2, column 2: expected");
}

#[test]
fn arrows_lead_from_the_start_to_the_summit() {
    for (part, steps) in [(1, 31), (2, 29)] {
        let stdout = run(EXAMPLE, &format!("--show --part {part}")).succeeds().stdout.clone();
        let picture = Grid::parse(&stdout.lines().take(5).join("\n")).unwrap();
        let step =
            |glyph| Some(Point::DIRECTIONS["↑→↓←".chars().position(|arrow| arrow == glyph)?]);
        assert_eq!(stdout.chars().filter_map(step).count(), steps);
        let first = if part == 1 { Point::ORIGIN } else { Point::new(0, 4) };
        let last = (0..steps).fold(first, |at, _| at + step(picture[at]).unwrap());
        assert_eq!(picture[last], 'E');
        assert!(!stdout.contains(['·', '\x1b']), "{stdout}");
    }
}

#[test]
fn without_a_route_the_picture_shows_the_searched_area() {
    run("SabxyE\naabxyz", "--show").prints(1, "Sab··E\naab···\n", "no route");
}

#[test]
fn the_png_has_the_routes_over_ground_that_lightens_with_height() {
    let (map, routes) = (Heightmap::parse(EXAMPLE).unwrap(), shortest_routes(EXAMPLE).unwrap());
    let [one, two] = [routes.from_start.unwrap(), routes.from_lowest.unwrap()];
    let mut shades = Vec::new();
    for (args, one, two) in
        [("", &one[..], &two[..]), ("--part 1", &one, &[]), ("--part 2", &[], &two)]
    {
        let [image] = &decode(args).0[..] else { panic!("not one image") };
        for (square, &colour) in image.iter() {
            match square {
                _ if square == map.start() => assert_eq!(colour, Colour::YELLOW),
                _ if square == map.summit() => assert_eq!(colour, Colour::RED),
                _ if two.contains(&square) => assert_eq!(colour, Colour::SKY),
                _ if one.contains(&square) => assert_eq!(colour, Colour::ORANGE),
                _ => shades.push((map.heights()[square], colour.0)),
            }
        }
    }
    let shades = shades.into_iter().sorted().dedup().collect_vec();
    assert!(shades.iter().all(|(_, shade)| (Colour::DARK.0..=Colour::LIGHT.0).contains(shade)));
    assert!(shades.len() > 2 && shades.is_sorted_by(|a, b| a.0 < b.0 && a.1 < b.1), "{shades:?}");
}

#[test]
fn the_animation_shows_the_search_then_the_routes_then_the_finished_picture() {
    let still = decode("--part 1").0.remove(0);
    let (images, seconds) = decode("--part 1 --animate");
    assert_eq!((&images[0], &images[images.len() - 1]), (&still, &still));
    assert!((3.0..6.0).contains(&seconds), "{seconds}");

    let count = |image: &Grid<Colour>, is: fn(Colour) -> bool| {
        image.iter().filter(|cell| is(*cell.1)).count()
    };
    let progress = images[1..].iter().map(|image| {
        (
            count(image, |colour| colour == Colour::ORANGE),
            count(image, |colour| colour.2 > colour.0),
        )
    });
    let (spreading, walking): (Vec<_>, Vec<_>) = progress.partition(|&(_, searched)| searched > 0);
    assert!(
        spreading.len() > 25 && spreading.is_sorted() && walking.len() > 25 && walking.is_sorted()
    );
    assert_eq!((spreading.last(), walking.last()), (Some(&(0, 38)), Some(&(30, 0))));
}

#[test]
fn the_search_goes_no_further_than_the_route() {
    let (images, _) = decode("--part 2 --animate");
    // This square is 30 steps from the summit, and part 2 takes 29.
    let beyond = Point::new(1, 0);
    assert!(images.iter().map(|image| image[beyond]).all_equal());
}

#[test]
fn a_large_map_is_solved_but_not_drawn() {
    let (folder, map) = (Folder::default(), generate(Terrain::Flat, 1000, 1001, 0).unwrap());
    run_in(&folder, &map, "--png big.png").prints(1, "", "limit of 1,000,000 cells");
    assert!(!folder.path("big.png").exists());
    run(&map, "--part 1").prints(0, "1999\n", "map.txt");
}
