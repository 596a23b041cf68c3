//! Days that are written with `solution!`, run through the real commands.

use crate::scratch::Scratch;

fn with_day(day: &str, source: &str) -> Option<Scratch> {
    let scratch = Scratch::new()?;
    scratch.run(&format!("new {day}")).succeeds();
    scratch.write(&format!("crates/day{day}/src/lib.rs"), source);
    Some(scratch)
}

#[test]
fn a_days_compile_errors_say_what_is_expected() {
    let Some(scratch) = Scratch::new() else { return };
    scratch.run("new 2017-22").succeeds();
    let check = |source: &str| {
        scratch.write("crates/day2017-22/src/lib.rs", source);
        scratch.cargo("build --lib -p day2017-22")
    };
    for returned in
        ["Vec<u8>", "()", "Option<Vec<u8>>", "Result<(), String>", "anyhow::Result<Option<u32>>"]
    {
        let done =
            check(&format!("common::solution!(a, a); fn a(_: &str) -> {returned} {{ todo!() }}"));
        done.stderr_has(101, "a part's answer cannot be")
            .stderr_has(101, "a part returns something printable")
            .stderr_has(101, "but not both");
    }
    let mismatch = "common::solution!(str::len, a, a);\nfn a(_: &[u8]) -> u8 { 0 }";
    check(mismatch).stderr_has(101, "expected `&[u8]`, found `&usize`");
    let by_value = "common::solution!(Vec::from, a, a);\nfn a(_: Vec<u8>) -> u8 { 0 }";
    check(by_value).stderr_has(101, "lib.rs:2:4").lacks("macros.rs");
    for line in ["parse, str::len", "self::parse, |_| 0, final_newline = true"] {
        let source = format!("common::solution!({line}); fn parse(text: &str) -> &str {{ text }}");
        check(&source).stderr_has(101, "needs part 2 as well");
    }
    check("common::solution!(a);").stderr_has(101, "expected `solution!(parse, part1, part2)`");
}

#[test]
fn a_copied_file_takes_the_day_of_its_package() {
    let Some(scratch) = Scratch::new() else { return };
    for day in ["2017-23", "2017-24"] {
        scratch.run(&format!("new {day}")).succeeds();
        scratch.write(
            &format!("crates/day{day}/src/lib.rs"),
            "common::solution!(str::len, str::trim);",
        );
        scratch.case(&format!("{day}/input"), day, "");
        scratch.cargo(&format!("run -p day{day}")).prints(
            0,
            &format!("Part 1: 7\nPart 2: {day}\n"),
            day,
        );
    }
}

#[test]
fn a_day_is_verified_against_its_stored_answers_with_its_stored_args() {
    let source = "common::solution!(str::len, part1, |length| length, options = Options);
        #[derive(clap::Args)] struct Options { #[arg(long, default_value_t = 1)] times: usize }
        fn part1(length: &usize, options: &Options) -> usize { length * options.times }";
    let Some(scratch) = with_day("2016-01", source) else { return };
    scratch.case("2016-01/example", "abc", "args = ['--times', '5']\npart1 = 15\npart2 = 3");
    scratch.case("2016-01/input", "abcd", "part1 = 4");
    scratch.run("verify").stdout_has(0, "3 ok");
    scratch.case("2016-01/example", "abc", "part1 = 15");
    scratch.run("verify").stdout_has(1, "expected \"15\", but got \"3\"");
}

#[test]
fn a_day_that_asks_for_it_gets_one_final_newline_and_errors_keep_their_line() {
    let source =
        "common::solution!(parse, |text| text.escape_debug(), |_| 0, final_newline = true);
        fn parse(text: &str) -> anyhow::Result<&str> {
            for line in text.lines() { common::parse::from_str::<u8>(line)?; }
            Ok(text)
        }";
    let Some(scratch) = with_day("2016-02", source) else { return };
    let saved = ["1\n2", "1\n2\n", "1\r\n2\r\n", "\u{feff}1\r2\r\n\n \n"];
    for (index, text) in saved.into_iter().enumerate() {
        scratch.case(&format!("2016-02/{index}"), text, r"part1 = '1\n2\n'");
    }
    scratch.run("verify").stdout_has(0, "4 ok");
    scratch.case("2016-02/input", "1\nx\n", "");
    scratch.run("run").stdout_has(1, "line 2, column 1: ");
}

const NONE_FOR_PART_2: &str =
    "common::solution!(|text| (text.len(), None::<u32>), |(a, _)| a, |(_, b)| b);";

#[test]
fn none_for_part_2_of_an_events_last_day_means_that_there_is_no_such_part() {
    let Some(scratch) = with_day("2016-25", NONE_FOR_PART_2) else { return };
    scratch.case("2016-25/input", "abc", "");
    scratch.cargo("run -p day2016-25").prints(0, "Part 1: 3\n", "2016-25");
    scratch.run("run").stdout_has(0, "part 1: 3").lacks("part 2");
    scratch.run("record").stdout_has(0, "stored 3");
    scratch.run("bench --markdown").stdout_has(0, "| 2016-25 | ⭐ |");
}

#[test]
fn on_another_day_none_is_a_failure_but_bench_times_the_other_part() {
    let Some(scratch) = with_day("2016-12", NONE_FOR_PART_2) else { return };
    scratch.case("2016-12/input", "abc", "part1 = 3");
    scratch.run("run").stdout_has(1, "part 2: failed: found no answer");
    scratch.run("bench --json").stdout_has(0, r#""part2_ns":null"#).lacks(r#""part1_ns":null"#);

    scratch.case("2016-12/input", "abc", "part1 = 3\npart2 = 4");
    scratch.run("bench").stderr_has(1, "part 2: found no answer");
    scratch.run("verify").stdout_has(1, "1 ok, 1 error");
}

#[test]
fn a_day_may_use_unsafe_code() {
    let source = "common::solution!(|text| unsafe { text.get_unchecked(1..) }, str::len);";
    let Some(scratch) = with_day("2016-03", source) else { return };
    scratch.case("2016-03/input", "abc", "part1 = 'bc'");
    scratch.run("verify").stdout_has(0, "1 ok");
}
