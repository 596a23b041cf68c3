use std::fs;

use crate::scratch::{Finish, Scratch, has};

#[test]
fn a_new_day_is_tidy_and_leaves_verify_green() {
    let scratch = Scratch::new().with_puppet("2017-01");
    scratch.case("2017-01/a", "say 1", "part1 = 1");
    scratch.case("2017-25/input", "pasted", "");
    scratch.case("2017-25/example", "pasted too", "");
    scratch.write(".new-day/src/left-by-a-kill.rs", "");
    let manifest = scratch.read("Cargo.toml");

    scratch.run("new 2017 2").is(0, "inputs/2017-02/example.txt");
    scratch.run("new day2017-25").is(0, "cargo run -p day2017-25");
    assert_eq!(scratch.read("inputs/2017-02/example.txt").unwrap(), "");
    assert_eq!(scratch.read("inputs/2017-25/input.txt").unwrap(), "pasted");
    assert_eq!(scratch.read("inputs/2017-25/example.txt").unwrap(), "pasted too");
    assert_eq!(scratch.read("Cargo.toml"), manifest);
    assert_eq!(scratch.read("crates/day2017-02/src/left-by-a-kill.rs"), None);
    assert!(scratch.read("crates/day2017-25/src/lib.rs").unwrap().contains("Answer::Absent"));

    if has("cargo-clippy") && has("cargo-fmt") {
        scratch.cargo("clippy --locked -p day2017-02 -p day2017-25 -- -D warnings").is(0, "");
        scratch.cargo("fmt --check -p day2017-02").is(0, "");
    }
    scratch.run("verify").is(0, "1 ok, 3 unrecorded");
    scratch.cargo("run -p day2017-25").is(1, "part 1 has no answer: not written yet");
    scratch.cargo("run -p day2017-25 -- --show").is(1, "has no picture");

    let lib = scratch.read("crates/day2017-02/src/lib.rs").unwrap();
    let clashing = lib.replace("struct Puzzle;", "struct Puzzle { #[arg(long)] time: bool }");
    scratch.write("crates/day2017-02/src/lib.rs", &clashing);
    scratch.cargo("run -p day2017-02").is(1, "`--time` clashes");
    scratch.run("new 2017-02").is(1, "already exists");
    assert_eq!(scratch.read("crates/day2017-02/src/lib.rs").unwrap(), clashing);
}

#[test]
fn a_refusal_or_a_failure_leaves_nothing() {
    let scratch = Scratch::new();
    for (day, why) in
        [("2014-01", "2015"), ("2020-26", "1 to 25"), ("2025-13", "1 to 12"), ("x", "such as")]
    {
        scratch.run(&format!("new {day}")).is(1, why);
    }
    scratch.case("2017-04/input", "pasted", "");
    scratch.run_on_full_disk("new 2017-03").is(1, "cannot write");
    scratch.write("Cargo.lock", "damaged");
    scratch.run("new 2017-04").is(1, "cannot update Cargo.lock");

    for folder in ["crates", "inputs", "inputs/2017-04"] {
        assert_eq!(fs::read_dir(scratch.path(folder)).unwrap().count(), 1, "{folder}");
    }
    assert!(!scratch.path(".new-day").exists());
}

#[test]
fn several_at_once_each_get_a_whole_day_or_none() {
    let scratch = Scratch::new();
    let running =
        ["new 2017-05", "new 2017-05", "new 2017-06"].map(|args| scratch.xtask(args).spawn());
    let mut codes = running.map(|child| child.unwrap().finish().code.unwrap());
    codes.sort_unstable();
    assert_eq!(codes, [0, 0, 1]);
    scratch.cargo("tree --locked -p day2017-05 -p day2017-06").is(0, "common");
}

#[test]
fn git_sees_only_examples_and_samples() {
    if !has("git") {
        return;
    }
    let scratch = Scratch::new();
    for name in ["example", "example-2", "sample", "input", "friend", "old/example"] {
        scratch.case(&format!("2017-07/{name}"), "x", "part1 = 1");
    }
    scratch.write("inputs/2017-07/guesses.toml", "");
    scratch.write("inputs/input.txt", "");
    let git = |args| {
        scratch.command("git", args).env_remove("GIT_DIR").current_dir(scratch.path("")).finish()
    };
    git("init").is(0, "");
    let seen =
        git("ls-files --others --exclude-standard inputs").stdout.replace("inputs/2017-07/", "");
    let names =
        ["example-2", "example", "sample"].map(|name| format!("{name}.answers.toml\n{name}.txt\n"));
    assert_eq!(seen, names.concat());
}
