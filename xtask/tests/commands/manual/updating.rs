//! Pulling updates, as `UPDATING.md` describes it. The steps run in `xtask`, where that page is.

use testing::Done;

use super::page::{Section, UPDATING};
use super::shell;
use crate::scratch::Scratch;

const CONFLICT: &str = "If git reports a conflict";
const REMOVED: &str = "If you removed or replaced one of our days";
const SAME_DAY: &str = "If you started the same day on both machines";
const SAME_LIB: &str = "crates/day2023-07/src/lib.rs";
const OUR_LIB: &str = "crates/day2022-12/src/lib.rs";

/// A small stand-in for this project in `ours`, and a user's clone of it in `user`.
struct Clones {
    scratch: Scratch,
    shell: &'static str,
}

impl Clones {
    fn new() -> Option<Self> {
        Self::with_shell("bash")
    }

    fn with_shell(shell: &'static str) -> Option<Self> {
        let clones = Self { scratch: shell::with_git()?, shell };
        clones.write("ours/Cargo.toml", "[workspace]\nmembers = ['crates/*']\nresolver = '3'\n");
        clones.write("ours/.gitignore", "input.txt\n");
        for name in ["README.md", "xtask/README.md", "inputs/2022-12/example.txt"] {
            clones.write(&format!("ours/{name}"), &format!("{name}, first version\n"));
        }
        clones.add_crate("ours", "common");
        clones.add_crate("ours", "day2022-12");
        clones.run("ours", "git init --initial-branch=main").succeeds();
        clones.commit("ours");

        // A plain `git init --bare` names a branch that is never pushed.
        clones.run("", "git clone ours user && git init --bare -b master remote").succeeds();
        let url = format!("'{}'", clones.scratch.path("remote").display());
        let steps = &Section::of(UPDATING, "Use your own remote").blocks[0];
        clones.follow(&steps.replace("YOUR_URL", &url)).succeeds();
        Some(clones)
    }

    fn write(&self, name: &str, contents: &str) {
        self.scratch.write(name, contents);
    }

    fn run(&self, folder: &str, script: &str) -> Done {
        shell::run_with(self.shell, &self.scratch, folder, script)
    }

    fn follow(&self, script: &str) -> Done {
        self.run("user/xtask", script)
    }

    /// Its source is so like any other's that git could take one for a renamed copy.
    fn add_crate(&self, clone: &str, name: &str) {
        let manifest = format!("[package]\nname = '{name}'\nedition = '2024'\n");
        self.write(&format!("{clone}/crates/{name}/Cargo.toml"), &manifest);
        let source = format!("{}// {name} in {clone}\n", "// From the template\n".repeat(9));
        self.write(&format!("{clone}/crates/{name}/src/lib.rs"), &source);
    }

    fn commit(&self, clone: &str) {
        self.run(clone, "cargo update --workspace && git add . && git commit -m Work").succeeds();
    }

    /// An update that edits our day, adds files to it, and changes the tooling.
    fn publish_update(&self) {
        for name in [OUR_LIB, "crates/day2022-12/src/new.rs", "inputs/2022-12/sample.txt"] {
            self.write(&format!("ours/{name}"), "// updated\n");
        }
        self.write("ours/xtask/README.md", "updated\n");
        self.commit("ours");
    }

    fn pull(&self) -> Done {
        self.follow(&Section::of(UPDATING, "Pull updates").blocks[0])
    }

    fn remove_our_day(&self) {
        self.follow(Section::of(UPDATING, "Remove one of our days").span("git rm")).succeeds();
    }

    /// The committed contents of one of the user's files.
    fn committed(&self, name: &str) -> String {
        self.run("user", &format!("git show HEAD:{name}")).succeeds().stdout.clone()
    }

    #[track_caller]
    fn assert_up_to_date(&self) {
        let checks = "git merge-base --is-ancestor upstream/main HEAD
            cargo tree --locked --workspace >&2
            git status --short";
        assert_eq!(self.run("user", checks).succeeds().stdout, "");
        assert_eq!(self.committed("xtask/README.md"), "updated\n");
    }
}

#[test]
fn a_plain_update_keeps_the_users_work() {
    let Some(clones) = Clones::new() else { return };
    clones.add_crate("user", "day2023-01");
    clones.commit("user");
    clones.publish_update();
    clones.pull().succeeds();
    clones.assert_up_to_date();
    assert_eq!(clones.committed(OUR_LIB), "// updated\n");
    assert!(clones.committed("crates/day2023-01/src/lib.rs").ends_with("in user\n"));
}

#[test]
fn a_second_machine_or_a_clone_of_a_fork_can_pull_an_update() {
    let second_machine = Section::of(UPDATING, "Set up a second machine");
    let fork = Section::of(UPDATING, "Use your own remote");
    let fork = format!("git clone -b main YOUR_URL fork && cd fork && {}", fork.span("OUR_URL"));
    let pull = &Section::of(UPDATING, "Pull updates").blocks[0];
    for shell in shell::both() {
        let Some(clones) = Clones::with_shell(shell) else { return };
        let ours = clones.follow(second_machine.span("get-url"));
        let ours = format!("'{}'", ours.succeeds().stdout.trim());
        clones.publish_update();
        for steps in [&second_machine.blocks[0], &fork] {
            let steps = steps.replace("YOUR_URL", "remote").replace("OUR_URL", &ours);
            clones
                .run("", &format!("{steps}\ntest -f Cargo.toml\n{pull}\ngit show HEAD:{OUR_LIB}"))
                .stdout_has(0, "// updated");
        }
        clones.run("aoc", second_machine.span("git pull")).succeeds();
    }
}

#[test]
fn the_steps_for_a_remote_can_be_run_again_after_one_that_has_a_readme() {
    let Some(clones) = Clones::new() else { return };
    let hosts =
        "git init -b main new && cd new && touch README.md && git add . && git commit -m New
        cd .. && git clone --bare new with-readme && git init --bare empty && git clone ours again";
    clones.run("", hosts).succeeds();
    let steps = &Section::of(UPDATING, "Use your own remote").blocks[0];
    let follow = |url| clones.run("again", &steps.replace("YOUR_URL", url));
    follow("../with-readme").stderr_has(1, "rejected");
    follow("../empty").succeeds();
    clones.run("again", "git remote get-url upstream").stdout_has(0, "ours\n");
    clones.run("again", "git status --short --branch").stdout_has(0, "main...origin/main\n");
}

#[test]
fn a_conflict_in_the_readme_is_resolved_with_the_users_version() {
    let Some(clones) = Clones::new() else { return };
    clones.write("user/README.md", "mine\n");
    clones.commit("user");
    clones.write("ours/README.md", "updated\n");
    clones.publish_update();
    clones.pull().stdout_has(1, "Merge conflict in README.md");

    let steps = Section::of(UPDATING, CONFLICT);
    clones.follow(steps.span("git commit")).stderr_has(128, "unmerged files");
    clones.follow(steps.span("checkout HEAD")).succeeds();
    clones.follow(steps.span("git commit")).succeeds();
    clones.assert_up_to_date();
    assert_eq!(clones.committed("README.md"), "mine\n");
}

#[test]
fn a_conflict_in_the_lock_file_is_resolved_with_both_sides_crates() {
    let second_machine = Section::of(UPDATING, "Set up a second machine");
    for pull in [&Section::of(UPDATING, "Pull updates").blocks[0], second_machine.span("git pull")]
    {
        let Some(clones) = Clones::new() else { return };
        clones.add_crate("user", "day2023-01");
        clones.commit("user");
        clones.add_crate("ours", "harness");
        clones.publish_update();
        // For a bare pull, `ours` stands in for the user's other machine.
        clones.follow("git branch --set-upstream-to upstream/main").succeeds();
        clones.follow(pull).stdout_has(1, "Merge conflict in Cargo.lock");

        let steps = Section::of(UPDATING, CONFLICT);
        clones.follow(steps.span("MERGE_HEAD")).succeeds();
        clones.follow(steps.span("git commit")).succeeds();
        clones.assert_up_to_date();
        let lock_file = clones.committed("Cargo.lock");
        assert!(lock_file.contains("day2023-01") && lock_file.contains("harness"), "{lock_file}");
    }
}

/// `ours` stands in for the user's other machine, and has committed its version of the day.
fn start_the_same_day(shell: &'static str) -> Option<Clones> {
    let clones = Clones::with_shell(shell)?;
    clones.follow("git branch --set-upstream-to upstream/main").succeeds();
    for (clone, other_day) in [("ours", "day2023-08"), ("user", "day2023-09")] {
        clones.add_crate(clone, "day2023-07");
        clones.add_crate(clone, other_day);
        clones.write(&format!("{clone}/crates/day2023-07/src/{clone}.rs"), clone);
        for name in ["example.txt", "input.txt"] {
            clones.write(&format!("{clone}/inputs/2023-07/{name}"), clone);
        }
    }
    clones.publish_update();
    clones.follow("cargo update --workspace").succeeds();
    Some(clones)
}

/// Follows the steps after the conflict, with the day's version from `clone`.
fn keep_the_day_of(clones: &Clones, clone: &str) {
    let (step, kept, other) = match clone {
        "ours" => ("--no-overlay MERGE_HEAD", "HEAD^2", "HEAD^1"),
        _ => ("--no-overlay HEAD", "HEAD^1", "HEAD^2"),
    };
    let steps = Section::of(UPDATING, SAME_DAY);
    clones.follow(steps.span(step)).succeeds();
    clones.follow(Section::of(UPDATING, CONFLICT).span("MERGE_HEAD")).succeeds();
    clones.follow(steps.span("git commit")).succeeds();
    clones.assert_up_to_date();
    assert!(clones.committed(SAME_LIB).ends_with(&format!("in {clone}\n")));
    let compare = "-- crates/day2023-07 inputs/2023-07";
    clones.run("user", &format!("git diff --exit-code {kept} {compare}")).succeeds();
    clones.run("user", &format!("git diff {other} {compare}")).stdout_has(0, "deleted file");
    assert_eq!(clones.scratch.read("user/inputs/2023-07/input.txt").unwrap(), "user");
}

#[test]
fn a_day_that_was_started_on_both_machines_becomes_exactly_one_version() {
    let pull = Section::of(UPDATING, "Set up a second machine");
    let block = &Section::of(UPDATING, SAME_DAY).blocks[0];
    let conflict = format!("Merge conflict in {SAME_LIB}");
    for shell in shell::both() {
        for (is_committed, kept) in
            [(false, "ours"), (false, "user"), (true, "ours"), (true, "user")]
        {
            let Some(clones) = start_the_same_day(shell) else { return };
            if is_committed {
                clones.commit("user");
                clones.follow(pull.span("git pull")).stdout_has(1, &conflict);
                clones.follow(block).stderr_has(128, "unmerged files");
            } else {
                clones.follow(pull.span("git pull")).stderr_has(1, "Cargo.lock");
                clones.follow(block).stdout_has(1, &conflict);
            }
            keep_the_day_of(&clones, kept);
        }
    }
}

#[test]
fn the_steps_for_a_day_on_both_machines_keep_edits_that_are_not_committed() {
    const FILE: &str = "crates/day2023-07/src/user.rs";
    let Some(clones) = start_the_same_day("bash") else { return };
    let steps = Section::of(UPDATING, SAME_DAY);
    clones.commit("user");
    clones.write(&format!("user/{FILE}"), "not committed");
    // No merge is in progress.
    for step in ["--no-overlay MERGE_HEAD", "--no-overlay HEAD"] {
        clones.follow(steps.span(step)).stderr_has(128, "fatal");
    }

    clones.follow("git pull --no-rebase").stdout_has(1, "CONFLICT");
    clones.follow(steps.span("--abort")).succeeds();
    clones.follow(&steps.blocks[0]).stdout_has(1, "CONFLICT");
    keep_the_day_of(&clones, "ours");
    assert_eq!(clones.follow(&format!("git show HEAD~:{FILE}")).stdout, "not committed");
}

#[test]
fn a_removed_day_stays_removed_and_none_of_it_lands_in_another() {
    let Some(clones) = Clones::new() else { return };
    clones.remove_our_day();
    clones.add_crate("user", "day2023-01");
    clones.commit("user");
    clones.publish_update();

    follow_past_conflicts(&clones);
    assert!(!clones.scratch.path("user/crates/day2022-12").exists());
    assert!(!clones.scratch.path("user/inputs/2022-12").exists());
    clones.run("user", "git diff --exit-code HEAD~ -- crates inputs").succeeds();
}

#[test]
fn a_replaced_day_stays_as_the_user_wrote_it() {
    let Some(clones) = Clones::new() else { return };
    clones.remove_our_day();
    clones.add_crate("user", "day2022-12");
    clones.write("user/inputs/2022-12/example.txt", "mine\n");
    clones.commit("user");
    clones.publish_update();

    follow_past_conflicts(&clones);
    assert!(clones.committed(OUR_LIB).ends_with("in user\n"));
    clones.run("user", "git diff --exit-code HEAD~ -- crates inputs").succeeds();
}

#[test]
fn the_steps_for_a_replaced_day_change_nothing_after_a_pull_that_failed() {
    let Some(clones) = Clones::new() else { return };
    clones.write(&format!("user/{OUR_LIB}"), "not committed");
    clones.publish_update();
    let steps = Section::of(UPDATING, REMOVED);
    clones.follow(&steps.blocks[0]).stderr_has(2, "would be overwritten");
    clones.follow(&steps.blocks[1]).stderr_has(128, "fatal");
    clones.follow(steps.span("git commit")).stdout_has(1, "no changes added");
    assert_eq!(clones.scratch.read(&format!("user/{OUR_LIB}")).unwrap(), "not committed");
}

/// The first step is a pull that reports conflicts, and the others must resolve them.
fn follow_past_conflicts(clones: &Clones) {
    let steps = Section::of(UPDATING, REMOVED);
    clones.follow(&steps.blocks[0]).stdout_has(1, "CONFLICT");
    clones.follow(&steps.blocks[1]).succeeds();
    clones.follow(steps.span("git commit")).succeeds();
    clones.assert_up_to_date();
}
