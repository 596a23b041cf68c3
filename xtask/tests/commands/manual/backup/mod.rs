//! `cargo xtask backup`, as `inputs/README.md` and the changelog describe it.

mod addresses;
mod conflicts;
mod machine;
mod privacy;
mod records;
mod seeded;
mod slips;

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;

use testing::{Finish, Folder};

use self::machine::{HOST, INPUT, Machine, NOTES, one_machine, two_machines};
use super::page::{CHANGELOG, INPUTS, Section};

const REMOVING: &str = "Removing a file for good";

#[test]
fn the_private_files_arrive_byte_for_byte_whatever_the_git_settings() {
    let Some((_remote, first, second)) = two_machines() else { return };
    let private = [
        "#1.md",
        "*",
        "a \"b\"\n\\é.md",
        "exampl?.txt",
        "example-notes.md",
        "old/example.txt",
        "old/input.txt",
        "old/puzzle.html",
        "timings.json",
    ];
    let private = private.map(|name| format!("2023-01/{name}"));
    let bytes = b"a\r\nb\n\0\xFF$Id$";
    for name in &private {
        first.write(name, bytes);
    }
    for name in
        [".hidden", ".old/a", "example.txt.theirs", "awaiting-reply", "puzzle.html", "sample.txt"]
    {
        first.write(&format!("2023-01/{name}"), "left out");
    }
    for name in ["2023-01/#notes.md#", "2023-01/notes.md~", "my.session", "timings.json"] {
        first.write(name, "left out");
    }
    first.write("2023-01/tracked.md", "left out");
    first.run("git add --force inputs/2023-01/tracked.md").succeeds();
    for machine in [&first, &second] {
        machine.scratch.write("home/.config/git/ignore", "input.txt");
        machine.scratch.write("home/.config/git/attributes", "* text eol=crlf ident");
        machine.scratch.write_script("home/hooks/pre-push", "exit 1");
        let settings = "git config --global core.autocrlf true
            git config --global init.templateDir ~/nowhere
            git config --global core.hooksPath ~/hooks
            git config --global commit.gpgSign true
            git config --global push.recurseSubmodules only
            git config --global push.gpgSign true
            git config --global push.pushOption ci.skip
            git config --global push.default upstream
            git config --global branch.main.remote origin
            git config --global branch.main.merge refs/heads/other
            git config --global safe.bareRepository explicit
            git config --global --unset user.email";
        machine.run(settings).succeeds();
        // As in a git hook.
        let mut command = machine.command();
        for kind in ["LITERAL", "GLOB", "NOGLOB", "ICASE"] {
            command.env(format!("GIT_{kind}_PATHSPECS"), "1");
        }
        command.env("GIT_DIR", machine.scratch.path(".git")).finish().succeeds();
        machine.run("rm ~/.gitconfig").succeeds();
    }
    let mut expected = [&private[..], &[INPUT.to_owned()]].concat();
    expected.sort();
    assert_eq!(first.backed_up(), expected);
    for name in &private {
        assert_eq!(fs::read(second.scratch.path(&format!("inputs/{name}"))).unwrap(), bytes);
    }
}

#[test]
fn a_file_directly_in_inputs_is_covered_and_another_folder_is_named() {
    let Some((_remote, first, second)) = two_machines() else { return };
    first.write("ideas/a.md", "");
    first.write("README.md", "public");
    for text in ["one\ntwo\n", "one\n"] {
        first.write("notes.md", text);
        first.back_up().stderr_has(0, "inputs/ideas is not a day's folder");
        second.back_up().succeeds();
        assert_eq!(second.read("notes.md").unwrap(), text);
    }
    first.write("Cargo.toml", "");
    first.back_up().stderr_has(1, "inputs/Cargo.toml is not backed up");
    assert_eq!(first.backed_up(), [INPUT, "notes.md"]);
}

#[test]
fn the_output_and_the_commit_name_each_file_but_no_password() {
    let Some((_remote, machine)) = one_machine() else { return };
    machine.write(NOTES, "");
    machine.write("\x1b[2J", "");
    let url = "https://me:p@ss@example.invalid/@me/inputs";
    machine.run(&format!("git config --global url.YOUR_PRIVATE_URL.insteadOf {url}")).succeeds();
    assert_eq!(
        machine.back_up_to(url).succeeds().stdout,
        "Sent inputs/\\u{1b}[2J\nSent inputs/2023-01/puzzle.md\n\
         2 sent, 0 written, 1 unchanged; the backup is https://example.invalid/@me/inputs\n"
    );
    machine.run("git -C YOUR_PRIVATE_URL log --format=%B main").stdout_has(
        0,
        "Back up 2 files\n\n\\u{1b}[2J\n2023-01/puzzle.md\n\nBack up 2023-01/input.txt\n",
    );
}

#[test]
fn two_workspaces_in_one_home_and_one_repository_each_have_their_own_backup() {
    let Some((_remote, machine)) = one_machine() else { return };
    let other = "mkdir -p other/inputs/2023-01 && cp -R Cargo.toml crates .gitignore other
        cd other && echo other > inputs/2023-01/input.txt";
    machine.run(other).succeeds();
    machine.run("cd other && cargo xtask backup").stderr_has(1, "no backup yet");
    machine.run("git init --bare OUTSIDE/b && ln -s OUTSIDE/b ~ && cd other && cargo xtask backup ../home/b").succeeds();
    machine.run("cd other/crates && cargo xtask backup").stdout_has(0, "0 written, 1 unchanged");
    machine.back_up().stdout_has(0, "0 sent, 0 written, 1 unchanged");
    machine.run("git -C OUTSIDE/b show main:2023-01/input.txt").stdout_has(0, "other");
    assert_eq!(machine.in_backup(INPUT), "mine\n");
}

#[test]
fn a_public_or_wrong_address_is_refused_and_the_old_one_is_kept() {
    let Some((_remote, machine)) = one_machine() else { return };
    let repositories =
        "git init --bare OUTSIDE/empty.git && git remote add origin OUTSIDE/empty.git
        git config --global url.OUTSIDE/.insteadOf outside:
        git init --bare OUTSIDE/fork && git push OUTSIDE/fork HEAD:refs/heads/other
        git init --bare OUTSIDE/strict && ln -s ~/refuse OUTSIDE/strict/hooks/pre-receive
        git init --bare inside.git && ln -s \"$PWD\" OUTSIDE/link";
    machine.run(repositories).succeeds();
    machine.scratch.write_script("home/refuse", "printf '\\033[2Jno'; exit 1");
    for (address, error) in [
        ("OUTSIDE/empty.git/", "remote \"origin\""),
        ("file://OUTSIDE/empty.git", "remote \"origin\""),
        ("outside:empty.git", "remote \"origin\""),
        ("OUTSIDE/fork", "holds a workspace"),
        (".", "inside this workspace"),
        ("inside.git", "inside this workspace"),
        ("\"file://$PWD/inside\"", "inside this workspace"),
        ("outside:link/inside.git", "inside this workspace"),
        ("origin", "neither a URL nor a folder"),
        ("outside:nowhere", "cannot reach the backup"),
        ("OUTSIDE/strict", "cannot push"),
    ] {
        machine.back_up_to(address).stderr_has(1, error).lacks("\x1b");
    }
    machine
        .run("for it in empty.git fork strict; do git ls-remote OUTSIDE/$it main; done")
        .succeeds()
        .lacks("main");
    machine.back_up().stdout_has(0, "1 unchanged");

    machine.command().env("PATH", "").finish().stderr_has(1, "cannot run git");
    machine.run("rm -rf .git && cargo xtask backup").stderr_has(1, "not a git repository");
}

/// Makes the repository `OUTSIDE/NAME.git`, with one commit of `files` on `branch`.
fn make_repository(machine: &Machine, name: &str, branch: &str, message: &str, files: &str) {
    let script = format!(
        r#"git init --initial-branch={branch} OUTSIDE/{name} && cd OUTSIDE/{name}
        for file in {files}; do mkdir -p "$(dirname $file)" && echo mine > $file; done
        git add . && git commit -m '{message}' && git clone --bare . ../{name}.git"#
    );
    machine.run(&script).succeeds();
}

#[test]
fn a_repository_that_is_not_a_backup_is_refused_before_anything_is_sent_or_written() {
    let Some((_remote, machine)) = one_machine() else { return };
    for (name, branch, files, reason) in [
        ("flat", "main", "README.md notes.md day01.py", "day01.py"),
        ("years", "master", "LICENSE 2023/01/input.txt", "2023/01/input.txt"),
        ("days", "master", "2023-01/input.txt 2023-01/solve.py", "2023-01/solve.py"),
    ] {
        make_repository(&machine, name, branch, "Solve", files);
        machine.back_up_to(&format!("OUTSIDE/{name}.git")).prints(
            1,
            "",
            &format!("not a backup, since it has `{reason}`"),
        );
        machine.run(&format!("git -C OUTSIDE/{name}.git log --all")).succeeds().lacks("Back up");
        assert_eq!(machine.scratch.count("inputs"), 1);
    }
    machine.back_up().stdout_has(0, "private.git");
}

#[test]
fn a_hosts_files_are_not_restored_and_a_backup_needs_no_day() {
    let remote = Folder::default();
    let Some((first, second)) = Machine::new(&remote).zip(Machine::new(&remote)) else { return };
    make_repository(&first, "new", "main", "Start", "README.rst LICENSE .gitignore .github/a.yml");
    first.write("ideas.py", "mine");
    first.write("readme.txt", "mine");
    first.back_up_to("OUTSIDE/new.git").stdout_has(0, "2 sent, 0 written");
    second
        .back_up_to("OUTSIDE/new.git")
        .stdout_has(0, "Restored inputs/ideas.py\nRestored inputs/readme.txt\n0 sent, 2 written");
}

#[test]
fn a_backup_that_was_made_with_plain_git_is_accepted() {
    let Some((_remote, machine)) = one_machine() else { return };
    for (name, message, files) in [
        ("notes", "Mine", "notes.md"),
        ("manual", "Save inputs", "2023-02/plot.py ideas/a.md"),
        ("answers", "Mine", "2023-03/input.answers.toml ideas/a.md"),
    ] {
        make_repository(&machine, name, "main", message, files);
        machine.back_up_to(&format!("OUTSIDE/{name}.git")).stdout_has(0, "1 written");
    }
}

#[test]
fn a_folder_that_is_not_a_bare_repository_is_an_error_that_says_how_to_make_one() {
    let Some((_remote, machine)) = one_machine() else { return };
    let folders = "cd OUTSIDE && mkdir empty && git clone --branch main private.git copy
        git init --initial-branch=main main && git init --initial-branch=master master";
    machine.run(folders).succeeds();
    machine.write(NOTES, "notes");
    let advice = Section::of(INPUTS, machine::HEADING).span("--bare").to_owned();
    for folder in ["empty", "main", "main/.git", "master", "copy"] {
        let done = machine.back_up_to(&format!("OUTSIDE/{folder}"));
        done.stderr_has(1, &advice).lacks("does not exist").lacks("try again");
    }
    let steps = format!("{advice} && cargo xtask backup NEW_PATH");
    machine.run(&steps.replace("NEW_PATH", "OUTSIDE/new")).stdout_has(0, "2 sent");

    // A folder in which pushes have always worked is still accepted.
    machine.run("git -C OUTSIDE/copy switch --create other").succeeds();
    machine.back_up_to("OUTSIDE/copy").stdout_has(0, "1 sent");
}

#[test]
fn a_renamed_branch_is_an_error_that_says_how_to_fix_it() {
    let Some((_remote, machine)) = one_machine() else { return };
    machine.run("git -C YOUR_PRIVATE_URL branch -m main master").succeeds();
    machine.delete(INPUT);
    let done = machine.back_up();
    done.stderr_has(1, "its branch `master`");
    let advice = done.stderr.split('`').find(|span| span.starts_with("git ")).unwrap();
    machine.run(&format!("cd YOUR_PRIVATE_URL && {advice}")).succeeds();
    machine.back_up().stdout_has(0, "Restored");
}

#[test]
fn a_command_in_gits_own_advice_can_be_pasted() {
    let Some((_remote, machine)) = one_machine() else { return };
    // Git ends like this in a repository that has another owner.
    let script = r"printf 'fatal: call:\n\n\tgit config --global --add safe.directory /a\n' >&2
        exit 128";
    let done = machine.command().env("PATH", machine.scratch.path_with("git", script)).finish();
    machine.run(done.stderr_has(1, "fatal").stderr.lines().last().unwrap()).succeeds();
    machine.run("git config --global safe.directory").stdout_has(0, "/a\n");
}

#[test]
fn a_kill_after_any_git_command_loses_nothing() {
    let Some((_remote, first, second)) = two_machines() else { return };
    let script = r#"echo >> "$HOME/calls"
        if [ $(wc -l < "$HOME/calls") = $LAST_CALL ]; then git "$@"; kill -9 $PPID; exit; fi"#;
    let path = first.scratch.path_with("git", script);
    for last_call in 1.. {
        let text = format!("{last_call} edits");
        second.write(NOTES, &text);
        second.back_up().succeeds();
        first.write(INPUT, &text);
        first.scratch.write("home/calls", "");
        let done =
            first.command().env("PATH", &path).env("LAST_CALL", last_call.to_string()).finish();
        first.back_up().succeeds();
        assert_eq!([first.in_backup(INPUT), first.read(NOTES).unwrap()], [&*text; 2]);
        if done.code.is_some() {
            assert!(done.code == Some(0) && last_call > 5, "{done:?}");
            break;
        }
    }
}

#[test]
fn an_edit_during_the_push_is_not_overwritten() {
    let Some((_remote, first, second)) = two_machines() else { return };
    first.write(INPUT, "first");
    first.back_up().succeeds();
    second.write(NOTES, "notes");
    let script = format!(r#"case "$*" in *push*) echo edit > "$HOME/../inputs/{INPUT}"; esac"#);
    let done = second.command().env("PATH", second.scratch.path_with("git", &script)).finish();
    done.stderr_has(1, "changed during the backup");
    second.back_up().stderr_has(1, "input.txt.theirs");
    assert_eq!(second.read(INPUT).unwrap(), "edit\n");
}

#[test]
fn a_file_that_cannot_be_sent_is_reported_and_the_others_are_sent() {
    let Some((_remote, machine)) = one_machine() else { return };
    machine.write("2023-02/input.txt", "private");
    machine.back_up().succeeds();
    machine.run("mv inputs/2023-02 ~ && ln -s ~/2023-02 inputs").succeeds();
    symlink("nowhere", machine.scratch.path("inputs/2023-01/broken")).unwrap();
    let latin1 = machine.scratch.path("inputs/2023-01").join(OsStr::from_bytes(b"caf\xE9"));
    // Not every file system allows such a name.
    let has_latin1 = fs::write(latin1, "").is_ok();
    machine.write(NOTES, "notes");
    let done = machine.back_up();
    done.stdout_has(1, "1 sent")
        .stderr_has(1, "inputs/2023-02 is not backed up: it is not a regular file")
        .stderr_has(1, "inputs/2023-01/broken is not backed up");
    assert_eq!(done.stderr.contains("not UTF-8"), has_latin1);
}

#[test]
fn a_rejected_push_holds_back_only_the_files_to_send() {
    let Some((remote, first, second)) = two_machines() else { return };
    first.write(NOTES, "notes");
    first.back_up().succeeds();
    second.write(INPUT, "edited");
    second.refuse_pushes(HOST);
    second
        .back_up()
        .stdout_has(1, "Restored inputs/2023-01/puzzle.md\n0 sent, 1 written")
        .stderr_has(1, "input.txt is not backed up")
        .stderr_has(1, "hook declined");

    // Both files have the right entry, so neither edit is a conflict.
    fs::remove_file(remote.path("private.git/hooks/pre-receive")).unwrap();
    second.write(NOTES, "rewritten");
    second.back_up().stdout_has(0, "2 sent");
}

#[test]
fn a_file_and_a_folder_with_one_name_hold_back_no_other_file() {
    let Some((_remote, first, second)) = two_machines() else { return };
    for (name, clashing) in [("2023-01/a", "2023-01/a/b"), ("2023-01/c/d", "2023-01/c")] {
        first.write(name, "first");
        first.write(INPUT, name);
        first.back_up().succeeds();
        second.write(clashing, "second");
        second.write(NOTES, name);
        second.back_up().stderr_has(1, "a file and a folder have the same name");
        assert_eq!([second.read(INPUT).unwrap(), second.in_backup(NOTES)], [name; 2]);
        assert_eq!([second.in_backup(name), second.read(clashing).unwrap()], ["first", "second"]);
    }
    second.run("cd inputs/2023-01 && mv a a2 && mv c c2").succeeds();
    second.back_up().stdout_has(0, "2 sent, 2 written");
}

#[test]
fn a_key_is_chosen_as_the_page_says() {
    let Some((_remote, machine)) = one_machine() else { return };
    // This stands in for a host that accepts one key. The last argument is git's command.
    let ssh = r#"case "$*" in *"-i $HOME/.ssh/YOUR_KEY "*) shift $(($# - 1)); exec sh -c "$1"; esac
        exit 255"#;
    let path = format!("PATH='{}'\n", machine.scratch.path_with("ssh", ssh));
    // No test may ask a server that it did not start.
    machine.scratch.write_script("bin/curl", r#"echo "$@" > "$HOME/asked"; exit 7"#);
    let run = |command: &str| {
        let command = command.replace("YOUR_PRIVATE_URL", "git@127.0.0.1:YOUR_PRIVATE_URL");
        machine.run(&format!("{path}{command}"))
    };
    machine.write(NOTES, "notes");
    run("cargo xtask backup YOUR_PRIVATE_URL").stderr_has(1, "cannot reach the backup");
    run(&Section::of(INPUTS, "Choosing a key").blocks[0]).stdout_has(0, "1 sent");
    machine.run("cat ~/asked").stdout_has(0, " https://127.0.0.1/");
}

#[test]
fn removed_lines_are_counted_and_come_back_by_the_steps_on_the_page() {
    const HEADING: &str = "Getting an old version back";
    let Some((_remote, first, second)) = two_machines() else { return };
    let old = "yesterday\r\n".repeat(7);
    for text in ["yesterday\r\n", &old] {
        first.write("2023-07/notes.md", text);
        for machine in [&first, &second] {
            machine.back_up().succeeds().lacks("removed");
        }
    }
    first.write("2023-07/notes.md", "today\n");
    let section = Section::of(INPUTS, HEADING);
    for (machine, verb) in [(&first, "Sent"), (&second, "Updated")] {
        let done = machine.back_up();
        done.stdout_has(0, &section.span("lines removed").replace("Sent", verb));
        assert!(done.stdout.ends_with(&format!("{HEADING:?} in {INPUTS}\n")), "{done:?}");
    }

    let log = first.run(&format!("cd\n{}", section.blocks[0]));
    log.stdout_has(0, "-yesterday\r\n+today\n");
    let commit = log.stdout.lines().filter_map(|line| line.strip_prefix("commit ")).nth(1);
    first.run(&format!("cd\n{}", section.blocks[1].replace("COMMIT", commit.unwrap()))).succeeds();
    assert_eq!(first.scratch.read("home/backup-clone/old-version").unwrap(), old);
}

#[test]
fn a_file_is_removed_for_good_by_the_steps_on_the_page() {
    let Some((_remote, machine)) = one_machine() else { return };
    machine.write("2023-07/notes.md", "notes");
    machine.back_up().succeeds();
    machine.delete("2023-07/notes.md");
    machine.run(&format!("cd\n{}", Section::of(INPUTS, REMOVING).blocks[0])).succeeds();
    machine.back_up().stdout_has(0, "0 written");
    assert_eq!(machine.backed_up(), [INPUT]);
}

#[test]
fn a_removed_days_answers_stay_away() {
    let Some((_remote, machine)) = one_machine() else { return };
    machine.scratch.add_puppet("2024-07");
    machine.scratch.case("2023-07/input", "mine", "part1 = 1");
    machine.scratch.case("2024-07/example", "say 1", "part1 = 1");
    machine.back_up().succeeds();
    machine.scratch.run("verify").stdout_has(1, "build-failed");

    machine.delete("2023-07/input.answers.toml");
    let steps = &Section::of(INPUTS, REMOVING).blocks[0];
    let new = Section::of("xtask/README.md", "new");
    let steps = steps.replace("2023-07/notes.md", new.span("answers.toml"));
    machine.run(&format!("cd\n{steps}")).succeeds();
    machine.back_up().stdout_has(0, "0 written");
    machine.scratch.run("verify").succeeds();
    assert_eq!(machine.backed_up(), [INPUT, "2023-07/input.txt"]);
}

/// Users have backups with this layout, so it must work in every later release.
#[test]
fn a_backup_from_the_git_private_steps_works_after_the_changelogs_step() {
    let remote = Folder::default();
    let Some(machine) = Machine::new(&remote) else { return };
    let names = ["2023-01/example.txt", INPUT, "2023-01/puzzle.html", "timings.json"];
    for name in names {
        machine.write(name, "old\r\n");
    }
    let released_steps = r#"git init --bare --initial-branch=main ~/aoc-inputs.git
        git config alias.private '!git --git-dir="$HOME/aoc-inputs.git" --work-tree=inputs'
        git private add . && git private commit -m Save && git private push YOUR_PRIVATE_URL main
        rm -r inputs"#;
    machine.run(released_steps).succeeds();
    machine.write(NOTES, "new");

    let sections = Section::all_of(CHANGELOG);
    let upgrade = sections.iter().find(|section| section.has_span("~/aoc-inputs.git")).unwrap();
    machine.run(upgrade.span("alias.private")).stdout_has(0, "1 sent, 1 written");
    machine.run("git private status").stderr_has(1, "not a git command");
    assert_eq!(names.map(|name| machine.read(name).is_some()), [false, true, false, false]);
    assert_eq!(machine.read(INPUT).unwrap(), "old\r\n");
    assert_eq!(names.map(|name| machine.in_backup(name)), ["old\r\n"; 4]);
}
