use std::env::consts::EXE_SUFFIX;
use std::fs::{self, File};
use std::io::{self, Write};

use testing::Finish;

use crate::{ANSWERS, BINARY, NUMBERS, folder, run};

#[test]
fn output_comes_in_four_forms() {
    let folder = folder();
    let json = "{\"day\":\"2015-01\",\"input\":\"two.txt\",\"part1\":\"5\",\"part2\":\"6\"}\n";
    for (args, stdout) in
        [("two.txt", ANSWERS), ("two.txt --part 2", "6\n"), ("two.txt --json", json)]
    {
        let done = run(&folder, args);
        assert_eq!(done.prints(0, stdout, "Fixture").stderr, "2015-01 Fixture: two.txt\n");
    }
    for stage in ["parse: ", "part 1: ", "part 2: "] {
        run(&folder, "two.txt --time").prints(0, ANSWERS, stage);
    }
    run(&folder, "two.txt --json --act quote").stdout_has(0, r#""part1":"\"\\\t\u001b""#);
}

#[test]
fn bad_usage_exits_2_and_bad_input_1() {
    let folder = folder();
    for (args, cause) in [
        ("--part 3", "invalid value '3'"),
        ("--rows 3", "unexpected argument '--rows'"),
        ("a b", "unexpected argument 'b'"),
        ("--show --json", "cannot be used with"),
        ("two.txt --animate --json", "needs '--png'"),
    ] {
        run(&folder, args).prints(2, "", cause);
    }
    run(&folder, "two.txt --animate --json --png two.png").stdout_has(0, r#""part1":"5""#);
    run(&folder, "gone.txt").prints(1, "", "error: gone.txt: cannot open");
    run(&folder, ".").prints(1, "", "this is a folder");
    run(&folder, "").prints(1, "", "no input");
}

#[test]
fn a_parse_error_names_the_input_and_its_cause() {
    let folder = folder();
    folder.write("bad.txt", "1\r\nx");
    run(&folder, "bad.txt").prints(1, "", "bad.txt: no number: invalid digit found in string");
}

#[test]
fn the_other_part_still_runs_when_one_fails() {
    let folder = folder();
    folder.write("big.txt", "200\n100");
    run(&folder, "big.txt").prints(1, "Part 2: 20000\n", "part 1 has no answer: too much");
    run(&folder, "big.txt --part 2").prints(0, "20000\n", "big.txt").lacks("too much");
    let done = run(&folder, "two.txt --act panic-in-thread");
    done.prints(101, "Part 2: 6\n", "part 1 has no answer: its own words (at ");
}

#[test]
fn a_part_can_recurse_through_250_mib() {
    run(&folder(), "two.txt --act recurse --part 1").prints(0, "250\n", "two.txt");
}

#[test]
fn drawn_letters_are_printed_and_read() {
    let done = run(&folder(), "two.txt --act draw");
    done.stdout_has(0, "Part 1:\n█  █ ███\n");
    assert!(done.stderr.ends_with("part 1 reads as HI\n") && !done.stdout.contains("HI"));
}

#[test]
fn the_default_input_is_chosen_in_order_of_preference_from_any_folder() {
    let folder = folder();
    folder.write("deep/er/.keep", "");
    for (name, says) in [
        ("example.txt", "example.txt (an example, not your own input.txt)\n"),
        ("sample.txt", "sample.txt (a sample, not your own input.txt)\n"),
        ("input.txt", ": ../../inputs/2015-01/input.txt\n"),
    ] {
        folder.write(&format!("inputs/2015-01/{name}"), NUMBERS);
        let done = folder.command(BINARY, "").current_dir(folder.path("deep/er")).finish();
        done.prints(0, ANSWERS, says).lacks("pipe");
    }
    run(&folder, "sample.txt --json").stdout_has(0, r#""input":"inputs/2015-01/sample.txt""#);
    folder.write("inputs/2015-01/example.answers.toml", "part1 = 0");
    run(&folder, "example").prints(0, ANSWERS, "`cargo xtask run 2015-01`");
}

#[test]
fn a_binary_named_for_another_day_warns() {
    let folder = folder();
    // Beside the original, since a copy that is still open somewhere cannot be run.
    let link = format!("{}/day2015-02{EXE_SUFFIX}", env!("CARGO_TARGET_TMPDIR"));
    let _ = fs::remove_file(&link);
    fs::hard_link(BINARY, &link).unwrap();
    let done = folder.command(link, "two.txt").finish();
    done.prints(0, ANSWERS, "this is 2015-02, but its `Solution::DAY` is 2015-01");
}

#[test]
fn standard_input_is_read_only_when_that_cannot_hang() {
    let folder = folder();
    let piped = |args, close| {
        let (reader, mut writer) = io::pipe().unwrap();
        writer.write_all(NUMBERS.as_bytes()).unwrap();
        let _idle = if close { None } else { Some(writer.try_clone().unwrap()) };
        drop(writer);
        folder.command(BINARY, args).stdin(reader).finish()
    };
    piped("", true).prints(0, ANSWERS, "standard input");

    folder.write("inputs/2015-01/input.txt", "7");
    piped("", false).prints(0, "Part 1: 7\nPart 2: 7\n", "pass `-`");
    piped("-", true).prints(0, ANSWERS, "standard input");
    let file = File::open(folder.path("two.txt")).unwrap();
    folder.command(BINARY, "").stdin(file).finish().prints(0, ANSWERS, "standard input");
}

#[test]
fn a_file_from_powershell_in_another_script_is_read() {
    let folder = folder();
    let text = format!("\u{feff}{}", NUMBERS.replace('\n', "\r\n"));
    folder
        .write("мои числа.txt", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let done = folder.command(BINARY, "").arg(folder.path("мои числа.txt")).finish();
    done.prints(0, ANSWERS, "мои числа.txt");
}
