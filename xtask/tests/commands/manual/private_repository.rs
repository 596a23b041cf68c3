//! The backup of private files, in `inputs/README.md`.

use std::fs;

use testing::{Done, Folder};

use super::page::{CHANGELOG, INPUTS, Section};
use super::shell;
use crate::scratch::Scratch;

const SET_UP: &str = "A private repository";
const BACK_UP: &str = "Backing up";
const JOIN: &str = "On another machine";

/// A workspace with a home folder of its own, and the address of the private remote.
struct Machine {
    scratch: Scratch,
    url: String,
}

impl Machine {
    fn new(remote: &Folder) -> Option<Self> {
        let url = format!("'{}'", remote.path("").display());
        let machine = Self { scratch: shell::with_git()?, url };
        machine.write("README.md", "public");
        machine.write("2023-01/example.txt", "public");
        // The remote's default branch is not the one that the page uses.
        machine.run("git init --bare --initial-branch=master YOUR_PRIVATE_URL").succeeds();
        machine.run("git init ../.. && git add :/ && git commit -m Start").succeeds();
        Some(machine)
    }

    fn run(&self, script: &str) -> Done {
        shell::run(&self.scratch, "crates/helper", &script.replace("YOUR_PRIVATE_URL", &self.url))
    }

    fn follow(&self, heading: &str) -> Done {
        self.run(&Section::of(INPUTS, heading).blocks[0])
    }

    fn write(&self, name: &str, contents: &str) {
        self.scratch.write(&format!("inputs/{name}"), contents);
    }

    fn read(&self, name: &str) -> String {
        self.scratch.read(&format!("inputs/{name}")).unwrap_or_else(|| panic!("{name} is gone"))
    }

    /// The files that the remote has.
    fn backed_up(&self) -> Vec<String> {
        let done = self.run("git -C YOUR_PRIVATE_URL ls-tree -r --name-only main");
        done.succeeds().stdout.lines().map(str::to_owned).collect()
    }
}

fn two_machines() -> Option<(Folder, Machine, Machine)> {
    let remote = Folder::default();
    let (first, second) = (Machine::new(&remote)?, Machine::new(&remote)?);
    Some((remote, first, second))
}

#[test]
fn every_file_is_in_exactly_one_of_the_two_repositories() {
    let Some((_remote, first, second)) = two_machines() else { return };
    let mut files = vec!["README.md".to_owned(), "timings.json".into(), "example.txt".into()];
    for name in ["example", "example2", "sample", "input", "sample2", "old/example"] {
        files.extend(
            [".txt", ".answers.toml", "-notes.md", ".png"]
                .map(|end| format!("2023-01/{name}{end}")),
        );
    }
    files.push("2023-01/README.md".into());
    files.sort();

    for (machine, steps) in [(&first, SET_UP), (&second, JOIN)] {
        for name in &files {
            machine.write(name, "text");
        }
        machine.follow(steps).succeeds();
        let public = machine.run("cd ../../inputs && git add . && git ls-files").stdout;
        let mut found = machine.backed_up();
        found.extend(public.lines().map(str::to_owned));
        found.sort();
        assert_eq!(found, files, "{steps}");
    }
}

#[test]
fn a_second_machine_that_has_already_fetched_a_day_shares_all_files_with_the_first() {
    let Some((_remote, first, second)) = two_machines() else { return };
    for name in ["2023-01/input.txt", "2023-02/input.txt"] {
        first.write(name, "first\r\n");
    }
    first.run("git config --global core.autocrlf input").succeeds();
    first.follow(SET_UP).succeeds();
    second.write("2023-01/input.txt", "first\r\n");
    second.write("2023-03/input.txt", "second");
    second.follow(JOIN).succeeds();

    first.write("2023-04/input.txt", "later");
    for machine in [&first, &second, &second] {
        machine.follow(BACK_UP).succeeds();
    }
    let names = [1, 2, 3, 4].map(|day| format!("2023-0{day}/input.txt"));
    assert_eq!(first.backed_up(), names);
    for machine in [&first, &second] {
        let contents = names.each_ref().map(|name| machine.read(name));
        assert_eq!(contents, ["first\r\n", "first\r\n", "second", "later"]);
    }
}

#[test]
fn a_backup_after_git_clean_deletes_nothing_and_the_files_can_be_restored() {
    let Some((_remote, first, second)) = two_machines() else { return };
    let names = ["2023-01/input.txt", "2023-02/my notes.md"];
    for name in names {
        first.write(name, "private");
    }
    first.follow(SET_UP).succeeds();
    second.follow(JOIN).succeeds();

    second.run("git clean -fdx :/inputs").stdout_has(0, "input.txt");
    second.follow(BACK_UP).succeeds();
    first.follow(BACK_UP).succeeds();
    assert_eq!(first.backed_up(), names);
    assert_eq!(names.map(|name| first.read(name)), ["private"; 2]);

    second.write(names[0], "newer");
    second.run(&Section::of(INPUTS, BACK_UP).blocks[1]).succeeds();
    assert_eq!(names.map(|name| second.read(name)), ["newer", "private"]);
}

#[test]
fn notes_from_both_machines_are_kept() {
    let Some((_remote, first, second)) = two_machines() else { return };
    for (machine, name, steps) in [(&first, "first", SET_UP), (&second, "second", JOIN)] {
        machine.write("2023-01/puzzle.md", &format!("The puzzle\n\nA note on the {name}\n"));
        machine.write("2023-01/puzzle.html", &format!("The {name} download"));
        machine.follow(steps).succeeds();
    }
    first.follow(BACK_UP).succeeds();
    for machine in [&first, &second] {
        let both = "The puzzle\n\nA note on the second\nA note on the first\n";
        assert_eq!(machine.read("2023-01/puzzle.md"), both);
        assert_eq!(machine.read("2023-01/puzzle.html"), "The second download");
    }
}

#[test]
fn any_other_difference_is_a_conflict_that_the_user_resolves() {
    let file = "2023-01/input.answers.toml";
    for (option, kept) in [("--ours", "part1 = 2\n"), ("--theirs", "part1 = 1\n")] {
        let Some((_remote, first, second)) = two_machines() else { return };
        first.write(file, "part1 = 1\n");
        first.follow(SET_UP).succeeds();
        second.write(file, "part1 = 2\n");
        second.follow(JOIN).stdout_has(1, &format!("Merge conflict in {file}"));
        assert!(second.read(file).contains("part1 = 2\n=======\npart1 = 1\n"));
        second.run("git private push origin main").stderr_has(1, "rejected");

        let section = Section::of(INPUTS, "If two machines changed the same file");
        second.run(&section.span(option).replace("FILE", file)).succeeds();
        for machine in [&second, &first] {
            machine.follow(BACK_UP).succeeds();
            assert_eq!(machine.read(file), kept);
        }
    }
}

#[test]
fn the_upgrade_from_the_released_steps_loses_no_file_and_adds_those_that_were_left_out() {
    let Some((_remote, first, second)) = two_machines() else { return };
    let names = ["2023-01/example-notes.md", "2023-01/input.txt", "2023-02/input.txt"];
    for name in names {
        first.write(name, "private");
    }
    second.write(names[1], "private");
    let released_setup = r#"
        printf '%s\n' /README.md 'example*' 'sample.*' >> ~/aoc-inputs.git/info/exclude
        git config alias.private '!git --git-dir="$HOME/aoc-inputs.git" --work-tree=inputs'"#;
    first.run("git init --bare --initial-branch=main ~/aoc-inputs.git").succeeds();
    first.run(released_setup).succeeds();
    first.run("git private add --all && git private commit -m Save").succeeds();
    first.run("git private push YOUR_PRIVATE_URL main").succeeds();
    second.run("git clone --bare -b main YOUR_PRIVATE_URL ~/aoc-inputs.git").succeeds();
    second.run(released_setup).succeeds();
    second.run("git private checkout").stderr_has(1, "would be overwritten");

    let sections = Section::all_of(CHANGELOG);
    let upgrade = sections.iter().find(|section| section.has_span("sample.*")).unwrap();
    for machine in [&second, &first] {
        let excludes = machine.scratch.path("home/aoc-inputs.git/info/exclude");
        let old = fs::read_to_string(&excludes).unwrap();
        let lines = format!("{}\n{}\n", upgrade.span("example*"), upgrade.span("sample.*"));
        fs::write(excludes, old.replace(&lines, "")).unwrap();
        machine.run(upgrade.span("git private")).succeeds();
        machine.follow(JOIN).succeeds();
    }
    assert_eq!(first.backed_up(), names);
    assert_eq!(names.map(|name| first.read(name)), ["private"; 3]);
}
