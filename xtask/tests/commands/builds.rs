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
fn an_older_file_moved_into_a_shared_crate_is_built() {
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

    // Cargo builds the shared crate again, and only the other day has to be forced.
    scratch.add_puppet("2022-11");
    scratch.run("verify").succeeds();
    scratch.write("crates/suffix/src/the text", "");
    restore_old(&scratch, "crates/day2022-11/src/main.rs", &puppet("2022-11"));
    scratch.run("verify").is(0, REBUILT);

    restore_old(&scratch, "crates/suffix/src/the text", "?");
    scratch.run("verify").is(1, "but got \"1?\"");
}

#[test]
fn a_day_is_not_called_stale_because_another_failed_on_an_old_library() {
    let Some(scratch) = without_libraries("new") else { return };
    let verify = || scratch.xtask("verify").env("CARGO_TARGET_DIR", "built").finish();
    verify();
    restore_old(&scratch, "crates/helper/src/lib.rs", "pub fn added() {}");
    scratch.write("crates/day2022-10/src/main.rs", "fn main() { helper::added() }");
    scratch
        .write("crates/day2022-12/Cargo.toml", "[package]\nname = 'day2022-12'\nedition = '2024'");
    scratch
        .write("crates/day2022-12/src/main.rs", "#[path = \"../more.rs\"] mod more; fn main() {}");
    scratch.write("crates/day2022-12/more.rs", "");
    verify().is(1, "2 unrecorded").lacks("still keeps");
}

#[test]
fn a_folder_moved_into_place_is_built_though_its_files_were_not_touched() {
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

/// A day whose answers end in the text of `src/suffix.rs`, with an input on which it passes.
fn with_a_module(day: &str) -> Option<Scratch> {
    let scratch = Scratch::with_puppet(day)?;
    let source = puppet(day).replace(r#"default_value = """#, "default_value = suffix::TEXT");
    scratch.write(&format!("crates/day{day}/src/main.rs"), source + "mod suffix;");
    scratch.write(&format!("crates/day{day}/src/suffix.rs"), r#"pub const TEXT: &str = "";"#);
    scratch.case(&format!("{day}/a"), "say 1", "part1 = 1");
    Some(scratch)
}

const BROKEN_MODULE: &str = r#"pub const TEXT: &str = "?";"#;

#[test]
fn an_older_module_is_built_in_a_crate_with_a_second_binary() {
    let Some(scratch) = with_a_module("2022-07") else { return };
    scratch.write("crates/day2022-07/src/bin/second.rs", "does not compile");
    scratch.run("verify").is(0, "1 ok");
    restore_old(&scratch, "crates/day2022-07/src/suffix.rs", BROKEN_MODULE);
    scratch.run("verify").is(1, "but got \"1?\"");
}

#[test]
fn a_build_script_runs_again_when_its_data_is_replaced_or_deleted() {
    let Some(scratch) = with_a_module("2022-08") else { return };
    let script = r#"fn main() {
        println!("cargo::rustc-env=SUFFIX={}", std::fs::read_to_string("data").unwrap_or("!".into()));
    }"#;
    scratch.write("crates/day2022-08/build.rs", script);
    scratch.write("crates/day2022-08/src/suffix.rs", r#"pub const TEXT: &str = env!("SUFFIX");"#);
    scratch.write("crates/day2022-08/data", "");
    for _ in 0..2 {
        scratch.run("verify").is(0, "1 ok").lacks(REBUILT);
    }
    restore_old(&scratch, "crates/day2022-08/data", "?");
    scratch.run("verify").is(1, "but got \"1?\"");
    fs::remove_file(scratch.path("crates/day2022-08/data")).unwrap();
    scratch.run("verify").is(1, "but got \"1!\"");
}

#[test]
fn neither_a_swap_file_nor_a_note_causes_a_build() {
    let Some(scratch) = with_a_module("2022-09") else { return };
    // Elsewhere, only a stamp tells a swap file from a source that was moved into its folder.
    if cfg!(unix) { scratch.cargo("build -p day2022-09") } else { scratch.run("verify") }
        .succeeds();
    for file in ["src/.main.rs.swp", "src/main.rs~", "NOTES.md"] {
        scratch.write(&format!("crates/day2022-09/{file}"), "");
        scratch.run("verify").is(0, "1 ok").lacks("Compiling");
    }
}

/// A workspace that builds at once in a target folder of its own, since its day needs no library.
fn without_libraries(answer: &str) -> Option<Scratch> {
    let scratch = Scratch::new()?;
    let manifest = "[package]\nname = 'day2022-10'\nedition = '2024'\n[dependencies]\n";
    scratch.write("crates/day2022-10/Cargo.toml", format!("{manifest}helper.path = '../helper'"));
    scratch.write("crates/day2022-10/src/main.rs", printing(answer));
    scratch.case("2022-10/input", "unread", "");
    Some(scratch)
}

fn printing(answer: &str) -> String {
    format!(r#"fn main() {{ println!("the answer is {answer}") }}"#)
}

#[test]
fn a_build_target_and_a_relative_target_folder_are_followed() {
    let Some(scratch) = without_libraries("new") else { return };
    let version = scratch.cargo("-vV").stdout;
    let host = version.lines().find_map(|line| line.strip_prefix("host: ")).unwrap();
    let run = || {
        let mut run = scratch.xtask("run");
        run.env("CARGO_BUILD_TARGET", host).env("CARGO_TARGET_DIR", "built");
        run.current_dir(scratch.path("crates/day2022-10")).finish()
    };
    run().is(1, "the answer is new");
    run().lacks("Compiling");
    assert!(!scratch.path("built").exists());
    restore_old(&scratch, "crates/day2022-10/src/main.rs", &printing("old"));
    run().is(1, "the answer is old");
}

#[test]
fn a_build_folder_inside_the_target_folder_is_not_taken_for_a_platform() {
    let Some(scratch) = without_libraries("new") else { return };
    scratch.write(".cargo/config.toml", "build.build-dir = 'target/build'");
    let run = || scratch.xtask("run").env_remove("CARGO_TARGET_DIR").finish();
    run().is(1, "the answer is new");
    restore_old(&scratch, "crates/day2022-10/src/main.rs", &printing("old"));
    run().is(1, "the answer is old");
}

#[test]
#[cfg(unix)]
fn a_build_that_cannot_be_removed_is_an_error() {
    let Some(scratch) = without_libraries("new") else { return };
    let script = format!("[ $1 = clean ] || exec '{}' \"$@\"", env!("CARGO"));
    scratch.write_script("cargo", &script);
    let run = || {
        let mut run = scratch.xtask("run");
        run.env("CARGO", scratch.path("cargo")).env("CARGO_TARGET_DIR", "built").finish()
    };
    run().is(1, "the answer is new");
    restore_old(&scratch, "crates/day2022-10/src/main.rs", &printing("old"));
    run().is(1, "crates/day2022-10 from other sources").lacks("the answer is");
}

/// xtask trusts a build that it did not see only because of this.
#[test]
fn cargo_itself_builds_common_and_the_days_again_for_each_checkout() {
    let Some((one, two)) = without_libraries("one").zip(without_libraries("two")) else { return };
    let common = include_str!("../../../crates/common/src/lib.rs").lines();
    let tie: String = common.filter(|line| line.contains("AOC_CHECKOUT")).collect();
    for scratch in [&one, &two] {
        scratch.write(".cargo/config.toml", include_str!("../../../.cargo/config.toml"));
        scratch.write("crates/helper/src/lib.rs", &tie);
    }
    for (scratch, answer) in [(&one, "is one"), (&two, "is two")] {
        let mut run = scratch.command(env!("CARGO"), "run -p day2022-10");
        run.env("CARGO_TARGET_DIR", one.path("built")).finish().is(0, answer);
    }
}
