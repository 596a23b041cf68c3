use serde_json::Value;

use crate::scratch::Scratch;

#[test]
fn each_part_has_the_whole_timeout_under_verify_and_bench() {
    let Some(scratch) = Scratch::with_puppet("2015-05") else { return };
    scratch.case(
        "2015-05/input",
        "sleep 2100\nsleep 2100",
        "part1 = 2100\npart2 = 2100\ntimeout = 4",
    );
    scratch.run("verify").stdout_has(0, "2 ok");
    scratch.run("bench").succeeds();
    scratch.case("2015-05/input", "say 1\nsleep 20000", "timeout = 1");
    scratch.run("bench").stderr_has(1, "input part 2: killed");
}

#[test]
fn each_stage_of_the_default_input_gets_a_time_unless_it_is_wrong() {
    let Some(scratch) = Scratch::with_puppet("2019-01") else { return };
    scratch.run("bench").stderr_has(1, "no input to time");
    scratch.case("2019-01/example", "panic", "");
    scratch.case("2019-01/sample", "checked", "part1 = 'false'");
    let done = scratch.run("bench 2019");
    let row: Vec<_> =
        done.stdout_has(0, "part 2").stdout.lines().nth(1).unwrap().split_whitespace().collect();
    let ["2019-01", "sample", parse, part1, "-", total] = row[..] else { panic!("{row:?}") };
    assert!([parse, part1, total].iter().all(|time| time.ends_with('s')), "{row:?}");

    assert_eq!(
        done.stdout.lines().last().unwrap().split_whitespace().collect::<Vec<_>>(),
        ["total", "-", parse, part1, "-", total]
    );

    scratch.case("2019-01/input", "say 2", "part1 = 1");
    scratch.run("bench").stderr_has(1, "input part 1: expected \"1\", but got \"2\"");
}

#[test]
fn one_wrong_day_fails_the_command_and_the_others_are_still_timed() {
    let Some(scratch) = Scratch::with_puppet("2019-05") else { return };
    scratch.add_puppet("2019-06");
    scratch.case("2019-05/input", "say 2", "part1 = 1");
    scratch.case("2019-06/input", "say 1", "part1 = 1");
    scratch.run("bench").stdout_has(1, "2019-06").stderr_has(1, "1 of the days could not be timed");
}

#[test]
fn saved_times_are_compared_and_no_form_has_an_answer() {
    let Some(scratch) = Scratch::with_puppet("2019-02") else { return };
    scratch.case("2019-02/input", "say secret\nsay hidden", "part1 = 'secret'");
    let done = scratch.run("bench --markdown --save");
    done.stdout_has(0, "| Day | Stars | Parse | Part 1 | Part 2 | Total |\n| --- |")
        .stdout_has(0, "| 2019-02 | ⭐ | ");
    done.stdout_has(0, "| Total | 1 | ").lacks("secret").lacks("hidden");

    // A saved time that nothing could be slower than.
    let mut saved: Value =
        serde_json::from_str(&scratch.read("inputs/timings.json").unwrap()).unwrap();
    saved["2019-02"]["total_ns"] = 1_000_000_000_000_u64.into();
    scratch.write("inputs/timings.json", saved.to_string());
    let rows: Value =
        serde_json::from_str(&scratch.run("bench --json").lacks("secret").stdout).unwrap();
    assert_eq!((&rows[0]["change"], &rows[0]["stars"]), (&"faster".into(), &1.into()));
    scratch.run("bench").stdout_has(0, "  change\n").stdout_has(0, "-100% faster");
    assert_eq!(scratch.read("inputs/timings.json").unwrap(), saved.to_string());

    scratch.write("inputs/timings.json", "");
    scratch.run("bench").succeeds().lacks("change");
    scratch.write("inputs/timings.json", "damaged");
    scratch.run("bench --save").stderr_has(1, "inputs/timings.json");
}

#[test]
fn the_last_star_counts_once_all_the_others_are_stored() {
    let Some(scratch) = Scratch::with_puppet("2025-12") else { return };
    scratch.case("2025-12/input", "say 1\nabsent", "part1 = 1");
    for number in 1..=10 {
        scratch.case(&format!("2025-{number:02}/input"), "", "part1 = 1\npart2 = 2");
    }
    for (day_11, stars) in [("part1 = 1", "| ⭐ |"), ("part1 = 1\npart2 = 2", "| ⭐⭐ |")] {
        scratch.case("2025-11/input", "", day_11);
        scratch.run("bench --markdown").stdout_has(0, stars);
    }
}

#[test]
fn a_part_that_memoises_gets_the_time_of_its_first_call() {
    let Some(scratch) = Scratch::with_puppet("2019-03") else { return };
    scratch.case("2019-03/input", "memoise", "");
    let rows: Value = serde_json::from_str(&scratch.run("bench --json").stdout).unwrap();
    // It sleeps that long, so no machine is too fast or too slow for this.
    assert!(rows[0]["part1_ns"].as_u64().unwrap() >= 30_000_000, "{rows}");
    scratch.run("bench").stdout_has(0, "the first call was much slower, and is the time shown");
}

#[test]
fn the_readme_gets_the_table_and_keeps_all_else() {
    let Some(scratch) = Scratch::with_puppet("2019-04") else { return };
    scratch.case("2019-04/input", "say 1", "part1 = 1");
    scratch.write("README.md", "\u{feff}# Mine  \r\nNo last line end");
    scratch.run("bench --readme").stderr_has(0, "Saved the table");
    let first = scratch.read("README.md").unwrap();
    let (before, _) = first.split_once("| 2019-04 | ⭐ | ").unwrap();
    assert!(
        before.starts_with("\u{feff}# Mine  \r\nNo last line end\r\n\r\n## Times\r\n"),
        "{first}"
    );

    let other_day = "| 2018-01 | ⭐⭐ | 1.0s | - | - | 1.0s |\r\n";
    scratch.write(
        "README.md",
        first.replace("| 2019-04", &format!("{other_day}| 2019-04")) + "After.",
    );
    scratch.run("bench --readme").succeeds();
    let second = scratch.read("README.md").unwrap();
    assert!(second.starts_with(&format!("{before}{other_day}| 2019-04 | ")), "{second}");
    assert!(second.contains("| Total | 3 | 1.0s |") && second.ends_with("end -->\r\nAfter."));

    scratch.case("2019-04/input", "", "");
    scratch.case("2019-04/example", "say 1", "");
    scratch
        .run("bench --readme")
        .stderr_has(0, "2019-04 was not updated: its times are from your own input");
    assert_eq!(scratch.read("README.md").unwrap(), second);

    scratch.write("README.md", before);
    scratch.run("bench --readme").stderr_has(1, "<!-- bench:end -->");
    assert_eq!(scratch.read("README.md").unwrap(), before);
}
