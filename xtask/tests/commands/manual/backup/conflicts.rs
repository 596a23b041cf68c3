//! The ways to resolve a conflict.

use super::machine::{HOST, INPUT, Machine, NOTES, STICK, two_machines};

const THEIRS: &str = "2023-01/puzzle.md.theirs";

#[test]
fn a_conflict_holds_back_only_its_file_until_the_user_has_resolved_it() {
    let Some((_remote, first, second)) = two_machines() else { return };
    let theirs = format!("{INPUT}.theirs");
    first.write(INPUT, "first");
    first.back_up().succeeds();
    second.write(INPUT, "second");
    for notes in ["one", "two"] {
        second.write(NOTES, notes);
        second
            .back_up()
            .stderr_has(1, &format!("saved as inputs/{theirs}"))
            .stdout_has(1, "1 sent");
        assert_eq!([INPUT, NOTES].map(|name| first.in_backup(name)), ["first", notes]);
        assert_eq!([INPUT, &theirs].map(|name| second.read(name).unwrap()), ["second", "first"]);
    }

    // A version that the user has not seen is a new conflict.
    first.write(INPUT, "third");
    first.back_up().succeeds();
    second.back_up().stderr_has(1, &theirs);
    second.delete(&theirs);
    second.back_up().stderr_has(1, &theirs);
    assert_eq!(second.read(&theirs).unwrap(), "third");

    second.delete(&theirs);
    second.back_up().stdout_has(0, "1 sent");
    first.back_up().stdout_has(0, "Updated inputs/2023-01/input.txt");
    assert_eq!(first.read(INPUT).unwrap(), "second");
}

/// Leaves `second` with a conflict in its notes, of which `address` has `first`'s version.
fn make_conflict(first: &Machine, second: &Machine, address: &str) {
    first.write(NOTES, "first\n");
    first.back_up_to(address).succeeds();
    second.write(NOTES, "second\n");
    second.back_up_to(address).stderr_has(1, &format!("delete inputs/{NOTES} to get that version"));
}

#[test]
fn deleting_the_file_takes_the_saved_version_with_any_later_edit_to_either_side() {
    for (saved, backed_up, expected, counts) in [
        ("first\n", "first\n", "first\n", "0 sent, 1 written, 1 unchanged"),
        ("first\n", "newer\n", "newer\n", "0 sent, 1 written, 1 unchanged"),
        ("merged\n", "first\n", "merged\n", "1 sent, 1 written, 1 unchanged"),
    ] {
        let Some((_remote, first, second)) = two_machines() else { return };
        make_conflict(&first, &second, HOST);
        first.write(NOTES, backed_up);
        first.back_up().succeeds();
        second.write(THEIRS, saved);
        second.delete(NOTES);
        second.back_up().stdout_has(0, "Restored").stdout_has(0, counts);
        assert_eq!([second.read(NOTES).unwrap(), second.in_backup(NOTES)], [expected; 2]);
        assert_eq!(second.read(THEIRS), None);
    }
}

#[test]
fn edits_to_the_saved_version_and_the_backup_are_a_new_conflict() {
    let Some((_remote, first, second)) = two_machines() else { return };
    make_conflict(&first, &second, HOST);
    first.write(NOTES, "newer\n");
    first.back_up().succeeds();
    second.write(THEIRS, "merged\n");
    second.delete(NOTES);
    second.back_up().stderr_has(1, THEIRS);
    assert_eq!([NOTES, THEIRS].map(|name| second.read(name).unwrap()), ["merged\n", "newer\n"]);
}

#[test]
fn a_conflict_at_the_stick_can_be_resolved_at_the_host() {
    for is_at_host in [true, false] {
        let Some((_remote, first, second)) = two_machines() else { return };
        if is_at_host {
            second.write(NOTES, "second\n");
            second.back_up().succeeds();
        }
        first.run(&format!("git init --bare {STICK}")).succeeds();
        make_conflict(&first, &second, STICK);
        second.back_up_to(HOST).stderr_has(1, THEIRS).lacks("backup has");
        second.delete(NOTES);
        second.back_up().stdout_has(0, "1 sent, 1 written");
        assert_eq!([second.read(NOTES).unwrap(), second.in_backup(NOTES)], ["first\n"; 2]);
        second.back_up_to(STICK).stdout_has(0, "0 sent, 0 written");
    }
}
