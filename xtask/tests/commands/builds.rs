//! What runs is built from the sources as they are now, whichever command asks.

use std::fs::{self, File};
use std::process::Command;
use std::time::{Duration, SystemTime};

use harness::Part;
use harness::report::{Outcome, Record};
use testing::{Finish, wait_for};

use crate::puppet::{self, with_suffix};
use crate::scratch::{Scratch, real_path};

const CARGO: &str = env!("CARGO");
const XTASK: &str = env!("CARGO_BIN_EXE_xtask");
const MAIN: &str = "crates/day2022-10/src/main.rs";

/// Runs `program` with a target folder of the workspace's own.
fn alone(scratch: &Scratch, program: &str, args: &str) -> Command {
    let mut command = scratch.command(program, args);
    command.env("CARGO_TARGET_DIR", scratch.path("built"));
    command
}

/// Moves a file that is older than any build over `name`.
fn restore_old(scratch: &Scratch, name: &str, contents: &str) {
    scratch.write("old", contents);
    set_old_time(scratch, "old");
    fs::rename(scratch.path("old"), scratch.path(name)).unwrap();
}

fn set_old_time(scratch: &Scratch, name: &str) {
    let long_ago = SystemTime::UNIX_EPOCH + Duration::from_hours(300_000);
    File::options().write(true).open(scratch.path(name)).unwrap().set_modified(long_ago).unwrap();
}

/// A puppet that adds `!` to its answers.
fn broken(day: &str) -> String {
    with_suffix(&puppet::source(day), r#""!""#)
}

#[test]
fn an_older_file_moved_into_place_is_built() {
    let Some(scratch) = Scratch::with_puppet("2022-01") else { return };
    let main = "crates/day2022-01/src/main.rs";
    scratch.case("2022-01/example", "say 1", "part1 = 1");
    scratch.cargo("build -p day2022-01").succeeds();
    restore_old(&scratch, main, &broken("2022-01"));
    scratch.run("verify").stdout_has(1, "but got \"1!\"");

    for (command, says) in
        [("verify", "but got \"1!\""), ("run", "part 1: 1!"), ("record 2022", "returns 1!")]
    {
        scratch.write(main, puppet::source("2022-01"));
        scratch.cargo("build -p day2022-01").succeeds();
        scratch.run(command).succeeds().lacks("cached build");
        scratch.run(command).succeeds().lacks("Compiling");
        restore_old(&scratch, main, &broken("2022-01"));
        scratch.run(command).stdout_has(1, says);
    }
}

#[test]
fn an_older_file_moved_into_a_shared_crate_is_built() {
    let Some(scratch) = Scratch::with_puppet("2022-02") else { return };
    let manifest = scratch.read("crates/day2022-02/Cargo.toml").unwrap();
    let manifest = manifest.replace("[dependencies]", "[dependencies]\nsuffix.path = '../suffix'");
    scratch.write("crates/day2022-02/Cargo.toml", manifest);
    let source = with_suffix(&puppet::source("2022-02"), "suffix::TEXT");
    scratch.write("crates/day2022-02/src/main.rs", source);
    scratch.write("crates/suffix/Cargo.toml", "[package]\nname = 'suffix'\nedition = '2024'");
    scratch
        .write("crates/suffix/src/lib.rs", r#"pub const TEXT: &str = include_str!("the text");"#);
    scratch.write("crates/suffix/src/the text", "");
    scratch.case("2022-02/a", "say 1", "part1 = 1");
    scratch.run("verify").stdout_has(0, "1 ok");
    scratch.run("verify").stdout_has(0, "1 ok").lacks("Compiling");

    // Cargo builds the shared crate again, and only the other day has to be forced.
    scratch.add_puppet("2022-11");
    scratch.run("verify").succeeds();
    scratch.write("crates/suffix/src/the text", "");
    restore_old(&scratch, "crates/day2022-11/src/main.rs", &broken("2022-11"));
    scratch.run("verify").stderr_has(0, "Compiling day2022-11");

    restore_old(&scratch, "crates/suffix/src/the text", "?");
    scratch.run("verify").stdout_has(1, "but got \"1?\"");
}

#[test]
fn a_day_is_not_called_stale_because_another_failed_on_an_old_library() {
    let Some(scratch) = without_libraries("new") else { return };
    let verify = || scratch.xtask("verify").env("CARGO_TARGET_DIR", "built").finish();
    verify().stdout_has(1, "1 unrecorded");
    restore_old(&scratch, "crates/helper/src/lib.rs", "pub fn added() {}");
    scratch.write(MAIN, "fn main() { helper::added() }");
    scratch
        .write("crates/day2022-12/Cargo.toml", "[package]\nname = 'day2022-12'\nedition = '2024'");
    scratch
        .write("crates/day2022-12/src/main.rs", "#[path = \"../more.rs\"] mod more; fn main() {}");
    scratch.write("crates/day2022-12/more.rs", "");
    verify().stdout_has(1, "2 unrecorded").lacks("does not match its sources");
}

#[test]
fn a_folder_moved_into_place_is_built_though_its_files_were_not_touched() {
    let Some(scratch) = Scratch::with_whole_puppet("2022-06") else { return };
    scratch.write("old/main.rs", with_suffix(&puppet::whole_source("2022-06"), r#""!""#));
    scratch.case("2022-06/a", "say 1", "part1 = 1");
    scratch.cargo("build -p day2022-06").succeeds();
    let sources = scratch.path("crates/day2022-06/src");
    fs::remove_dir_all(&sources).and_then(|()| fs::rename(scratch.path("old"), &sources)).unwrap();
    scratch.run("verify").stdout_has(1, "but got \"1!\"");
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
    sound.run("verify").stdout_has(0, "1 ok");
    other.run("verify").stdout_has(1, "1 wrong");
    sound.run("verify").stdout_has(0, "1 ok");
}

#[test]
fn a_day_copied_from_another_fails_whenever_it_runs() {
    let Some(scratch) = Scratch::with_whole_puppet("2022-04") else { return };
    scratch.write("crates/day2022-04/src/main.rs", puppet::whole_source("2022-05"));
    scratch.case("2022-04/example", "say 1", "part1 = 1");
    for command in ["verify", "record 2022", "run"] {
        scratch.run(command).stdout_has(1, "its `Solution::DAY` is 2022-05");
    }
}

/// A day whose answers end in the text of `src/suffix.rs`, with an input on which it passes.
fn with_a_module(day: &str, with_puppet: fn(&str) -> Option<Scratch>) -> Option<Scratch> {
    let scratch = with_puppet(day)?;
    let source = with_suffix(
        &scratch.read(&format!("crates/day{day}/src/main.rs")).unwrap(),
        "suffix::TEXT",
    );
    scratch.write(&format!("crates/day{day}/src/main.rs"), source + "mod suffix;");
    scratch.write(&format!("crates/day{day}/src/suffix.rs"), r#"pub const TEXT: &str = "";"#);
    scratch.case(&format!("{day}/a"), "say 1", "part1 = 1");
    Some(scratch)
}

const BROKEN_MODULE: &str = r#"pub const TEXT: &str = "?";"#;

#[test]
fn an_older_module_is_built_in_a_crate_with_a_second_binary() {
    let Some(scratch) = with_a_module("2022-07", Scratch::with_puppet) else { return };
    scratch.write("crates/day2022-07/src/bin/second.rs", "does not compile");
    scratch.run("verify").stdout_has(0, "1 ok");
    restore_old(&scratch, "crates/day2022-07/src/suffix.rs", BROKEN_MODULE);
    scratch.run("verify").stdout_has(1, "but got \"1?\"");
}

#[test]
fn a_source_that_a_day_gains_beside_a_broken_day_is_tracked() {
    let Some(scratch) = Scratch::new() else { return };
    add_plain_day(&scratch, "2022-10", "0");
    add_plain_day(&scratch, "2022-11", "0");
    alone(&scratch, XTASK, "verify").finish().stdout_has(1, "2 unrecorded");
    add_plain_day(&scratch, "2022-10", r#"include_str!("../data.txt")"#);
    add_plain_day(&scratch, "2022-11", "does not compile");
    scratch.write("crates/day2022-10/data.txt", "new");
    alone(&scratch, XTASK, "verify").finish().stdout_has(1, "1 build-failed, 1 unrecorded");
    alone(&scratch, XTASK, "verify")
        .finish()
        .stdout_has(1, "1 unrecorded")
        .lacks("Compiling day2022-10");
    restore_old(&scratch, "crates/day2022-10/data.txt", "old");
    alone(&scratch, XTASK, "run 2022-10").finish().stdout_has(1, "the answer is old");
}

#[test]
fn a_build_script_runs_again_when_its_data_is_replaced_or_deleted() {
    let Some(scratch) = with_a_module("2022-08", Scratch::with_puppet) else { return };
    let script = r#"fn main() {
        println!("cargo::rustc-env=SUFFIX={}", std::fs::read_to_string("data").unwrap_or("!".into()));
    }"#;
    scratch.write("crates/day2022-08/build.rs", script);
    scratch.write("crates/day2022-08/src/suffix.rs", r#"pub const TEXT: &str = env!("SUFFIX");"#);
    scratch.write("crates/day2022-08/data", "");
    scratch.run("verify").stdout_has(0, "1 ok");
    scratch.run("verify").stdout_has(0, "1 ok").lacks("Compiling");
    restore_old(&scratch, "crates/day2022-08/data", "?");
    scratch.run("verify").stdout_has(1, "but got \"1?\"");
    fs::remove_file(scratch.path("crates/day2022-08/data")).unwrap();
    scratch.run("verify").stdout_has(1, "but got \"1!\"");
}

#[test]
fn a_build_scripts_output_from_cargo_check_is_not_trusted() {
    let Some(scratch) = Scratch::new() else { return };
    add_plain_day(&scratch, "2022-10", r#"env!("DATA")"#);
    let script = r#"fn main() {
        println!("cargo::rerun-if-changed=data.txt");
        println!("cargo::rustc-env=DATA={}", std::fs::read_to_string("data.txt").unwrap());
    }"#;
    let data = "crates/day2022-10/data.txt";
    scratch.write("crates/day2022-10/build.rs", script);
    scratch.write(data, "old");
    let run = || alone(&scratch, XTASK, "run").finish();
    run().stdout_has(1, "the answer is old");
    scratch.write(data, "new");
    alone(&scratch, CARGO, "check -p day2022-10").finish().succeeds();
    restore_old(&scratch, data, "old");
    run().stdout_has(1, "the answer is old");
    run().stdout_has(1, "the answer is old").lacks("Compiling");
}

#[test]
fn neither_a_swap_file_nor_a_note_causes_a_build() {
    let Some(scratch) = with_a_module("2022-09", Scratch::with_whole_puppet) else { return };
    scratch.run("verify").succeeds();
    for file in ["src/.main.rs.swp", "src/main.rs~", "NOTES.md"] {
        scratch.write(&format!("crates/day2022-09/{file}"), "");
        scratch.run("verify").stdout_has(0, "1 ok").lacks("Compiling");
    }
}

/// A workspace that builds at once in a target folder of its own, since its day needs no library.
fn without_libraries(answer: &str) -> Option<Scratch> {
    let scratch = Scratch::new()?;
    let manifest = "[package]\nname = 'day2022-10'\nedition = '2024'\n[dependencies]\n";
    scratch.write("crates/day2022-10/Cargo.toml", format!("{manifest}helper.path = '../helper'"));
    scratch.write(MAIN, printing(answer));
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
    run().stdout_has(1, "the answer is new");
    run().stdout_has(1, "the answer is new").lacks("Compiling");
    assert!(!scratch.path("built").exists());
    restore_old(&scratch, MAIN, &printing("old"));
    run().stdout_has(1, "the answer is old");
}

#[test]
fn neither_a_build_folder_nor_a_base_for_source_lists_hides_an_older_file() {
    for setting in ["build.build-dir = 'target/build'", "build.dep-info-basedir = 'crates'"] {
        let Some(scratch) = without_libraries("new") else { return };
        scratch.write(".cargo/config.toml", setting);
        let run = || scratch.xtask("run").env_remove("CARGO_TARGET_DIR").finish();
        run().stdout_has(1, "the answer is new");
        restore_old(&scratch, MAIN, &printing("old"));
        run().stdout_has(1, "the answer is old");
    }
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
    run().stdout_has(1, "the answer is new");
    restore_old(&scratch, MAIN, &printing("old"));
    run().stderr_has(1, "crates/day2022-10 does not match its sources").lacks("the answer is");
}

/// `harness` is left to cargo, and `cargo run` has only cargo to rely on.
#[test]
fn cargo_itself_builds_the_days_again_for_each_checkout() {
    let Some((one, two)) = without_libraries("one").zip(without_libraries("two")) else { return };
    let harness = include_str!("../../../crates/harness/src/lib.rs").lines();
    let tie: String = harness.filter(|line| line.contains("AOC_CHECKOUT")).collect();
    for scratch in [&one, &two] {
        scratch.write(".cargo/config.toml", include_str!("../../../.cargo/config.toml"));
        scratch.write("crates/helper/src/lib.rs", &tie);
    }
    for (scratch, answer) in [(&one, "is one"), (&two, "is two")] {
        let mut run = scratch.command(env!("CARGO"), "run -p day2022-10");
        run.env("CARGO_TARGET_DIR", one.path("built")).finish().stdout_has(0, answer);
    }
}

/// Adds a day with no tooling, whose `main` prints the expression `answer`.
fn add_plain_day(scratch: &Scratch, day: &str, answer: &str) {
    let manifest = format!("[package]\nname = 'day{day}'\nedition = '2024'\n[dependencies]\n");
    scratch.write(
        &format!("crates/day{day}/Cargo.toml"),
        format!("{manifest}helper.path = '../helper'"),
    );
    let main = format!(r#"fn main() {{ println!("the answer is {{}}", {answer}) }}"#);
    scratch.write(&format!("crates/day{day}/src/main.rs"), main);
    scratch.case(&format!("{day}/input"), "unread", "");
}

/// Adds a day whose answer says whether `helper` was built with its feature. It writes its own
/// report, since days are never joined if they use a crate outside the workspace, as `common` is
/// here.
fn add_day_with_features(scratch: &Scratch, day: &str, settings: &str, answer: &str) {
    let library = r#"pub const TEXT: &str = if cfg!(feature = "on") { "on" } else { "off" };"#;
    scratch.write("crates/helper/src/lib.rs", library);
    let manifest = format!(
        "[package]\nname = 'day{day}'\nedition = '2024'\n\
         [dependencies]\nhelper = {{ path = '../helper', {settings} }}"
    );
    scratch.write(&format!("crates/day{day}/Cargo.toml"), manifest);
    let (outcome, time) = (Outcome::Answer("@".to_owned()), Duration::ZERO);
    let line = Record { part: Part::One, outcome, parse_time: time, time }.to_line();
    let main = format!(
        "fn main() {{
            if let Some(report) = std::env::args().nth(3) {{
                std::fs::write(report, {line:?}.replace('@', helper::TEXT)).unwrap();
            }}
        }}"
    );
    scratch.write(&format!("crates/day{day}/src/main.rs"), main);
    scratch.case(&format!("{day}/a"), "unread", &format!("part1 = '{answer}'"));
}

#[test]
fn one_days_features_do_not_reach_another() {
    // Unlike other libraries, a `cdylib` has the same file name whatever its features.
    for kinds in ["['lib']", "['cdylib', 'rlib']"] {
        let Some(scratch) = Scratch::new() else { return };
        let manifest =
            format!("package.name = 'helper'\nfeatures.on = []\nlib.crate-type = {kinds}");
        scratch.write("crates/helper/Cargo.toml", manifest);
        add_day_with_features(&scratch, "2022-13", "features = ['on']", "on");
        add_day_with_features(&scratch, "2022-14", "features = []", "off");
        // This list differs from the last but gives the same build, so the two days are joined.
        add_day_with_features(&scratch, "2022-15", "default-features = false", "off");
        scratch.cargo("update --workspace").succeeds();
        let verify = |args| scratch.xtask(args).env("CARGO_TARGET_DIR", "built").finish();
        let runs = ["verify", "verify", "verify 2022-14"].map(verify);
        for (done, summary) in runs.iter().zip(["3 ok", "3 ok", "1 ok"]) {
            done.stdout_has(0, summary);
        }
        assert_eq!(runs.each_ref().map(|done| done.stderr.matches("Finished").count()), [3, 2, 1]);
        if kinds == "['lib']" {
            runs[2].lacks("Compiling");
        }
    }
}

#[test]
#[cfg(unix)]
fn a_source_that_is_replaced_during_the_build_is_built() {
    let Some(scratch) = without_libraries("new") else { return };
    restore_old(&scratch, "older.rs", &printing("old"));
    let swap = "[ $1 = build ] && [ -f older.rs ] && mv older.rs crates/day2022-10/src/main.rs";
    scratch.write_script("cargo", &format!("'{}' \"$@\" || exit\n{swap}\nexit 0", env!("CARGO")));
    for _ in 0..2 {
        let mut run = scratch.xtask("run");
        run.env("CARGO", scratch.path("cargo")).env("CARGO_TARGET_DIR", "built");
        run.finish().stdout_has(1, "the answer is old");
    }
}

#[test]
fn a_test_file_causes_no_build_and_plain_cargo_causes_only_one() {
    let Some(scratch) = Scratch::new() else { return };
    add_plain_day(&scratch, "2022-10", "helper::TEXT");
    let write_helper = |text: &str| {
        let source = format!("pub const TEXT: &str = {text:?}; #[cfg(test)] mod tests;");
        scratch.write("crates/helper/src/lib.rs", source);
    };
    let run = || scratch.xtask("run").env("CARGO_TARGET_DIR", "built").finish();
    write_helper("one");
    scratch.write("crates/helper/src/tests.rs", "");
    run().stdout_has(1, "the answer is one");
    for folder in ["helper", "day2022-10"] {
        scratch.write(&format!("crates/{folder}/src/tests.rs"), "// edited");
        run().stdout_has(1, "the answer is one").lacks("Compiling");
    }

    write_helper("two");
    let mut cargo_run = scratch.command(env!("CARGO"), "run -p day2022-10");
    cargo_run.env("CARGO_TARGET_DIR", "built").finish().stdout_has(0, "the answer is two");
    let done = run();
    assert_eq!(done.stdout_has(1, "the answer is two").stderr.matches("Compiling day").count(), 1);
    run().stdout_has(1, "the answer is two").lacks("Compiling");
}

#[test]
fn a_shared_crate_that_plain_cargo_built_in_another_checkout_is_built_again() {
    let Some((ours, theirs)) = Scratch::new().zip(Scratch::new()) else { return };
    for (scratch, text) in [(&ours, "ours"), (&theirs, "theirs")] {
        add_plain_day(scratch, "2022-10", "helper::TEXT");
        scratch.write("crates/helper/src/lib.rs", format!("pub const TEXT: &str = {text:?};"));
    }
    let target = ours.path("built");
    theirs.command(env!("CARGO"), "build").env("CARGO_TARGET_DIR", &target).finish().succeeds();
    ours.xtask("run").env("CARGO_TARGET_DIR", &target).finish().stdout_has(1, "the answer is ours");
}

#[test]
fn days_share_one_cargo_call_only_while_they_agree_on_every_feature() {
    let Some(scratch) = Scratch::new() else { return };
    scratch.write("crates/helper/Cargo.toml", "package.name = 'helper'\nfeatures.on = []");
    scratch.write("crates/helper/src/lib.rs", r#"pub const ON: bool = cfg!(feature = "on");"#);
    scratch.write("crates/other/src/lib.rs", "");
    add_plain_day(&scratch, "2022-10", "helper::ON");
    add_plain_day(&scratch, "2022-11", "helper::ON");
    let manifest = "crates/day2022-11/Cargo.toml";
    scratch.write(manifest, scratch.read(manifest).unwrap() + "\nother.path = '../other'");

    for (features, later_calls) in [("[]", 1), ("['on']", 2)] {
        let helper = format!("helper = {{ path = '../helper', features = {features} }}");
        scratch.write(
            "crates/other/Cargo.toml",
            format!("package.name = 'other'\ndependencies.{helper}"),
        );
        // Cargo updates the lock file first, as `cargo xtask` would have it do.
        scratch.cargo("update --workspace").succeeds();
        let calls = [(); 2].map(|()| {
            let done = scratch.xtask("verify").env("CARGO_TARGET_DIR", "built").finish();
            done.stderr.matches("Finished").count()
        });
        assert_eq!(calls, [2, later_calls]);
    }
}

#[test]
#[cfg(unix)]
fn a_source_that_was_replaced_while_plain_cargo_compiled_it_is_built() {
    let Some(scratch) = without_libraries("new") else { return };
    restore_old(&scratch, "older.rs", &printing("old"));
    // The binary ends up newer than the swap, as it does when rustc is slow.
    let script = format!(
        r#"set -e; "$@"
        [ "$3" = day2022_10 ] || exit 0
        while [ "$1" != --out-dir ]; do shift; done
        mv older.rs {MAIN}; sleep 0.1
        set -- "$2"/day*.d; ls "${{1%.d}}" >&2; touch "${{1%.d}}""#
    );
    scratch.write_script("wrapper", &script);
    let mut plain = alone(&scratch, CARGO, "run -p day2022-10");
    plain.env("RUSTC_WRAPPER", scratch.path("wrapper")).finish().stdout_has(0, "the answer is new");
    alone(&scratch, XTASK, "run").finish().stdout_has(1, "the answer is old");
}

#[test]
#[cfg(unix)]
fn a_source_that_is_swapped_and_put_back_during_the_build_is_built() {
    let Some(scratch) = without_libraries("real") else { return };
    restore_old(&scratch, "other.rs", &printing("other"));
    let script = format!(
        "[ $1 = build ] && [ -f other.rs ] || exec '{CARGO}' \"$@\"
        mv {MAIN} real.rs && mv other.rs {MAIN} && '{CARGO}' \"$@\" && mv real.rs {MAIN}"
    );
    scratch.write_script("cargo", &script);
    let mut run = alone(&scratch, XTASK, "run");
    run.env("CARGO", scratch.path("cargo")).finish().stdout_has(1, "the answer is real");
}

#[test]
#[cfg(unix)]
fn the_folder_behind_a_symlink_may_be_replaced_after_plain_cargo() {
    let Some(scratch) = without_libraries("unused") else { return };
    scratch.write("old/main.rs", printing("old"));
    scratch.write("linked/main.rs", printing("new"));
    fs::remove_file(scratch.path(MAIN)).unwrap();
    std::os::unix::fs::symlink(scratch.path("linked/main.rs"), scratch.path(MAIN)).unwrap();
    alone(&scratch, CARGO, "run -p day2022-10").finish().stdout_has(0, "the answer is new");
    fs::rename(scratch.path("linked"), scratch.path("new")).unwrap();
    fs::rename(scratch.path("old"), scratch.path("linked")).unwrap();
    alone(&scratch, XTASK, "run").finish().stdout_has(1, "the answer is old");
}

#[test]
#[cfg(target_os = "linux")]
fn a_build_folder_on_another_disk_neither_hides_a_change_nor_causes_builds() {
    let Some(scratch) = without_libraries("new") else { return };
    let Ok(other_disk) = tempfile::tempdir_in("/dev/shm") else {
        return crate::scratch::note_skipped(
            "a build folder on another disk, which needs /dev/shm",
        );
    };
    let run = |program, args| {
        alone(&scratch, program, args).env("CARGO_BUILD_BUILD_DIR", other_disk.path()).finish()
    };
    run(CARGO, "run -p day2022-10").stdout_has(0, "the answer is new");
    restore_old(&scratch, MAIN, &printing("old"));
    run(XTASK, "run").stdout_has(1, "the answer is old");
    run(XTASK, "run").stdout_has(1, "the answer is old").lacks("Compiling");
    restore_old(&scratch, MAIN, &printing("odd"));
    run(XTASK, "run").stdout_has(1, "the answer is odd");
}

/// That is how Windows copies a file.
#[test]
fn a_file_that_is_overwritten_and_keeps_an_old_time_is_built() {
    let Some(scratch) = Scratch::new() else { return };
    add_plain_day(&scratch, "2022-10", "day2022_10::TEXT");
    let library = "crates/day2022-10/src/lib.rs";
    let overwrite = |text: &str| {
        scratch.write(library, format!("pub const TEXT: &str = {text:?};"));
        set_old_time(&scratch, library);
    };
    overwrite("one");
    alone(&scratch, CARGO, "run -p day2022-10").finish().stdout_has(0, "the answer is one");
    for text in ["two", "six"] {
        overwrite(text);
        alone(&scratch, XTASK, "run").finish().stdout_has(1, &format!("the answer is {text}"));
    }
}

#[test]
fn after_plain_cargo_built_a_shared_crate_at_most_one_day_is_built_twice() {
    let Some(scratch) = Scratch::new() else { return };
    for day in ["2022-10", "2022-11", "2022-12"] {
        add_plain_day(&scratch, day, "helper::TEXT");
    }
    // There are no stamps in the first round.
    for (text, builds) in [("one", 4), ("two", 3)] {
        scratch.write("crates/helper/src/lib.rs", format!("pub const TEXT: &str = {text:?};"));
        alone(&scratch, CARGO, "build -p day2022-12").finish().succeeds();
        let done = alone(&scratch, XTASK, "verify").finish();
        assert_eq!(done.stderr.matches("Compiling day").count(), builds, "{done:#?}");
    }
}

/// Cargo links both to the same path in the target folder.
#[test]
fn two_days_may_each_have_a_second_binary_of_the_same_name() {
    let Some(scratch) = Scratch::new() else { return };
    scratch.write("crates/helper/Cargo.toml", "package.name = 'helper'\nfeatures.on = []");
    for day in ["2022-10", "2022-11"] {
        add_day_with_features(&scratch, day, "features = []", "off");
        scratch.write(&format!("crates/day{day}/src/bin/plot.rs"), printing(day));
    }
    let verify = || alone(&scratch, XTASK, "verify").finish();
    verify().stdout_has(0, "2 ok");
    for _ in 0..3 {
        verify().stdout_has(0, "2 ok").lacks("Compiling");
    }
}

#[cfg(unix)]
fn with_two_verified_days() -> Option<Scratch> {
    let scratch = Scratch::new()?;
    scratch.write("crates/helper/Cargo.toml", "package.name = 'helper'\nfeatures.on = []");
    for day in ["2022-10", "2022-11"] {
        add_day_with_features(&scratch, day, "features = []", "off");
    }
    alone(&scratch, XTASK, "verify").finish().stdout_has(0, "2 ok");
    Some(scratch)
}

#[test]
#[cfg(unix)]
fn a_day_that_is_saved_while_another_is_built_again_is_built_too() {
    let Some(scratch) = with_two_verified_days() else { return };
    let source = scratch.read(MAIN).unwrap();
    restore_old(&scratch, MAIN, &format!("{source} // older"));
    scratch.write("saved.rs", source.replace("helper::TEXT", "\"edited\""));
    let script = format!(
        "'{CARGO}' \"$@\" || exit
        if [ $1 = clean ]; then touch cleaned
        elif [ -f cleaned ] && [ -f saved.rs ]; then mv saved.rs crates/day2022-11/src/main.rs; fi"
    );
    scratch.write_script("cargo", &script);
    let done = alone(&scratch, XTASK, "verify").env("CARGO", scratch.path("cargo")).finish();
    done.stdout_has(1, "1 ok, 1 wrong").lacks("cargo clean");
}

#[test]
#[cfg(unix)]
fn sources_that_keep_changing_during_the_build_are_not_trusted() {
    let Some(scratch) = with_two_verified_days() else { return };
    // After each build, this edits the day that the build left alone.
    let script = format!(
        "'{CARGO}' \"$@\" || exit
        [ $1 = build ] || exit 0
        echo >> builds
        echo >> crates/day2022-1$(($(wc -l < builds) % 2))/src/main.rs"
    );
    scratch.write_script("cargo", &script);
    let done = alone(&scratch, XTASK, "verify").env("CARGO", scratch.path("cargo")).finish();
    done.prints(1, "", "the sources kept changing");
    alone(&scratch, XTASK, "verify").finish().stdout_has(0, "2 ok");
}

#[test]
fn two_crates_for_one_day_are_refused() {
    let Some(scratch) = Scratch::new() else { return };
    add_plain_day(&scratch, "2022-01", "0");
    add_plain_day(&scratch, "2022-1", "0");
    scratch.run("verify").prints(1, "", "are the same day").stderr_has(1, "day2022-1 ");
}

#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn commands_work_on_a_file_system_without_locks() {
    let Some(scratch) = without_libraries("new") else { return };
    let enosys = rustix::io::Errno::NOSYS.raw_os_error();
    let source = format!(
        r#"extern "C" {{ fn __errno_location() -> *mut i32; }}
        #[no_mangle] unsafe extern "C" fn flock() -> i32 {{ *__errno_location() = {enosys}; -1 }}"#
    );
    scratch.write("crates/helper/no_locks.rs", source);
    scratch.command("rustc", "--crate-type=cdylib no_locks.rs").finish().succeeds();
    // `LD_PRELOAD` cannot hold a path with spaces.
    let library = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    fs::copy(scratch.path("crates/helper/libno_locks.so"), &library).unwrap();
    let run = |args| alone(&scratch, XTASK, args).env("LD_PRELOAD", &library).finish();
    run("run").stdout_has(1, "the answer is new").lacks("LD_PRELOAD");
    run("new 2022-11").succeeds();
}

#[test]
fn a_library_is_not_deleted_while_another_cargo_holds_either_lock() {
    let Some(scratch) = Scratch::new() else { return };
    add_plain_day(&scratch, "2022-10", "helper::TEXT");
    scratch.write("crates/helper/src/lib.rs", "pub const TEXT: u8 = 0;");
    alone(&scratch, XTASK, "run").finish().stdout_has(1, "the answer is 0");
    for (answer, name) in [(1, ".cargo-lock"), (2, ".cargo-build-lock")] {
        restore_old(
            &scratch,
            "crates/helper/src/lib.rs",
            &format!("pub const TEXT: u8 = {answer};"),
        );
        let lock = File::create(scratch.path("built/debug").join(name)).unwrap();
        lock.lock().unwrap();
        let log = File::create(scratch.path("log")).unwrap();
        let run = alone(&scratch, XTASK, "run").stderr(log).spawn().unwrap();
        wait_for(60, || {
            scratch.read("log").filter(|log| log.contains("waiting for another cargo"))
        });
        drop(lock);
        run.finish().stdout_has(1, &format!("the answer is {answer}"));
    }
}

#[test]
fn a_debug_assertion_fails_a_test_of_a_day_that_replaces_one_of_ours() {
    let Some(scratch) = Scratch::new() else { return };
    scratch.write(".cargo/config.toml", fs::read(real_path(".cargo/config.toml")).unwrap());
    for day in ["day2016-18", "day2022-12"] {
        scratch.write(&format!("crates/{day}/Cargo.toml"), format!("package.name = '{day}'"));
        scratch
            .write(&format!("crates/{day}/src/lib.rs"), "#[test] fn a() { debug_assert!(false) }");
        alone(&scratch, CARGO, &format!("test -p {day}")).finish().stdout_has(101, "1 failed");
    }
}
