//! A workspace that backs up to more than one address.

use testing::Done;

use super::machine::{
    ANSWERS, HOST, INPUT, Machine, NOTES, RECORD, STICK, one_machine, two_machines,
};
use crate::manual::page::{INPUTS, Section};

/// Follows the page's steps. As in a terminal, they go on after a line that fails.
fn copy_to_stick(machine: &Machine) -> Done {
    let section = Section::of(INPUTS, "Keeping a second copy");
    let steps = format!("set +e\n{}\n{}", section.span("--bare"), section.blocks[0]);
    machine.run(&steps.replace("STICK_PATH", STICK))
}

#[test]
fn a_new_address_or_a_rewound_backup_overwrites_nothing() {
    let Some((_remote, machine)) = one_machine() else { return };
    machine.write(INPUT, "newer");
    machine.back_up().succeeds();
    machine.run("git clone --bare YOUR_PRIVATE_URL OUTSIDE/copy").succeeds();
    machine.run("git -C YOUR_PRIVATE_URL update-ref refs/heads/main main~").succeeds();
    machine.back_up().stderr_has(1, "input.txt.theirs");
    assert_eq!(machine.read(INPUT).unwrap(), "newer");

    machine.delete(&format!("{INPUT}.theirs"));
    machine.write(INPUT, "mine\n");
    machine.back_up_to("OUTSIDE/copy").stderr_has(1, "input.txt.theirs");
    assert_eq!(machine.read(INPUT).unwrap(), "mine\n");
}

#[test]
fn a_removed_answer_stays_removed_at_another_address() {
    let Some((_remote, machine)) = one_machine() else { return };
    // The last two are other spellings of the first two.
    for address in [STICK, HOST, "file://OUTSIDE/stick", "file://YOUR_PRIVATE_URL"] {
        machine.write(ANSWERS, "part1 = 1\n");
        copy_to_stick(&machine).succeeds().lacks("error");
        machine.write(ANSWERS, "");
        machine.back_up_to(address).stdout_has(0, "(1 line removed)\n1 sent, 0 written");
        copy_to_stick(&machine).succeeds().lacks("error").lacks("Updated");
        assert_eq!([machine.read(ANSWERS).unwrap(), machine.in_backup(ANSWERS)], ["", ""]);
    }
}

#[test]
fn a_second_copy_catches_up_with_both_machines_and_the_host_stays_the_address() {
    let Some((_remote, first, second)) = two_machines() else { return };
    for (machine, text) in [(&first, "a\nb\n"), (&first, "a\n"), (&second, "c\n"), (&second, "d\n")]
    {
        machine.back_up().succeeds();
        machine.write(NOTES, text);
        machine.back_up().succeeds();
        copy_to_stick(&first).succeeds().lacks("error");
        assert_eq!(first.run(&format!("git -C {STICK} show main:{NOTES}")).stdout, text);
    }

    // The steps return to the host even after a conflict at the stick.
    second.write(NOTES, "e\n");
    copy_to_stick(&second).stderr_has(1, "puzzle.md.theirs");
    second.back_up().stdout_has(1, "private.git");
}

#[test]
fn at_a_new_address_the_fuller_file_wins_on_neither_side() {
    for (old, new) in [("part1 = 1\n", ""), ("", "part1 = 1\n")] {
        let Some((_remote, first, second)) = two_machines() else { return };
        first.write(ANSWERS, old);
        for machine in [&first, &second] {
            machine.back_up().succeeds();
        }
        first.write(ANSWERS, new);
        first.back_up_to("file://YOUR_PRIVATE_URL").stdout_has(0, "1 sent");
        second.back_up_to("file://YOUR_PRIVATE_URL").stderr_has(1, "answers.toml.theirs");
        assert_eq!([second.read(ANSWERS).unwrap(), second.in_backup(ANSWERS)], [old, new]);
    }
}

#[test]
fn an_answer_that_was_removed_at_the_stick_is_a_conflict_at_the_host() {
    let (right, wrong) = ("part1 = 5\n", "part1 = 5\npart2 = 6\n");
    // Entries from version 1 of the record have no commit, so only their address tells them apart.
    for key in ["commit", "ignored"] {
        let Some((_remote, first, second)) = two_machines() else { return };
        first.write(ANSWERS, right);
        for machine in [&first, &second] {
            machine.back_up().succeeds();
        }
        first.run(&format!("git init --bare {STICK}")).succeeds();
        for text in [wrong, right] {
            first.write(ANSWERS, text);
            first.back_up_to(STICK).succeeds();
        }
        first.write(RECORD, first.read(RECORD).unwrap().replace("commit", key));
        second.write(ANSWERS, wrong);
        second.back_up().stdout_has(0, "1 sent");
        first.back_up_to(HOST).stderr_has(1, "answers.toml.theirs");
        assert_eq!(first.read(ANSWERS).unwrap(), right);
    }
}

#[test]
fn an_older_copy_at_the_same_address_brings_back_no_answer() {
    let Some((_remote, machine)) = one_machine() else { return };
    // This has the same contents as the emptied answers file will.
    machine.write("2023-01/guesses.toml", "");
    for text in ["part1 = 1\n", ""] {
        machine.write(ANSWERS, text);
        machine.back_up().succeeds();
    }
    machine.run("git -C YOUR_PRIVATE_URL update-ref refs/heads/main main~").succeeds();
    machine.back_up().stderr_has(1, "answers.toml.theirs");
    assert_eq!(machine.read(ANSWERS).unwrap(), "");
}

#[test]
fn an_older_copy_brings_back_no_answer_although_it_once_had_todays_version() {
    let Some((_remote, machine)) = one_machine() else { return };
    for text in ["part1 = 5\n", "part1 = 5\npart2 = 6\n", "part1 = 5\n"] {
        machine.write(ANSWERS, text);
        machine.back_up().succeeds();
    }
    machine.run("git -C YOUR_PRIVATE_URL update-ref refs/heads/main main~").succeeds();
    machine.back_up().stderr_has(1, "answers.toml.theirs").lacks("Updated");
    assert_eq!(machine.read(ANSWERS).unwrap(), "part1 = 5\n");
}

#[test]
fn restoring_the_last_version_causes_no_conflict_at_the_stick() {
    let Some((_remote, machine)) = one_machine() else { return };
    for slip in ["rm", ": >"] {
        machine.write(NOTES, "old\n");
        copy_to_stick(&machine).succeeds();
        machine.write(NOTES, "new\n");
        machine.back_up().succeeds();
        machine.run(&format!("{slip} inputs/{NOTES}")).succeeds();
        copy_to_stick(&machine).stdout_has(0, "Restored").lacks("error");
        assert_eq!(machine.run(&format!("git -C {STICK} show main:{NOTES}")).stdout, "new\n");
    }
}

#[test]
fn a_file_that_starts_afresh_is_no_edit_at_any_address() {
    let Some((_remote, machine)) = one_machine() else { return };
    let Some((machine, server)) = machine.with_server() else { return };
    machine.fetch(&server, "2023-01");
    let old = machine.read(NOTES).unwrap() + "Old notes\n";
    machine.write(NOTES, &old);
    copy_to_stick(&machine).succeeds();
    let new = format!("{old}New notes\n");
    machine.write(NOTES, &new);
    machine.back_up().succeeds();

    machine.delete(NOTES);
    machine.fetch(&server, "2023-01");
    for verb in ["Updated", "Restored"] {
        machine.back_up_to(STICK).stdout_has(0, &format!("{verb} inputs/{NOTES}"));
        machine.back_up_to(HOST).stderr_has(1, "puzzle.md.theirs");
        assert_eq!([machine.read(NOTES).unwrap(), machine.in_backup(NOTES)], [&*old, &*new]);
        machine.run(&format!("rm inputs/{NOTES} inputs/{NOTES}.theirs")).succeeds();
    }
}

#[test]
fn a_file_that_an_address_restores_has_an_entry_although_the_push_fails() {
    let Some((_remote, machine)) = one_machine() else { return };
    machine.write(ANSWERS, "part1 = 1\n");
    copy_to_stick(&machine).succeeds();
    machine.write(ANSWERS, "");
    machine.write(NOTES, "notes");
    machine.back_up().succeeds();

    machine.refuse_pushes(STICK);
    machine.delete(ANSWERS);
    machine.back_up_to(STICK).stdout_has(1, "Restored");
    machine.back_up().stderr_has(1, "answers.toml.theirs");
    assert_eq!(machine.in_backup(ANSWERS), "");
}

#[test]
fn only_the_run_that_changes_the_address_says_so_and_it_shows_no_password() {
    let Some((_remote, machine)) = one_machine() else { return };
    let url = "https://me:secret@example.invalid/inputs";
    machine.run(&format!("git config --global url.{HOST}.insteadOf {url}")).succeeds();
    machine.run("git config --remove-section backup.inputs").succeeds();
    for _ in 0..2 {
        machine.back_up_to(url).succeeds().lacks("has changed");
    }
    machine
        .back_up_to(HOST)
        .stderr_has(0, "address has changed from https://example.invalid/inputs to /")
        .lacks("secret");
    machine.back_up().succeeds().lacks("has changed");
}
