//! What `.last-backup` holds.

use super::machine::{HOST, INPUT, Machine, NOTES, RECORD, one_machine, two_machines};

/// Version 1, without and with its optional key, and version 2. Each must open in every later
/// release. They say that `host:private` held `mine` at `COMMIT`.
const RELEASED: [&str; 3] = [
    r#"{"address":2112963391,"files":{"2023-01/input.txt":"351be5bf6e17c59ea560546d69654115ecb2fd8d"}}"#,
    r#"{"address":7,"files":{"2023-01/input.txt":"e69de29bb2d1d6434b8b29ae775ad8c2e48c5391"},"others":{"2023-01/input.txt":[{"address":2112963391,"id":"351be5bf6e17c59ea560546d69654115ecb2fd8d"}]}}"#,
    r#"{"2023-01/input.txt":[{"address":2112963391,"id":"351be5bf6e17c59ea560546d69654115ecb2fd8d","commit":"COMMIT"}]}"#,
];

/// Fills in the commit that first held `mine`.
fn at_first_commit(machine: &Machine, record: &str) -> String {
    let first = machine.run(&format!("git -C {HOST} rev-list --max-parents=0 main"));
    record.replace("COMMIT", first.succeeds().stdout.trim())
}

fn install(machine: &Machine, record: &str) {
    machine.write(RECORD, at_first_commit(machine, record));
    machine.run(&format!("git config --global url.{HOST}.insteadOf host:private")).succeeds();
}

#[test]
fn a_released_record_tells_an_edit_from_a_conflict() {
    for record in RELEASED {
        let Some((_remote, machine)) = one_machine() else { return };
        install(&machine, record);
        machine.write(INPUT, "edited");
        machine.back_up_to("host:private").stdout_has(0, "1 sent");
        assert_eq!(machine.in_backup(INPUT), "edited");
    }
}

#[test]
fn a_released_record_is_trusted_only_if_the_backup_has_its_version() {
    let Some((_remote, first, second)) = two_machines() else { return };
    second.write(INPUT, "edited");
    second.back_up().succeeds();
    for record in [RELEASED[0], RELEASED[2]] {
        install(&first, record);
        first.write(INPUT, "mine\n");
        first.back_up_to("host:private").stdout_has(0, "Updated");
    }

    install(&first, RELEASED[0]);
    first.write(INPUT, "mine\n");
    squash_history(&first);
    first.back_up_to("host:private").stderr_has(1, "input.txt.theirs");
}

#[test]
fn version_1_is_rewritten_as_version_2_with_a_commit() {
    let Some((_remote, machine)) = one_machine() else { return };
    install(&machine, RELEASED[0]);
    machine.back_up_to("host:private").stdout_has(0, "1 unchanged");
    assert_eq!(machine.read(RECORD).unwrap(), at_first_commit(&machine, RELEASED[2]));
}

#[test]
fn an_entry_keeps_its_commit_for_as_long_as_the_history_does() {
    let Some((_remote, first, second)) = two_machines() else { return };
    let record = first.read(RECORD).unwrap();
    first.write("2023-02/input.txt", "another day");
    first.back_up().stdout_has(0, "1 sent");
    assert_eq!(first.read(RECORD).unwrap(), record);

    squash_history(&first);
    first.back_up().succeeds();
    second.write(INPUT, "edited");
    second.back_up().succeeds();
    // Git cannot find this from the backup's clone, which would fail any command that compares.
    first.run("git config --global diff.orderFile .order").succeeds();
    first.back_up().stdout_has(0, "Updated");
}

#[test]
fn a_commit_that_was_not_pushed_is_not_recorded() {
    let Some((_remote, first, second)) = two_machines() else { return };
    first.write(INPUT, "one");
    first.back_up().succeeds();
    second.write(NOTES, "notes");
    second.refuse_pushes(HOST);
    second.back_up().stdout_has(1, "Updated");

    second.run(&format!("rm {HOST}/hooks/pre-receive")).succeeds();
    first.write(INPUT, "two");
    first.back_up().succeeds();
    second.back_up().stdout_has(0, "Updated");
}

fn squash_history(machine: &Machine) {
    let squash = "git update-ref refs/heads/main $(git commit-tree -m 'Save inputs' main:)";
    machine.run(&format!("cd {HOST} && {squash}")).succeeds();
}
