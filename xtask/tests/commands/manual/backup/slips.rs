//! A mistake on one machine must not reach the backup or the other machine.

use std::collections::BTreeSet;
use std::fs;

use super::machine::{INPUT, Machine, NOTES, one_machine, two_machines};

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
fn random_edits_on_two_machines_all_survive() {
    let Some((_remote, first, second)) = two_machines() else { return };
    let (machines, names) = ([&first, &second], [INPUT, NOTES]);
    let lines = |machine: &Machine, name: &str| -> BTreeSet<String> {
        machine.read(name).unwrap_or_default().lines().map(str::to_owned).collect()
    };
    // The user resolves a conflict by keeping the lines of both versions.
    let resolve = |machine: &Machine| {
        for name in names {
            let theirs = format!("{name}.theirs");
            if let Some(text) = machine.read(&theirs) {
                machine.write(name, text + &machine.read(name).unwrap());
                machine.delete(&theirs);
            }
        }
    };
    let mut random = fastrand::Rng::with_seed(1);
    let mut edits = Vec::new();
    for step in 0..100 {
        let (machine, name) = (machines[random.usize(..2)], names[random.usize(..2)]);
        let old = machine.read(name).unwrap_or_default();
        match random.u8(..8) {
            kind @ 0..3 => {
                machine.write(
                    name,
                    if kind == 0 { format!("{step}\n{old}") } else { format!("{old}{step}\n") },
                );
                edits.push((name, step.to_string()));
            }
            3 => resolve(machine),
            4 => _ = fs::remove_file(machine.scratch.path("inputs/2023-01/.last-backup")),
            _ => _ = machine.back_up().lacks("cannot"),
        }
        for (name, edit) in &edits {
            assert!(machines.iter().any(|it| lines(it, name).contains(edit)), "{edit} at {step}");
        }
    }
    for machine in [&first, &second, &first] {
        resolve(machine);
        machine.back_up();
        resolve(machine);
        machine.back_up().succeeds();
    }
    for (name, edit) in &edits {
        assert!(machines.iter().all(|it| lines(it, name).contains(edit)), "{edit}");
    }
}
