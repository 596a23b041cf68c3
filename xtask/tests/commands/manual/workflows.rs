//! What `UPDATING.md` says that GitHub runs.

use std::fs;

use super::{page, shell};
use crate::scratch::{note_skipped, real_path};

/// `None` if the user has deleted that workflow.
fn list_items(workflow: &str) -> Option<Vec<String>> {
    let Ok(text) = fs::read_to_string(real_path(".github/workflows").join(workflow)) else {
        note_skipped(&format!("the checks of {workflow}, which is gone"));
        return None;
    };
    Some(text.lines().filter_map(|line| line.trim().strip_prefix("- ")).map(Into::into).collect())
}

#[test]
fn an_edit_to_a_tested_page_or_to_the_macro_starts_the_full_checks() {
    let Some(paths) = list_items("ci.yml") else { return };
    for page in page::OURS.iter().chain(&["crates/common/src/solution/macros.rs"]) {
        let is_listed = paths.iter().any(|path| page.starts_with(path.trim_end_matches("**")));
        assert!(is_listed, "ci.yml does not run when {page} changes");
    }
}

#[test]
fn the_quick_check_passes_without_days_but_not_with_answers_that_have_no_day() {
    let Some(steps) = list_items("days.yml") else { return };
    let Some(scratch) = shell::with_git() else { return };
    let mut script = "git init\n".to_owned();
    for command in steps.iter().filter_map(|step| step.strip_prefix("run: ")) {
        if !command.starts_with("rustup") {
            script += &format!("{command}\n");
        }
    }
    scratch.write(".ci/verify", fs::read(real_path(".ci/verify")).unwrap());
    scratch.write("inputs/README.md", "");
    shell::run(&scratch, "", &script).stdout_has(0, "test result: ok").stdout_has(0, "no days");

    scratch.case("2024-04/example", "text", "part1 = 1");
    shell::run(&scratch, "", &script).stdout_has(1, "build-failed");
}
