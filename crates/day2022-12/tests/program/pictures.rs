use std::fs::{self, File};
use std::io::BufReader;

use common::picture::Colour;
use common::{Grid, Point};
use day2022_12::{Heightmap, shortest_routes};
use itertools::Itertools;

use crate::{ANSWERS, Done, EXAMPLE, Folder};

/// Each image of a picture of the example, as the cells that it leaves, and their seconds in all.
fn decode(folder: &Folder, args: &str) -> (Vec<Grid<Colour>>, f64) {
    folder.run(&format!("map.txt --png map.png {args}"));
    let file = BufReader::new(File::open(folder.path("map.png")).unwrap());
    let mut png = png::Decoder::new(file).read_info().unwrap();
    let scale = png.info().width / 8;
    let mut bytes = vec![0; png.output_buffer_size().unwrap()];
    let (mut images, mut seconds) = (vec![Grid::from_fn(8, 5, |_| Colour(0, 0, 0))], 0.0);
    while let Ok(frame) = png.next_frame(&mut bytes) {
        let control = png.info().frame_control.unwrap_or_default();
        seconds += f64::from(control.delay_num) / f64::from(control.delay_den);
        let mut cells = images[images.len() - 1].clone();
        for (i, &[red, green, blue]) in (0..frame.width * frame.height).zip(bytes.as_chunks().0) {
            let (x, y) = (control.x_offset + i % frame.width, control.y_offset + i / frame.width);
            cells[Point::new((x / scale).into(), (y / scale).into())] = Colour(red, green, blue);
        }
        images.push(cells);
    }
    (images.split_off(1), seconds)
}

#[test]
fn arrows_lead_from_the_start_to_the_summit() {
    for (part, steps) in [(1, 31), (2, 29)] {
        let stdout = Folder::new().run(&format!("map.txt --show --part {part}")).stdout;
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
fn without_a_route_the_search_stays_shown() {
    let folder = Folder::new();
    folder.write("cut.txt", "SabxyE\naabxyz");
    folder.run("cut.txt --show").is(1, "Sab··E\naab···\n", "no route");
}

#[test]
fn the_png_has_the_routes_over_ground_that_lightens_with_height() {
    let (map, routes) = (Heightmap::parse(EXAMPLE).unwrap(), shortest_routes(EXAMPLE).unwrap());
    let [one, two] = [routes.from_start.unwrap(), routes.from_lowest.unwrap()];
    let mut shades = Vec::new();
    for (args, one, two) in
        [("", &one[..], &two[..]), ("--part 1", &one, &[]), ("--part 2", &[], &two)]
    {
        let [image] = &decode(&Folder::new(), args).0[..] else { panic!("not one image") };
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
fn the_animation_spreads_then_walks_and_ends_on_the_still() {
    let folder = Folder::new();
    let still = decode(&folder, "--part 1").0.remove(0);
    let (images, seconds) = decode(&folder, "--part 1 --animate");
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
    let (images, _) = decode(&Folder::new(), "--part 2 --animate");
    // This square is 30 steps from the summit, and part 2 takes 29.
    let beyond = Point::new(1, 0);
    assert!(images.iter().map(|image| image[beyond]).all_equal());
}

#[test]
fn a_png_never_replaces_an_input() {
    let folder = Folder::new();
    folder.write("map.png", EXAMPLE);
    folder.write("notes.txt", "mine");
    folder.run("map.txt --png ./map.txt").is(1, "", "is the input");
    folder.run("map.txt --png notes.txt").is(1, "", "is a text file");
    let redirected = File::open(folder.path("map.png")).unwrap();
    let done = folder.command("- --png map.png").stdin(redirected).output().unwrap();
    Done::from(done).is(1, "", "is the input");
    for name in ["map.txt", "map.png"] {
        assert_eq!(fs::read_to_string(folder.path(name)).unwrap(), EXAMPLE);
    }
    folder.run("map.txt --png new.png").is(0, ANSWERS, "wrote new.png");
    folder.run("map.txt --png new.png").is(0, ANSWERS, "wrote new.png");
}

#[test]
fn a_large_map_is_solved_but_not_drawn() {
    let folder = Folder::new();
    folder
        .write("big.txt", day2022_12::generate(day2022_12::Terrain::Plain, 1000, 1001, 0).unwrap());
    folder.run("big.txt --png big.png").is(1, "", "limit of 1,000,000 cells");
    assert!(!folder.path("big.png").exists());
    folder.run("big.txt --part 1").is(0, "1999\n", "");
}
