//! The code and the steps that `common`'s pages give for writing a day.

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
    assert!(blocks.contains(&Section::of(COMMON, "A whole day").blocks[0]));

    for code in blocks {
        scratch.write("crates/day2024-03/src/lib.rs", &code);
        let done = scratch.cargo("check --all-targets -p day2024-03");
        assert!(done.code == Some(0) && !done.stderr.contains("warning"), "{code}{}", done.stderr);
    }
}
