//! A mistake on one machine must not reach the backup or the other machine.

use std::fs;

use testing::Finish;

use super::machine::{ANSWERS, INPUT, NOTES, one_machine, two_machines};
use crate::manual::page::{CHANGELOG, Section};
use crate::server::{article, puzzle_page, response};

#[test]
fn notes_at_the_end_come_back_after_the_day_is_lost_and_fetched_again() {
    let Some((_remote, first, second)) = two_machines() else { return };
    let Some((first, server)) = first.with_server() else { return };
    let name = "2023-02/puzzle.md";
    first.fetch(&server, "2023-02");
    let notes = first.read(name).unwrap() + "My notes\n";
    first.write(name, &notes);
    first.back_up().succeeds();
    for slip in ["rm 2023-02/*", "mv 2023-02 2023-02.old", ": > 2023-02/puzzle.md"] {
        first.run(&format!("cd inputs && {slip}")).succeeds();
        first.fetch(&server, "2023-02");
        for machine in [&first, &second] {
            machine.back_up().stdout_has(0, "0 sent");
            assert_eq!(machine.read(name).unwrap(), notes, "{slip}");
        }
    }
}

#[test]
fn a_file_that_a_command_creates_again_does_not_replace_the_fuller_one() {
    let Some((_remote, first, second)) = two_machines() else { return };
    let Some((first, server)) = first.with_server() else { return };
    first.scratch.add_puppet("2024-05");
    first.write("2024-05/input.txt", "say 1\nsay 2\n");
    for (file, text, command, reply) in [
        ("puzzle.md", "My notes\n", "fetch 2024-05", Some(puzzle_page(&[]))),
        (
            "guesses.toml",
            "[[wrong]]\npart = 1\nanswer = '7'\n",
            "submit 2024-05 1 --force",
            Some(article("That's not the right answer.")),
        ),
        ("input.answers.toml", "timeout = 99\n", "record 2024-05", None),
    ] {
        let name = format!("2024-05/{file}");
        first.write(&name, text);
        first.write("2024-05/other.md", "one\ntwo\n");
        first.back_up().succeeds();

        first.delete(&name);
        reply.map(|reply| server.will_say(reply));
        first.scratch.run(command);
        // The day's other files keep their entries, so this removal is an edit.
        first.write("2024-05/other.md", "one\n");
        first.back_up().stderr_has(1, &format!("saved as inputs/{name}.theirs"));
        second.back_up().succeeds();
        assert_eq!(second.read(&name).unwrap(), text);
        assert_eq!(second.read("2024-05/other.md").unwrap(), "one\n");
        first.run(&format!("mv inputs/{name}.theirs inputs/{name}")).succeeds();
    }
}

#[test]
fn an_input_that_a_failed_download_replaced_is_restored() {
    let Some((_remote, first, second)) = two_machines() else { return };
    for text in ["", "Please log in to get your puzzle input.\n", "502 Bad Gateway"] {
        first.write(INPUT, text);
        first.back_up().stdout_has(0, "Restored inputs/2023-01/input.txt\n0 sent");
        second.back_up().stdout_has(0, "0 sent, 0 written");
        assert_eq!([&first, &second].map(|it| it.read(INPUT).unwrap()), ["mine\n"; 2]);
    }
}

#[test]
fn a_file_that_a_power_cut_filled_with_nul_bytes_is_restored() {
    let Some((_remote, first, second)) = two_machines() else { return };
    for name in [INPUT, NOTES, ANSWERS] {
        first.write(name, "good\n");
        first.back_up().succeeds();
        for length in [5, 100_000] {
            first.write(name, vec![0; length]);
            first.back_up().stdout_has(0, &format!("Restored inputs/{name}\n0 sent"));
            second.back_up().succeeds();
            assert_eq!([&first, &second].map(|it| it.read(name).unwrap()), ["good\n"; 2]);
        }
    }
}

#[test]
fn a_refused_input_with_other_text_is_kept_until_the_user_deletes_or_fixes_it() {
    let Some((_remote, machine)) = one_machine() else { return };
    let theirs = format!("{INPUT}.theirs");
    let refused: [(&[u8], _); 4] = [
        (b"mine\ncaf\xE9\n", "line 2, column 4: expected UTF-8"),
        (br"{\rtf1 mine}", "this is an RTF document"),
        (b"Please log in to get your puzzle input.\nnew\n", "this is the site's log-in message"),
        (b"<html>Bad gateway</html>", "this is an HTML page"),
    ];
    for (bytes, reason) in refused {
        machine.write(INPUT, bytes);
        let assert_kept = || {
            let done = machine.back_up();
            done.stderr_has(1, reason).stderr_has(1, "To get that one, delete input.txt.");
            assert_eq!(fs::read(machine.scratch.path(&format!("inputs/{INPUT}"))).unwrap(), bytes);
            assert_eq!([machine.in_backup(INPUT), machine.read(&theirs).unwrap()], ["mine\n"; 2]);
        };
        assert_kept();
        assert_kept();
        machine.delete(&theirs);
        assert_kept();

        machine.delete(INPUT);
        machine.back_up().stdout_has(0, "Restored inputs/2023-01/input.txt");
        assert_eq!([machine.read(INPUT), machine.read(&theirs)], [Some("mine\n".into()), None]);
    }

    machine.write(INPUT, b"caf\xE9");
    machine.back_up().stderr_has(1, "fix it and delete input.txt.theirs");
    machine.write(INPUT, "café");
    machine.delete(&theirs);
    machine.back_up().stdout_has(0, "1 sent");
    assert_eq!(machine.in_backup(INPUT), "café");
}

#[test]
fn replacing_a_refused_input_counts_its_lines_on_both_machines() {
    let Some((_remote, first, second)) = two_machines() else { return };
    let name = "2023-02/input.txt";
    first.write(name, b"one\ntwo\ncaf\xE9\n");
    for machine in [&first, &second] {
        machine.back_up().succeeds();
    }
    first.write(name, "one\n");
    for (machine, verb) in [(&first, "Sent"), (&second, "Restored")] {
        machine
            .back_up()
            .stdout_has(0, &format!("{verb} inputs/{name} (2 lines removed)"))
            .stdout_has(0, "To get removed lines back");
    }
}

#[test]
fn an_answer_or_a_guess_that_was_removed_stays_removed() {
    let Some((_remote, first, second)) = two_machines() else { return };
    let Some((first, server)) = first.with_server() else { return };
    let names = ["2024-08/input.answers.toml", "2024-08/guesses.toml"];
    first.scratch.add_puppet("2024-08");
    first.write("2024-08/input.txt", "say 1\nsay 2\n");
    let store_and_remove = || {
        first.write(names[0], "part1 = 1\n");
        first.write(names[1], "[[wrong]]\npart = 1\nanswer = '7'\n");
        for machine in [&first, &second] {
            machine.back_up().succeeds();
        }
        for name in names {
            first.write(name, "");
        }
    };

    store_and_remove();
    for machine in [&first, &second] {
        machine.back_up().succeeds();
        assert_eq!(names.map(|name| machine.read(name).unwrap()), ["", ""]);
    }
    first.scratch.run("verify 2024").stdout_has(1, "unrecorded");

    // A command that fills the emptied file before the next backup makes an ordinary edit.
    store_and_remove();
    for (answer, reply) in [(8, "That's not the right answer."), (7, "That's the right answer!")] {
        server.will_say(article(reply));
        first.scratch.run(&format!("submit 2024-08 1 --answer {answer}"));
    }
    first.back_up().stdout_has(0, "2 sent, 0 written");
    assert_eq!(first.in_backup(names[0]), "part1 = 7\n");
}

#[test]
fn an_ordinary_day_has_no_conflict_and_a_line_can_be_removed_on_purpose() {
    let Some((_remote, first, second)) = two_machines() else { return };
    let Some((first, server)) = first.with_server() else { return };
    let name = "2024-06/puzzle.md";
    first.scratch.add_puppet("2024-06");
    first.write(name, "");
    first.back_up().succeeds();
    first.fetch(&server, "2024-06");
    first.back_up().succeeds();
    first.write(name, format!("A wrong idea\n{}", first.read(name).unwrap()));
    for (guess, now) in [("7", "1740000000"), ("8", "1740000100")] {
        server.will_say(article("That's not the right answer.  Please wait one minute."));
        let mut submit = first.scratch.xtask(&format!("submit 2024-06 1 --force --answer {guess}"));
        submit.env("AOC_NOW", now).finish().stderr_has(1, "wait 1m");
        first.back_up().stdout_has(0, "sent, 0 written").lacks("removed");
    }
    second.back_up().succeeds();

    first.write(name, first.read(name).unwrap().replace("A wrong idea\n", ""));
    server.will_say(article("That's the right answer!")).will_say(puzzle_page(&["1"]));
    first.scratch.run("submit 2024-06 1 --force").stdout_has(0, "Part Two");
    first.back_up().stdout_has(0, "2 sent, 0 written");
    first.scratch.run("record 2024-06").succeeds();
    first.back_up().stdout_has(0, "1 sent, 0 written");
    second.back_up().succeeds();
    assert_eq!(second.read(name), first.read(name));
    assert!(!second.read(name).unwrap().contains("A wrong idea"));
    assert_eq!(second.read("2024-06/guesses.toml").unwrap().matches("[[wrong]]").count(), 2);
}

#[test]
fn notes_come_back_after_git_clean_although_the_puzzle_was_fetched_again() {
    let Some((_remote, machine)) = one_machine() else { return };
    for folder in [".", "inputs/2023-01"] {
        machine.write(NOTES, "The puzzle\nMy notes\n");
        machine.back_up().succeeds();
        machine.run(&format!("git clean -fx {folder}")).stdout_has(0, NOTES);
        machine.write(NOTES, "The puzzle\n");
        machine.back_up().stdout_has(0, "0 sent, 2 written");
        assert_eq!(machine.read(NOTES).unwrap(), "The puzzle\nMy notes\n");
    }
}

#[test]
fn git_adds_nothing_private_from_a_copy_of_inputs() {
    let Some((_remote, machine)) = one_machine() else { return };
    let private = "puzzle.md puzzle.html input.answers.toml guesses.toml awaiting-reply a.theirs";
    let script = format!(
        "(cd inputs/2023-01 && touch {private} example.answers.toml && cp -R . ../../crates/copy)
        touch inputs/notes.md && cp -R inputs inputs.bak
        git add -A && git diff --cached --name-only"
    );
    assert_eq!(
        machine.run(&script).succeeds().stdout,
        "crates/copy/example.txt\ninputs/2023-01/example.answers.toml\n"
    );
}

#[test]
fn a_committed_copy_of_inputs_leaves_git_but_not_the_disk_after_the_changelogs_step() {
    let Some((_remote, machine)) = one_machine() else { return };
    machine
        .run("cp -R inputs inputs.bak && git add -f inputs.bak && git commit -m Copy")
        .succeeds();
    let step = Section::of(CHANGELOG, "Release 9 (898fca8)");
    machine.run(&format!("cd inputs && {}", step.span("--cached"))).succeeds();
    machine.run("git add --all && git ls-files").succeeds().lacks("inputs.bak");
    assert_eq!(machine.scratch.read(&format!("inputs.bak/{INPUT}")).unwrap(), "mine\n");
}

#[test]
fn the_record_in_a_copy_of_a_folder_is_ignored() {
    let Some((_remote, machine)) = one_machine() else { return };
    machine
        .run("for it in 2023-01.bak 2023-02; do cp -R inputs/2023-01 inputs/$it; done")
        .succeeds();
    for text in ["one", "two", "three"] {
        machine.write(INPUT, text);
        machine.run("cp inputs/2023-01.bak/.last-backup inputs/2023-02").succeeds();
        machine.back_up().succeeds();
        assert_eq!(machine.in_backup(INPUT), text);
    }
}

#[test]
fn a_note_between_the_parts_reaches_a_machine_that_fetched_first() {
    let Some((_remote, first, second)) = two_machines() else { return };
    let Some((second, server)) = second.with_server() else { return };
    server.will_say(puzzle_page(&["1"])).will_say(response(200, "mine\n"));
    second.scratch.run("fetch 2023-01").succeeds();
    let puzzle = second.read(NOTES).unwrap();
    let heading = puzzle.lines().find(|line| line.contains("Part Two")).unwrap();
    let notes = puzzle.replace(heading, &format!("My notes\n\n{heading}"));
    first.write(NOTES, &notes);
    first.back_up().succeeds();
    second.back_up().stdout_has(0, "Updated inputs/2023-01/puzzle.md\n");
    assert_eq!(second.read(NOTES).unwrap(), notes);
}
