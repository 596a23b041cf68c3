//! What runs is built from the sources as they are now, whichever command asks.

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use testing::Finish;

use crate::scratch::{Scratch, puppet};

const REBUILT: &str = "building again";

/// Moves a file that is older than any build over `name`.
fn restore_old(scratch: &Scratch, name: &str, contents: &str) {
    scratch.write("old", contents);
    let long_ago = SystemTime::UNIX_EPOCH + Duration::from_hours(300_000);
    File::options().write(true).open(scratch.path("old")).unwrap().set_modified(long_ago).unwrap();
    fs::rename(scratch.path("old"), scratch.path(name)).unwrap();
}

/// A puppet that adds `!` to its answers.
fn broken(day: &str) -> String {
    puppet(day).replace(r#"default_value = """#, r#"default_value = "!""#)
}

#[test]
fn an_older_file_moved_into_place_is_built() {
    let Some(scratch) = Scratch::with_puppet("2022-01") else { return };
    let main = "crates/day2022-01/src/main.rs";
    scratch.case("2022-01/example", "say 1", "part1 = 1");
    // A build that xtask never saw is kept only while nothing has been touched.
    scratch.cargo("build -p day2022-01").succeeds();
    restore_old(&scratch, main, &broken("2022-01"));
    scratch.run("verify").is(1, "but got \"1!\"");

    for command in ["verify", "run", "record 2022"] {
        scratch.write(main, puppet("2022-01"));
        scratch.cargo("build -p day2022-01").succeeds();
        scratch.run(command).succeeds().lacks(REBUILT);
        scratch.run(command).succeeds().lacks("Compiling");
        restore_old(&scratch, main, &broken("2022-01"));
        scratch.run(command).is(1, "1!");
    }
}

#[test]
fn so_is_one_of_another_local_crate() {
    let Some(scratch) = Scratch::with_puppet("2022-02") else { return };
    let manifest = scratch.read("crates/day2022-02/Cargo.toml").unwrap();
    let manifest = manifest.replace("[dependencies]", "[dependencies]\nsuffix.path = '../suffix'");
    scratch.write("crates/day2022-02/Cargo.toml", manifest);
    let source = puppet("2022-02").replace(r#"default_value = """#, "default_value = suffix::TEXT");
    scratch.write("crates/day2022-02/src/main.rs", source);
    scratch.write("crates/suffix/Cargo.toml", "[package]\nname = 'suffix'\nedition = '2024'");
    scratch
        .write("crates/suffix/src/lib.rs", r#"pub const TEXT: &str = include_str!("the text");"#);
    scratch.write("crates/suffix/src/the text", "");
    scratch.case("2022-02/a", "say 1", "part1 = 1");
    for _ in 0..2 {
        scratch.run("verify").is(0, "1 ok").lacks(REBUILT);
    }
    restore_old(&scratch, "crates/suffix/src/the text", "?");
    scratch.run("verify").is(1, "but got \"1?\"");
}

#[test]
fn so_is_a_folder_whose_files_were_not_touched() {
    let Some(scratch) = Scratch::with_puppet("2022-06") else { return };
    scratch.write("old/main.rs", broken("2022-06"));
    scratch.case("2022-06/a", "say 1", "part1 = 1");
    scratch.cargo("build -p day2022-06").succeeds();
    let sources = scratch.path("crates/day2022-06/src");
    fs::remove_dir_all(&sources).and_then(|()| fs::rename(scratch.path("old"), &sources)).unwrap();
    scratch.run("verify").is(1, "but got \"1!\"");
}

#[test]
fn two_checkouts_that_share_a_target_folder_each_run_their_own() {
    let Some([sound, other]) =
        Scratch::with_puppet("2022-03").zip(Scratch::with_puppet("2022-03")).map(<[_; 2]>::from)
    else {
        return;
    };
    other.write("crates/day2022-03/src/main.rs", broken("2022-03"));
    for scratch in [&sound, &other] {
        scratch.case("2022-03/a", "say 1", "part1 = 1");
    }
    sound.run("verify").is(0, "1 ok");
    other.run("verify").is(1, "1 wrong");
    sound.run("verify").is(0, "1 ok");
}

#[test]
fn a_day_copied_from_another_fails_with_or_without_answers() {
    let Some(scratch) = Scratch::with_puppet("2022-04") else { return };
    scratch.write("crates/day2022-04/src/main.rs", puppet("2022-05"));
    let says = "its `Solution::DAY` is 2022-05";
    scratch.run("verify").is(1, says);
    scratch.case("2022-04/example", "say 1", "part1 = 1");
    for command in ["verify", "run", "record 2022"] {
        scratch.xtask(command).finish().is(1, says);
    }
}
