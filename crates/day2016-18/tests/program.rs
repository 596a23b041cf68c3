//! The binary. What all days share is tested in 2022-12.

use std::fs::{self, File};
use std::io::BufReader;
use std::process::Command;

use common::picture::Colour;
use itertools::Itertools;

/// The exit status, standard output and standard error.
fn run(args: &[&str]) -> (i32, String, String) {
    let done = Command::new(env!("CARGO_BIN_EXE_day2016-18")).args(args).output().unwrap();
    let [stdout, stderr] =
        [done.stdout, done.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (done.status.code().unwrap(), stdout, stderr)
}

#[test]
fn cases_that_expose_known_mistakes() {
    for line in include_str!("cases/expected.tsv").lines().skip(1) {
        let [name, rows, part1, part2, mistake] = line.split('\t').collect_array().unwrap();
        let path = format!("tests/cases/{name}.txt");
        let (code, stdout, _) =
            if rows == "-" { run(&[&path]) } else { run(&[&path, "--rows", rows]) };
        let expected = match (part1, part2) {
            ("error", _) => (1, String::new()),
            (_, "-") => (0, format!("Part 1: {part1}\n")),
            _ => (0, format!("Part 1: {part1}\nPart 2: {part2}\n")),
        };
        assert_eq!((code, stdout), expected, "{mistake}");
    }
}

#[test]
fn rows_leaves_no_part_2() {
    let (code, stdout, stderr) = run(&["example", "--rows", "10", "--part", "2"]);
    assert_eq!((code, stdout.as_str()), (1, ""));
    assert!(stderr.contains("no such part"), "{stderr}");
    assert!(run(&["example", "--rows", "10", "--json"]).1.ends_with("\"38\",\"part2\":null}\n"));
    assert_eq!(run(&["example", "--rows", "ten"]).0, 2);
}

#[test]
fn a_long_run_is_split_and_draws_no_bar_in_a_pipe() {
    let (_, stdout, stderr) = run(&["tests/cases/all-safe.txt", "--rows", "2000000000"]);
    assert_eq!(stdout, "Part 1: 14000000000\n");
    assert_eq!(stderr.lines().count(), 1, "{stderr}");
}

#[test]
fn plain_text_is_exactly_the_rows() {
    let shown = run(&["example-small", "--rows", "3", "--show", "--animate"]).1;
    assert_eq!(shown, "..^^.\n.^^^^\n^^..^\nPart 1: 6\n");
    assert_eq!(run(&["example", "--show"]).1.lines().count(), 40 + 2);
}

#[test]
fn a_picture_too_large_or_empty_is_refused_before_the_count() {
    for (rows, cause) in
        [("100001", "1,000,000 cells"), ("99999999999999", "1,000,000 cells"), ("0", "nothing")]
    {
        let (code, stdout, stderr) = run(&["example", "--rows", rows, "--show"]);
        assert_eq!((code, stdout.as_str()), (1, ""));
        assert!(stderr.contains(cause), "{stderr}");
    }
}

/// The colours of a picture of the example, as each image of the file leaves them.
fn images(extra: &[&str]) -> Vec<Vec<Colour>> {
    const SCALE: usize = 24;
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("room.png");
    run(&[&["example", "--rows", "10", "--png", path.to_str().unwrap()], extra].concat());
    let mut reader =
        png::Decoder::new(BufReader::new(File::open(&path).unwrap())).read_info().unwrap();
    assert_eq!(reader.info().size(), (240, 240));
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let (mut cells, mut images) = (vec![Colour(0, 0, 0); 100], Vec::new());
    while let Ok(frame) = reader.next_frame(&mut pixels) {
        let corner = reader.info().frame_control.map_or((0, 0), |at| (at.x_offset, at.y_offset));
        for (y, x) in (0..frame.height).cartesian_product(0..frame.width) {
            let pixel = &pixels[3 * (y * frame.width + x) as usize..];
            let cell = (y + corner.1) as usize / SCALE * 10 + (x + corner.0) as usize / SCALE;
            cells[cell] = Colour(pixel[0], pixel[1], pixel[2]);
        }
        images.push(cells.clone());
    }
    images
}

#[test]
fn the_png_is_the_room_and_the_animation_explains_it_then_ends_on_it() {
    let first = fs::read_to_string("../../inputs/2016-18/example.txt").unwrap().parse().unwrap();
    let tiles = day2016_18::rows(&first).take(10).join("");
    let room = tiles
        .chars()
        .map(|tile| if tile == '^' { Colour::DARK } else { Colour::LIGHT })
        .collect_vec();
    assert_eq!(images(&[]), std::slice::from_ref(&room));

    let images = images(&["--animate"]);
    let [default, frames @ ..] = &images[..] else { panic!("no images") };
    assert_eq!((default, frames.last().unwrap()), (&room, &room));
    let lit = |frame: &[Colour]| {
        let lights = [Colour::SKY, Colour::BLUE, Colour::YELLOW, Colour::RED];
        frame.iter().positions(|colour| lights.contains(colour)).collect_vec()
    };
    assert_eq!(lit(&frames[0]), [0, 1, 10]);
    assert_eq!(lit(&frames[5]), [4, 5, 6, 15]);
    let known = |frame: &Vec<_>| frame.iter().zip(&room).filter(|(a, b)| a == b).count();
    assert_eq!(frames[6..].iter().map(known).collect_vec(), [20, 30, 40, 50, 60, 70, 80, 90, 100]);
}
