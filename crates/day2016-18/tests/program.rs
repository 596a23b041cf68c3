//! The binary and its pictures. What all days share is tested in `common`.

use std::fs;

use common::picture::Colour;
use day2016_18::{rows, safe_tiles_plainly};
use itertools::Itertools;
use testing::{Done, Finish, Folder, Frames, Rgb};

const BINARY: &str = env!("CARGO_BIN_EXE_day2016-18");
const EXAMPLE: &str = ".^^.^.^^^^";

fn folder_with(row: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::default();
    folder.write("row.txt", row);
    folder
}

fn run(row: impl AsRef<[u8]>, args: &str) -> Done {
    folder_with(row).command(BINARY, &format!("row.txt {args}")).finish()
}

#[test]
fn each_edge_case_gives_its_expected_answer() {
    for line in include_str!("cases/expected.tsv").lines().skip(1) {
        let [name, rows, part1, part2, mistake] = line.split('\t').collect_array().unwrap();
        let row = fs::read(format!("tests/cases/{name}.txt")).unwrap();
        let done = if rows == "-" { run(row, "") } else { run(row, &format!("--rows {rows}")) };
        let expected = match (part1, part2) {
            ("error", _) => (Some(1), String::new()),
            (_, "-") => (Some(0), format!("Part 1: {part1}\n")),
            _ => (Some(0), format!("Part 1: {part1}\nPart 2: {part2}\n")),
        };
        assert_eq!((done.code, done.stdout), expected, "{mistake}");
    }
}

#[test]
fn the_rows_option_skips_part_2() {
    run(EXAMPLE, "--rows 10 --part 2").prints(1, "", "no such part");
    run(EXAMPLE, "--rows 10 --json").stdout_has(0, "\"38\",\"part2\":null}\n");
    run(EXAMPLE, "--rows ten").prints(2, "", "invalid value");
}

#[test]
fn a_long_run_that_threads_share_loses_no_row() {
    // At an even width the first row comes round again, so the count is a multiple of one round's.
    let first = EXAMPLE.parse().unwrap();
    let period = 1 + rows(&first).skip(1).position(|row| row == first).unwrap();
    let rounds = 2_000_000_000 / period as u64;
    let safe = rounds * safe_tiles_plainly(&first, period);
    let done = run(EXAMPLE, &format!("--rows {}", rounds * period as u64));
    done.prints(0, &format!("Part 1: {safe}\n"), "row.txt");
}

#[test]
#[cfg(unix)]
fn a_long_run_draws_a_bar_on_a_terminal_and_none_in_a_pipe() {
    let (folder, mut terminal) = (folder_with(EXAMPLE), testing::Terminal::open(80));
    let endless = || folder.command(BINARY, "row.txt --rows 100000000000000");
    let mut piped = endless().spawn().unwrap();
    let mut shown = endless().stderr(terminal.stream()).spawn().unwrap();
    // The piped one started first, so by now it is past the bar's delay too.
    for _ in 0..5 {
        terminal.read_through(" left");
    }
    piped.kill().and(shown.kill()).unwrap();
    assert_eq!(shown.finish().code, None);
    assert_eq!(piped.finish().stderr, "2016-18 Like a Rogue: row.txt\n");
}

#[test]
fn the_picture_in_a_pipe_is_exactly_the_rows() {
    run("..^^.", "--rows 3 --show --animate").prints(
        0,
        "..^^.\n.^^^^\n^^..^\nPart 1: 6\n",
        "row.txt",
    );
    assert_eq!(run(EXAMPLE, "--show").succeeds().stdout.lines().count(), 40 + 2);
}

#[test]
fn a_picture_too_large_or_empty_is_refused_before_the_count() {
    for (rows, cause) in
        [("100001", "1,000,000 cells"), ("99999999999999", "1,000,000 cells"), ("0", "is empty")]
    {
        run(EXAMPLE, &format!("--rows {rows} --show")).prints(1, "", cause);
    }
}

/// The colours of a picture of the example, as each image of the file leaves them.
fn images(args: &str) -> Vec<Vec<Colour>> {
    let folder = folder_with(EXAMPLE);
    let done = folder.command(BINARY, &format!("row.txt --rows 10 --png room.png {args}")).finish();
    done.prints(0, "Part 1: 38\n", "wrote room.png");
    let colours = |cells: Vec<Rgb>| cells.into_iter().map(|[r, g, b]| Colour(r, g, b)).collect();
    Frames::read(&folder.path("room.png"), 10).images.into_iter().map(colours).collect()
}

#[test]
fn the_png_shows_the_room_and_the_animation_ends_on_the_same_image() {
    let tiles = rows(&EXAMPLE.parse().unwrap()).take(10).join("");
    let room = tiles
        .chars()
        .map(|tile| if tile == '^' { Colour::DARK } else { Colour::LIGHT })
        .collect_vec();
    assert_eq!(images(""), std::slice::from_ref(&room));

    let images = images("--animate");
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
