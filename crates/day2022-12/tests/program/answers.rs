use std::fs::File;
use std::io::{self, Write};

use crate::{ANSWERS, Done, EXAMPLE, Folder};

#[test]
fn output_comes_in_four_forms() {
    let folder = Folder::new();
    folder.run("map.txt").is(0, ANSWERS, "2022-12 Hill Climbing Algorithm: map.txt\n");
    folder.run("map.txt --part 2").is(0, "29\n", "");
    let json = "{\"day\":\"2022-12\",\"input\":\"map.txt\",\"part1\":\"31\",\"part2\":\"29\"}\n";
    folder.run("map.txt --json").is(0, json, "");
    for stage in ["parse: ", "part 1: ", "part 2: "] {
        folder.run("map.txt --time").is(0, ANSWERS, stage);
    }
}

#[test]
fn bad_usage_exits_2_and_bad_input_1() {
    let folder = Folder::new();
    for args in ["--part 3", "--rows 3", "a b", "--show --json"] {
        folder.run(args).is(2, "", "error");
    }
    folder.write("bad.txt", "Sab\r\na!E");
    folder.run("bad.txt").is(1, "", "error: bad.txt: line 2, column 2: expected");
    folder.run("gone.txt").is(1, "", "error: gone.txt: cannot open");
    folder.run(".").is(1, "", "folder");
    folder.run("").is(1, "", "no input");
}

#[test]
fn a_part_without_a_route_leaves_the_other_answered() {
    let folder = Folder::new();
    folder.write("cut.txt", "SzabcdefghijklmnopqrstuvwxyE");
    folder.run("cut.txt").is(1, "Part 2: 25\n", "part 1 has no answer: no route");
    folder.run("cut.txt --part 2").is(0, "25\n", "");
}

#[test]
fn the_default_input_is_the_best_there_is_from_any_folder() {
    let folder = Folder::new();
    folder.write("deep/er/.keep", "");
    for (name, says) in [
        ("example.txt", "example.txt (an example, not your own"),
        ("sample.txt", "sample.txt (a sample, not your own"),
        ("input.txt", "inputs/2022-12/input.txt\n"),
    ] {
        folder.write(&format!("inputs/2022-12/{name}"), EXAMPLE);
        let done = folder.command("").current_dir(folder.path("deep/er")).output().unwrap();
        Done::from(done).is(0, ANSWERS, says);
    }
    folder.run("example").is(0, ANSWERS, "example.txt");
    folder.run("sample.txt").is(0, ANSWERS, "inputs/2022-12/sample.txt");
}

#[test]
#[cfg(unix)]
fn standard_input_is_read_only_when_that_cannot_hang() {
    let folder = Folder::new();
    let piped = |args, close| {
        let (reader, mut writer) = io::pipe().unwrap();
        writer.write_all(EXAMPLE.as_bytes()).unwrap();
        let _idle = if close { None } else { Some(writer.try_clone().unwrap()) };
        drop(writer);
        Done::from(folder.command(args).stdin(reader).output().unwrap())
    };
    piped("", true).is(0, ANSWERS, "standard input");

    folder.write("inputs/2022-12/input.txt", "SbcdefghijklmnopqrstuvwxyE");
    piped("", false).is(0, "Part 1: 25\nPart 2: 25\n", "pass `-`");
    piped("-", true).is(0, ANSWERS, "standard input");
    let file = File::open(folder.path("map.txt")).unwrap();
    Done::from(folder.command("").stdin(file).output().unwrap()).is(0, ANSWERS, "standard input");
}

#[test]
fn a_file_from_powershell_in_another_script_is_read() {
    let folder = Folder::new();
    let text = format!("\u{feff}{}", EXAMPLE.replace('\n', "\r\n"));
    folder
        .write("моя карта.txt", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let done = folder.command("").arg(folder.path("моя карта.txt")).output().unwrap();
    Done::from(done).is(0, ANSWERS, "моя карта.txt");
}
