//! The code and the steps that `common`'s pages give for writing a day.

use itertools::Itertools;

use super::page::{COMMON, DAY_RECIPES, Section};
use crate::scratch::Scratch;

#[test]
fn every_block_that_defines_a_day_compiles_as_its_whole_library_without_a_warning() {
    let Some(scratch) = Scratch::new() else { return };
    scratch.run("new 2024-03").succeeds();
    let mut sections = Vec::from_iter(Section::of_readme("What a day looks like"));
    sections.extend([COMMON, DAY_RECIPES].into_iter().flat_map(Section::all_of));
    let mut blocks: Vec<_> = sections.into_iter().flat_map(|section| section.blocks).collect();
    blocks.retain(|code| code.contains("solution!(") || code.contains("impl Solution for"));
    // Blocks with no function are only forms of the macro, which `existing_solutions` tests.
    blocks.retain(|code| code.contains("\nfn ") || code.contains("\nimpl "));
    assert!(blocks.contains(&Section::of(COMMON, "A whole day").blocks[0]));

    for code in blocks {
        // The last line stands in for `main.rs`.
        let library =
            format!("{code}const _: fn() -> std::process::ExitCode = common::run::<Puzzle>;");
        scratch.write("crates/day2024-03/src/lib.rs", library);
        // `cargo check` would compile every dependency again.
        for command in ["build", "test --no-run"] {
            let done = scratch.cargo(&format!("{command} --lib -p day2024-03"));
            assert!(
                done.code == Some(0) && !done.stderr.contains("warning"),
                "{code}{}",
                done.stderr
            );
        }
    }
}

#[test]
fn the_options_recipe_stores_only_the_part_that_was_checked() {
    let Some(scratch) = Scratch::new() else { return };
    let recipe = Section::of(DAY_RECIPES, "An example that needs other options");
    let [code, stored] = &recipe.blocks[..] else { panic!("not two blocks") };
    let write_part_2 = |answer: u8| {
        let source = code.replace("common::Answer::Unwritten", &format!("{answer}.into()"));
        scratch.write("crates/day2024-18/src/lib.rs", source);
    };
    scratch.run("new 2024-18").succeeds();
    scratch.case("2024-18/example", "5,4\n4,2", "");
    scratch.case("2024-18/input", "1,1", "");

    write_part_2(0);
    scratch.follow(recipe.span("xtask run")).stdout_has(0, "part 1: 47").stdout_has(0, "part 2: 0");
    scratch.follow(recipe.span("xtask record")).succeeds();
    let answers = scratch.read("inputs/2024-18/example.answers.toml").unwrap();
    let keys = answers.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    assert_eq!(keys.sorted().collect_vec(), stored.lines().sorted().collect_vec());

    write_part_2(9);
    scratch.run("run").stdout_has(0, "part 1: 5040").stdout_has(0, "input    part 2: 9");
    scratch.follow(recipe.span("--part 2")).stdout_has(0, "example part 2: stored 9");
    scratch.run("verify").stdout_has(0, "2 ok");
}

#[test]
#[cfg(target_os = "linux")]
fn the_profiling_commands_name_a_days_own_function() {
    use crate::scratch::{is_installed, note_skipped, shared_target};

    // GitHub's runners lack valgrind, so it is optional even in CI.
    if !is_installed("valgrind") {
        return note_skipped("checks that need valgrind");
    }
    let Some(scratch) = super::shell::with_git() else { return };
    scratch.run("new 2024-19").succeeds();
    let source = "common::solution!(slow, slow);
        fn slow(text: &str) -> usize { text.repeat(100_000).bytes().map(usize::from).sum() }";
    scratch.write("crates/day2024-19/src/lib.rs", source);
    scratch.case("2024-19/input", "a", "");
    scratch.cargo("run -p day2024-19").succeeds();
    std::os::unix::fs::symlink(shared_target(), scratch.path("target")).unwrap();

    let recipe = Section::of(DAY_RECIPES, "A slow day");
    let follow =
        |text| super::shell::run(&scratch, "", &recipe.span(text).replace("DAY", "day2024-19"));
    follow("--tool=callgrind").stdout_has(0, "9700000");
    follow("callgrind_annotate").stdout_has(0, "PROGRAM TOTALS");
    follow("--tool=dhat").stderr_has(0, "dh_view.html");
    for profile in ["target/time.out", "target/memory.out"] {
        assert!(scratch.read(profile).unwrap().contains("day2024_19::slow"), "{profile}");
    }
}
