use std::{fs, io};

use itertools::Itertools;
use rustix::process::{Pid, Signal, test_kill_process};
use serde_json::{Value, json};

use crate::scratch::{self, Done, Finish, Scratch, wait_for};

const BOTH: &str = "part1 = 1\npart2 = 2";

/// Such as `example 1 ok`.
fn statuses(done: &Done) -> Vec<String> {
    let rows: Vec<Value> = serde_json::from_str(&done.stdout).unwrap();
    let status = |row: &Value| format!("{} {} {}", row["input"], row["part"], row["status"]);
    rows.iter().map(|row| status(row).replace('"', "")).collect()
}

/// A killed process that nobody has reaped yet counts as gone.
fn wait_until_gone(pid: &str) {
    wait_for(10, || {
        let is_zombie =
            fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| stat.contains(") Z "));
        let is_gone = test_kill_process(Pid::from_raw(pid.parse().unwrap()).unwrap()).is_err();
        (is_zombie || is_gone).then_some(())
    });
}

#[test]
fn right_answers_pass_whatever_the_day_prints() {
    let scratch = Scratch::new().with_puppet("2015-01");
    scratch.case("2015-01/a", "chatter 1\nchatter 2", BOTH);
    scratch.case(
        "2015-01/b",
        "panic\nsay 2",
        "\u{feff}args = ['--suffix', '!']\r\npart2 = '2!'\r\n",
    );
    scratch.case("2015-01/c", "panic", "");
    scratch.case("2015-01/d", "secrets\nchecked", "part1 = 0\npart2 = 'true'");
    scratch.case("2015-01/.hidden", "panic", BOTH);
    scratch.case("2015-02/input", "pasted before `new`", "");

    let done = scratch.run("verify");
    done.is(0, "5 ok, 2 unrecorded").is(0, "2015-01  b      2     ok          2!        2!");
    assert!(!done.stdout.contains('\x1b') && done.stderr.is_empty(), "{done:#?}");
    assert!(done.stdout.lines().nth(1).unwrap().ends_with('s'), "no time in {done:#?}");

    let rows: Value = serde_json::from_str(&scratch.run("verify --json --jobs 1").stdout).unwrap();
    let row = json!({"day": "2015-01", "input": "a", "part": 1, "status": "ok", "expected": "1", "actual": "1"});
    assert_eq!(rows[0], row);
    assert_eq!(fs::read_dir(scratch.path("target/xtask")).unwrap().count(), 0);
}

#[test]
fn each_failure_is_told_apart_and_stops_nothing_else() {
    let scratch = Scratch::new().with_puppet("2015-03");
    let cases = [
        ("abort", "abort\nsay 2", ["panic", "ok"], "SIGABRT"),
        ("absent", "say 1\nabsent", ["ok", "wrong"], "no such part"),
        ("empty", "", ["error", "error"], "the input is empty"),
        ("error", "no luck\nsay 2", ["error", "ok"], "part 1: no luck"),
        ("exit0", "exit 0\nsay 2", ["error", "ok"], "ended early"),
        ("exit3", "say 1\nexit 3", ["ok", "error"], "leaving"),
        ("huge", "huge 2000000\nsay 2", ["error", "ok"], "limit of 1 MiB"),
        ("late", "say 1\nsay 2\npanic-at-the-end", ["ok", "panic"], "late part 2"),
        ("lines", "say 1\\n\nsay 2", ["wrong", "ok"], "but got\n    |1|\n    ||"),
        ("panic", "panic ouch\nsay 2", ["panic", "ok"], "ouch (at crates/day2015-03/src/main.rs:"),
        ("parse", "say 1\nparse 300", ["error", "error"], "line 2, column 7"),
        ("unwritten", "say 1", ["ok", "wrong"], "not written yet"),
        ("wrong", "say 01\nsay 2 \nx", ["wrong", "wrong"], "expected \"2\", but got \"2 \""),
    ];
    let mut expected = Vec::new();
    for (name, script, statuses, _) in cases {
        scratch.case(&format!("2015-03/{name}"), script, BOTH);
        expected.extend([1, 2].map(|part| format!("{name} {part} {}", statuses[part - 1])));
    }
    scratch.write("inputs/2015-03/x-missing.answers.toml", "part2 = 2");
    scratch.case("2015-03/y-malformed", "say 1", "part1 = 1\npart3 = 3");
    scratch.case("2015-03/z-args", "say 1", "args = ['--nonsense']\npart1 = 1");
    expected.extend(
        ["x-missing 2 missing-input", "y-malformed null error", "z-args 1 error"].map(String::from),
    );

    assert_eq!(statuses(scratch.run("verify --json").is(1, "")), expected);
    let done = scratch.run("verify");
    done.is(1, "inputs/2015-03/y-malformed.answers.toml: line 2, column 1");
    for (.., says) in cases {
        done.is(1, says);
    }
    assert!(!done.stdout.contains(&"x".repeat(1001)), "all of standard error was kept");

    let (reader, writer) = io::pipe().unwrap();
    drop(reader);
    scratch.xtask("verify").stdout(writer).finish().is(1, "checks failed");
}

#[test]
fn a_hang_is_killed_with_all_that_it_started() {
    let scratch = Scratch::new().with_puppet("2015-04");
    scratch.case("2015-04/a", "hang pids-a\nsay 2", BOTH);
    scratch.case("2015-04/b", "say 1\nhang pids-b", BOTH);
    let done = scratch.run("verify --json --timeout 2");
    assert_eq!(
        statuses(done.is(1, "killed after 2s")),
        ["a 1 timeout", "a 2 ok", "b 1 ok", "b 2 timeout"]
    );
    for pids in ["pids-a", "pids-b"] {
        scratch.read(pids).unwrap().split_whitespace().for_each(wait_until_gone);
    }
}

#[test]
fn each_part_has_the_whole_timeout() {
    let scratch = Scratch::new().with_puppet("2015-05");
    scratch.case("2015-05/slow", "sleep 2100\nsleep 2100", "part1 = 2100\npart2 = 2100");
    scratch.run("verify --timeout 4").is(0, "2 ok");
}

#[test]
fn an_interrupted_verify_leaves_no_day_running() {
    let scratch = Scratch::new().with_puppet("2015-06");
    scratch.case("2015-06/a", "hang pids", BOTH);
    for signal in [Signal::INT, Signal::TERM, Signal::KILL] {
        let verify = scratch.xtask("verify --timeout 1000").spawn().unwrap();
        let pids = wait_for(600, || scratch.read("pids").filter(|pids| pids.ends_with('\n')));
        scratch::send(&verify, signal);
        let done = verify.finish();
        assert_eq!((done.code, done.stdout.as_str()), (None, ""));
        let (day, helper) = pids.split_whitespace().collect_tuple().unwrap();
        wait_until_gone(day);
        if signal != Signal::KILL {
            wait_until_gone(helper);
        }
        fs::remove_file(scratch.path("pids")).unwrap();
    }
}

#[test]
fn a_failed_build_never_passes_on_its_old_binary() {
    let scratch = Scratch::new().with_puppet("2015-07").with_puppet("2016-07");
    scratch.case("2015-07/a", "say 1", "part1 = 1");
    scratch.case("2016-07/b", "say 1", "part1 = 1");
    scratch.run("verify").is(0, "2 ok");

    scratch.write("crates/day2015-07/src/main.rs", "fn main() { broken }");
    assert_eq!(
        statuses(scratch.run("verify --json").is(1, "broken")),
        ["a 1 build-failed", "b 1 ok"]
    );
    scratch.run("verify 2016").is(0, "1 ok");
    scratch.run("verify day2016-7").is(0, "1 ok");
    fs::remove_dir_all(scratch.path("inputs/2015-07")).unwrap();
    assert_eq!(
        statuses(scratch.run("verify --json").is(1, "")),
        ["null null build-failed", "b 1 ok"]
    );
}

#[test]
fn checking_nothing_is_a_failure() {
    let scratch = Scratch::new();
    scratch.run("verify").is(1, "nothing was checked");
    scratch.case("2015-08/a", "say 1", "# none yet");
    scratch.run("verify").is(1, "nothing was checked");
    scratch.run("verify 2015-08 2019").is(1, "no day here matches 2019");
    scratch.case("2015-08/a", "say 1", "part1 = 1");
    scratch.run("verify").is(1, "there is no crate");
    scratch.write("inputs/2015-09", "not a folder");
    scratch.run("verify").is(1, "cannot list");
    for usage in ["soon", "--timeout 0", "--timeout inf", "--jobs 0"] {
        scratch.run(&format!("verify {usage}")).is(2, "invalid value");
    }
}
