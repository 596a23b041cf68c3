use std::{fs, io};

use serde_json::{Value, json};
use testing::{Done, Finish, wait_for};

use crate::scratch::Scratch;
use crate::server::DRAWN;

const BOTH: &str = "part1 = 1\npart2 = 2";

/// Such as `example 1 ok`.
fn statuses(done: &Done) -> Vec<String> {
    let rows: Vec<Value> = serde_json::from_str(&done.stdout).unwrap();
    let status = |row: &Value| format!("{} {} {}", row["input"], row["part"], row["status"]);
    rows.iter().map(|row| status(row).replace('"', "")).collect()
}

/// The day that hung under `name`, and the helper that it started, each held a lock.
fn wait_until_gone(scratch: &Scratch, name: &str) {
    for holder in ["day", "helper"] {
        let file = fs::File::open(scratch.path(&format!("{name}.{holder}"))).unwrap();
        wait_for(10, || file.try_lock().ok());
    }
}

#[test]
fn right_answers_pass_whatever_the_day_prints() {
    let Some(scratch) = Scratch::with_puppet("2015-01") else { return };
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
    done.stdout_has(0, "5 ok, 2 unrecorded")
        .stdout_has(0, "2015-01  b      2     ok          2!        2!");
    assert!(!done.stdout.contains('\x1b') && !done.stderr.contains("debugging"), "{done:#?}");
    assert!(done.stdout.lines().nth(1).unwrap().ends_with('s'), "no time in {done:#?}");

    let rows: Value = serde_json::from_str(&scratch.run("verify --json --jobs 1").stdout).unwrap();
    let row = json!({"day": "2015-01", "input": "a", "part": 1, "status": "ok", "expected": "1", "actual": "1"});
    assert_eq!(rows[0], row);
    assert!(!scratch.path("target").exists(), "something was written outside CARGO_TARGET_DIR");
}

#[test]
fn each_kind_of_failure_has_its_own_status_and_the_other_checks_still_run() {
    let Some(scratch) = Scratch::with_puppet("2015-03") else { return };
    let cases = [
        ("abort", "abort\nsay 2", ["panic", "ok"], "abort part 1: the day ended early"),
        ("absent", "say 1\nabsent", ["ok", "wrong"], "no such part"),
        ("empty", "", ["error", "error"], "the input is empty"),
        ("error", "no luck\nsay 2", ["error", "ok"], "part 1: no luck"),
        ("exit0", "exit 0\nsay 2", ["error", "ok"], "ended early"),
        ("exit3", "say 1\nexit 3", ["ok", "error"], "leaving"),
        ("huge", "huge 2000000\nsay 2", ["error", "ok"], "limit of 1 MiB"),
        ("late", "say 1\nsay 2\npanic-at-the-end", ["ok", "panic"], "late part 2"),
        ("lines", "say 1\\n1\\n\nsay 2", ["wrong", "ok"], "but got\n    |1|\n    |1|\n    ||"),
        ("panic", "panic ouch\nsay 2", ["panic", "ok"], "ouch (at crates"),
        ("parse", "say 1\nparse 300", ["error", "error"], "line 2, column 7"),
        ("spaces", "say 1\\n\nsay  2 \nx", ["ok", "ok"], "spaces"),
        ("thread", "panic-in-thread\nsay 2", ["panic", "ok"], "thread part 1: its own words"),
        ("unwritten", "say 1", ["ok", "wrong"], "not written yet"),
        ("wrong", "say 01\nsay 2 2", ["wrong", "wrong"], "expected \"2\", but got \"2 2\""),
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

    assert_eq!(statuses(scratch.run("verify --json").stderr_has(1, "checks failed")), expected);
    let done = scratch.run("verify");
    done.stdout_has(1, "inputs/2015-03/y-malformed.answers.toml: line 2, column 1");
    for (.., says) in cases {
        done.stdout_has(1, says);
    }
    assert!(!done.stdout.contains(&"x".repeat(1001)), "all of standard error was kept");

    let (reader, writer) = io::pipe().unwrap();
    drop(reader);
    scratch.xtask("verify").stdout(writer).finish().stderr_has(1, "checks failed");
}

#[test]
fn a_hang_is_killed_with_all_that_it_started() {
    let Some(scratch) = Scratch::with_puppet("2015-04") else { return };
    scratch.case("2015-04/a", "hang hung-a\nsay 2", BOTH);
    scratch.case("2015-04/b", "say 1\nhang hung-b", BOTH);
    let done = scratch.run("verify --json --timeout 2");
    assert_eq!(
        statuses(done.stderr_has(1, "killed after 2s")),
        ["a 1 timeout", "a 2 ok", "b 1 ok", "b 2 timeout"]
    );
    for name in ["hung-a", "hung-b"] {
        wait_until_gone(&scratch, name);
    }
}

#[test]
fn an_answers_file_sets_the_timeout_unless_the_flag_does() {
    let Some(scratch) = Scratch::with_puppet("2015-10") else { return };
    scratch.case("2015-10/slow", "sleep 1000", "timeout = 0.2\npart1 = 1000");
    scratch
        .run("verify")
        .stdout_has(1, "killed after 200ms; to allow more time, put `timeout = SECS`")
        .stdout_has(1, "--timeout");
    scratch.run("verify --timeout 60").stdout_has(0, "1 ok");
}

#[test]
fn a_picture_equals_only_its_letters_whatever_character_draws_it() {
    let Some(scratch) = Scratch::with_puppet("2015-11") else { return };
    let other_ink = DRAWN.replace('#', "█").replace('.', " ");
    for (name, stored) in [("a", "HI"), ("b", DRAWN), ("c", "HE"), ("d", &other_ink)] {
        scratch.case(
            &format!("2015-11/{name}"),
            &format!("say {DRAWN}"),
            &format!("part1 = \"{stored}\""),
        );
    }
    let done = scratch.run("verify --json");
    assert_eq!(
        statuses(done.stderr_has(1, "a picture of \"HI\"")),
        ["a 1 ok", "b 1 ok", "c 1 wrong", "d 1 ok"]
    );
}

#[test]
#[cfg(target_os = "linux")]
fn answers_behind_an_odd_name_or_a_dangling_link_are_not_skipped() {
    use std::os::unix::ffi::OsStrExt;

    let Some(scratch) = Scratch::with_puppet("2015-12") else { return };
    scratch.case("2015-12/a", "say 1", "part1 = 1");
    let latin =
        |name: &[u8]| scratch.path("inputs/2015-12").join(std::ffi::OsStr::from_bytes(name));
    fs::write(latin(b"caf\xE9.txt"), "say 1").unwrap();
    fs::write(latin(b"caf\xE9.answers.toml"), "part1 = 2").unwrap();
    scratch.run("verify").stdout_has(1, "1 ok, 1 wrong");

    std::os::unix::fs::symlink("unmounted", scratch.path("inputs/2015-13")).unwrap();
    scratch.run("verify").stderr_has(1, "2015-13 is a broken symlink");
}

#[test]
#[cfg(unix)]
fn an_interrupted_verify_leaves_nothing_running() {
    use rustix::process::Signal;

    let Some(scratch) = Scratch::with_puppet("2015-06") else { return };
    // Under `nohup`, every program that a test starts ignores a hang-up.
    let hangs_up = scratch.command("sh", "-c").arg("kill -HUP $$").finish().code.is_none();
    let hang_up = hangs_up.then_some(Signal::HUP);
    for signal in [Signal::INT, Signal::TERM, Signal::KILL].into_iter().chain(hang_up) {
        let name = format!("hung-{}", signal.as_raw());
        scratch.case("2015-06/a", &format!("hang {name}"), BOTH);
        let verify = scratch.xtask("verify --timeout 1000").spawn().unwrap();
        for holder in ["day", "helper"] {
            wait_for(600, || scratch.read(&format!("{name}.{holder}-started")));
        }
        testing::send(&verify, signal);
        let done = verify.finish();
        assert_eq!((done.code, done.stdout.as_str()), (None, ""));
        wait_until_gone(&scratch, &name);
    }
}

#[test]
fn a_failed_build_never_passes_on_its_old_binary() {
    let Some(scratch) = Scratch::with_puppet("2015-07") else { return };
    scratch.add_puppet("2016-07");
    scratch.case("2015-07/a", "say 1", "part1 = 1");
    scratch.case("2016-07/b", "say 1", "part1 = 1");
    scratch.run("verify").stdout_has(0, "2 ok");

    scratch.write("crates/day2015-07/src/main.rs", "fn main() { broken }");
    assert_eq!(
        statuses(scratch.run("verify --json").stderr_has(1, "broken")),
        ["a 1 build-failed", "b 1 ok"]
    );
    scratch.run("verify 2016").stdout_has(0, "1 ok");
    scratch.run("verify day2016-7").stdout_has(0, "1 ok");
    fs::remove_dir_all(scratch.path("inputs/2015-07")).unwrap();
    assert_eq!(
        statuses(scratch.run("verify --json").stderr_has(1, "checks failed")),
        ["null null build-failed", "b 1 ok"]
    );
}

#[test]
fn checking_nothing_is_a_failure() {
    let Some(scratch) = Scratch::new() else { return };
    scratch.run("verify").stderr_has(1, "nothing was checked");
    scratch.case("2015-08/a", "say 1", "# none yet");
    scratch.run("verify").stderr_has(1, "nothing was checked");
    scratch.run("verify 2015-08 2019").stderr_has(1, "no day here matches 2019");
    scratch.case("2015-08/a", "say 1", "part1 = 1");
    scratch
        .run("verify")
        .stdout_has(1, "there is no crate")
        .stdout_has(1, "run `git pull`; otherwise");
    scratch.write("inputs/2015-09", "not a folder");
    scratch.run("verify").stderr_has(1, "cannot list");
    for usage in ["soon", "--timeout 0", "--timeout inf", "--jobs 0"] {
        scratch.run(&format!("verify {usage}")).stderr_has(2, "invalid value");
    }
}

#[test]
#[cfg(unix)]
fn time_while_xtask_is_suspended_does_not_count_towards_the_timeout() {
    use rustix::process::Signal;

    let Some(scratch) = Scratch::with_puppet("2015-14") else { return };
    scratch.case("2015-14/a", "await go", "part1 = 'go'");
    let verify = scratch.xtask("verify --timeout 3").spawn().unwrap();
    wait_for(600, || scratch.read("go.day-started"));
    testing::send(&verify, Signal::STOP);
    std::thread::sleep(std::time::Duration::from_secs(4));
    testing::send(&verify, Signal::CONT);
    std::thread::sleep(std::time::Duration::from_millis(100));
    scratch.write("go", "");
    verify.finish().stdout_has(0, "1 ok");
}

#[test]
fn days_without_the_users_own_input_pass_and_are_named() {
    let Some(scratch) = Scratch::with_puppet("2015-15") else { return };
    scratch.add_puppet("2015-16");
    for (day, says) in [
        ("2015-15", "2 days lack your own input (2015-15, 2015-16); run `cargo xtask fetch DAY`"),
        ("2015-16", "2015-16 lacks your own input; run `cargo xtask fetch 2015-16`"),
    ] {
        scratch.case(&format!("{day}/example"), "say 1", "part1 = 1");
        scratch.run("verify").stdout_has(0, says);
        scratch.run("verify --json").stderr_has(0, says);
        scratch.case(&format!("{day}/input"), "say 1", "part1 = 1");
    }
    scratch.case("2014-01/example", "a removed day's", "");
    scratch.run("verify").stdout_has(0, "4 ok").lacks("fetch");
    scratch.restore_lock_file();
    scratch.run("new 2015-17").succeeds();
    scratch.run("verify").stdout_has(0, "2015-17 lacks your own input").lacks("checked");

    for number in 1..=5 {
        scratch.add_puppet(&format!("2033-0{number}"));
    }
    scratch
        .run("verify")
        .stdout_has(0, "6 days lack your own input (in 2015, 2033); run `cargo xtask fetch YEAR`");
}
