use testing::Finish;

use crate::scratch::{Scratch, has};

#[test]
fn a_new_day_passes_clippy_rustfmt_and_verify() {
    let Some(scratch) = Scratch::with_puppet("2017-01") else { return };
    scratch.case("2017-01/a", "say 1", "part1 = 1");
    scratch.case("2017-25/input", "pasted", "");
    scratch.case("2017-25/example", "pasted too", "");
    scratch.write(".new-day/src/left-by-a-kill.rs", "");
    let manifest = scratch.read("Cargo.toml");

    scratch.run("new 2017 2").stdout_has(0, "inputs/2017-02/example.txt");
    scratch.run("new day2017-25").stdout_has(0, "cargo xtask run 2017-25");
    assert_eq!(scratch.read("inputs/2017-02/example.txt").unwrap(), "");
    assert!(scratch.read("inputs/2017-02/example.answers.toml").unwrap().contains("\n# part1 =\n"));
    assert_eq!(scratch.read("inputs/2017-25/input.txt").unwrap(), "pasted");
    assert_eq!(scratch.read("inputs/2017-25/example.txt").unwrap(), "pasted too");
    assert_eq!(scratch.read("Cargo.toml"), manifest);
    assert_eq!(scratch.read("crates/day2017-02/src/left-by-a-kill.rs"), None);
    assert!(scratch.read("crates/day2017-25/src/lib.rs").unwrap().contains("Answer::Absent"));

    if has("clippy-driver") && has("cargo-fmt") {
        // `cargo clippy` does the same on top of `cargo check`, which would compile every
        // dependency again.
        let mut clippy =
            scratch.command(env!("CARGO"), "build --locked -p day2017-02 -p day2017-25");
        clippy.env("RUSTC_WORKSPACE_WRAPPER", "clippy-driver");
        clippy.finish().stderr_has(0, "Compiling day2017-25").lacks("warning");
        scratch.cargo("fmt --check -p day2017-02").succeeds();
    }
    scratch.run("verify").stdout_has(0, "1 ok, 2 unrecorded");
    scratch.cargo("run -p day2017-25").stderr_has(1, "part 1 has no answer: not written yet");
    scratch.cargo("run -p day2017-25 -- --show").stderr_has(1, "has no picture");

    let lib = scratch.read("crates/day2017-02/src/lib.rs").unwrap();
    let clashing = lib
        .replace("part2);", "part2, options = Options);")
        .replace(": impl Sized", ": impl Sized, _: &Options")
        + "#[derive(clap::Args)] struct Options { #[arg(long)] time: bool }";
    scratch.write("crates/day2017-02/src/lib.rs", &clashing);
    scratch.cargo("run -p day2017-02").stderr_has(1, "`--time` clashes");
    scratch
        .run("new 2017-02")
        .stderr_has(1, "delete crates/day2017-02/src/lib.rs.")
        .stderr_has(1, "Remove one of our days");
    assert_eq!(scratch.read("crates/day2017-02/src/lib.rs").unwrap(), clashing);

    scratch.case("2017-02/example", "pasted", "");
    std::fs::remove_dir_all(scratch.path("crates/day2017-02")).unwrap();
    scratch.run("new 2017-02").succeeds();
    assert_eq!(scratch.read("crates/day2017-02/src/lib.rs").unwrap(), lib);
    assert_eq!(scratch.read("inputs/2017-02/example.txt").unwrap(), "pasted");
}

#[test]
fn a_crates_missing_file_is_put_back_and_no_other_is_touched() {
    let Some(scratch) = Scratch::new() else { return };
    scratch.run("new 2017-09").succeeds();
    let (lib, main) = ("crates/day2017-09/src/lib.rs", "crates/day2017-09/src/main.rs");
    let template = scratch.read(lib);
    scratch.write(main, "fn main() {}");
    for (command, code) in [("new 2017-09", 0), ("start 2017-09", 1)] {
        std::fs::remove_file(scratch.path(lib)).unwrap();
        scratch.run(command).stdout_has(code, &format!("Added {lib}"));
        assert_eq!(
            (scratch.read(lib), scratch.read(main).unwrap().as_str()),
            (template.clone(), "fn main() {}")
        );
    }
}

#[test]
fn a_refusal_or_a_failure_leaves_nothing() {
    let Some(scratch) = Scratch::new() else { return };
    for (day, why) in [
        ("2014-01", "the first event was in 2015"),
        ("2020-26", "1 to 25"),
        ("2026-13", "1 to 12"),
        ("2020", "one day"),
    ] {
        scratch.run(&format!("new {day}")).stderr_has(1, why);
    }
    scratch.case("2017-04/input", "pasted", "");
    #[cfg(unix)]
    scratch.run_on_full_disk(0, "new 2017-03").stderr_has(1, "cannot write");
    scratch.write("Cargo.lock", "damaged");
    scratch.run("new 2017-04").stderr_has(1, "cannot update Cargo.lock");

    for folder in ["crates", "inputs", "inputs/2017-04"] {
        assert_eq!(scratch.count(folder), 1, "{folder}");
    }
    assert!(!scratch.path(".new-day").exists());
}

#[test]
#[cfg(unix)]
fn a_disk_that_fills_up_under_cargo_leaves_the_lock_file_whole() {
    let Some(scratch) = Scratch::new() else { return };
    scratch.cargo("update --workspace").succeeds();
    let before = scratch.read("Cargo.lock").unwrap();
    // Room for the spare copy, and not for the file with the new day's dependencies.
    scratch
        .run_on_full_disk(4, "new 2017-08")
        .stderr_has(1, "Cargo.lock")
        .stderr_has(1, "too large");
    assert_eq!(scratch.read("Cargo.lock").unwrap(), before);
    scratch.run("new 2017-08").stdout_has(0, "Added");
}

#[test]
fn a_short_event_ends_on_the_12th_but_a_later_crate_keeps_working() {
    let Some(scratch) = Scratch::with_puppet("2026-13") else { return };
    scratch.run("new 2026-12").stdout_has(0, "Added");
    assert!(scratch.read("crates/day2026-12/src/lib.rs").unwrap().contains("Answer::Absent"));
    scratch.case("2026-13/example", "say 1", "part1 = 1");
    scratch.run("verify 2026-13").stdout_has(0, "1 ok");
    scratch.run("run 2026-13").stdout_has(0, "ok, expected 1");
}

#[test]
fn several_at_once_each_get_a_whole_day_or_none() {
    let Some(scratch) = Scratch::new() else { return };
    let running =
        ["new 2017-05", "new 2017-05", "new 2017-06"].map(|args| scratch.xtask(args).spawn());
    let mut codes = running.map(|child| child.unwrap().finish().code.unwrap());
    codes.sort_unstable();
    assert_eq!(codes, [0, 0, 1]);
    scratch.cargo("tree --locked -p day2017-05 -p day2017-06").stdout_has(0, "common");
}

#[test]
fn git_sees_only_examples_and_samples() {
    if !has("git") {
        return;
    }
    let Some(scratch) = Scratch::new() else { return };
    for name in ["example", "example-2", "sample", "input", "friend", "old/example"] {
        scratch.case(&format!("2017-07/{name}"), "x", "part1 = 1");
    }
    scratch.write("inputs/2017-07/guesses.toml", "");
    for name in ["2017-07/puzzle.md", "2017-07/puzzle.html", "timings.json"] {
        scratch.write(&format!("inputs/{name}"), "");
    }
    for folder in ["", "inputs/", "crates/helper/", "crates/helper/src/"] {
        for name in ["input.txt", ".env", ".env.local", ".adventofcode.session"] {
            scratch.write(&format!("{folder}{name}"), "");
        }
    }
    let git = |args| scratch.command("git", args).current_dir(scratch.path("")).finish();
    git("init").succeeds();
    let seen =
        git("ls-files --others --exclude-standard inputs").stdout.replace("inputs/2017-07/", "");
    let names =
        ["example-2", "example", "sample"].map(|name| format!("{name}.answers.toml\n{name}.txt\n"));
    assert_eq!(seen, names.concat());
    git("ls-files --others --exclude-standard")
        .stdout_has(0, "lib.rs")
        .lacks("input.txt")
        .lacks(".env")
        .lacks("session");
}

#[test]
fn a_new_days_tests_load_its_example_and_verify_does_not_list_it_while_it_is_empty() {
    let Some(scratch) = Scratch::new() else { return };
    scratch.run("new 2017-21").succeeds();
    scratch.run("verify").stderr_has(1, "nothing was checked").lacks("unrecorded");

    let test = r#"#[test] fn loads() {
        let named = |name| common::input::named(Puzzle::DAY, name);
        assert_eq!(named("example").unwrap(), " a\nb");
        assert_eq!(named("other").unwrap_err().to_string(), "inputs/2017-21/other.txt");
    }"#;
    let source = "crates/day2017-21/src/lib.rs";
    scratch.write(source, scratch.read(source).unwrap() + test);
    scratch.case("2017-21/example", "\u{feff} a\r\nb\r\n", "");
    scratch.cargo("test --lib -p day2017-21").stdout_has(0, "1 passed");
}

#[test]
fn cargo_runs_a_new_day_even_if_it_has_a_second_binary() {
    let Some(scratch) = Scratch::new() else { return };
    scratch.run("new 2017-10").succeeds();
    scratch.write("crates/day2017-10/src/bin/plot.rs", "fn main() {}");
    scratch.cargo("run -p day2017-10 -- --help").stdout_has(0, "--part");
}
