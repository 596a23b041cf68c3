//! A seeded sequence of edits, slips and backups, in which no text may be lost.

use std::collections::BTreeSet;
use std::fs;

use super::machine::{ANSWERS, INPUT, Machine, NOTES, two_machines};

#[test]
fn random_edits_on_two_machines_survive_random_slips() {
    let Some((_remote, first, second)) = two_machines() else { return };
    let Some((first, first_site)) = first.with_server() else { return };
    let Some((second, second_site)) = second.with_server() else { return };
    let (machines, names) = ([&first, &second], [INPUT, NOTES]);
    let lines = |machine: &Machine, name: &str| -> BTreeSet<String> {
        machine.read(name).unwrap_or_default().lines().map(str::to_owned).collect()
    };
    let survives = |(name, edit): &(&str, String)| {
        machines.iter().any(|machine| lines(machine, name).contains(edit))
            || first.in_backup(name).lines().any(|line| line == edit)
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
    first.fetch(&first_site, "2023-01");
    first.back_up().succeeds();
    let mut random = fastrand::Rng::with_seed(1);
    let (mut edits, mut kinds) = (Vec::new(), BTreeSet::new());
    for step in 0..100 {
        let (index, name) = (random.usize(..2), names[random.usize(..2)]);
        let (machine, site) = (machines[index], [&first_site, &second_site][index]);
        let old = machine.read(name).unwrap_or_default();
        let kind = random.u8(..12);
        kinds.insert(kind);
        match kind {
            0..3 => {
                machine.write(
                    name,
                    if kind == 0 { format!("{step}\n{old}") } else { format!("{old}{step}\n") },
                );
                edits.push((name, step.to_string()));
            }
            3 => resolve(machine),
            4 => {
                // Without the record, an old answer here could not be told from a new one.
                for name in ["2023-01/.last-backup", ANSWERS] {
                    let _ = fs::remove_file(machine.scratch.path(&format!("inputs/{name}")));
                }
            }
            5 => {
                let slips = [
                    "rm 2023-01/*".to_owned(),
                    format!("mv 2023-01 2023-01.{step}"),
                    format!("rm -f {name}"),
                    format!(": > {name}"),
                ];
                machine.run(&format!("cd inputs && {}", slips[random.usize(..4)])).succeeds();
                machine.fetch(site, "2023-01");
                // Nothing can save an edit that never left this machine.
                edits.retain(survives);
            }
            6 => {
                // The puzzle is fetched before the backup has restored it.
                machine.run(&format!("cd inputs && rm -f {NOTES} {NOTES}.theirs")).succeeds();
                machine.fetch(site, "2023-01");
                machine.back_up().lacks("puzzle.md.theirs");
                edits.retain(survives);
            }
            7 => {
                // A wrong answer reaches both machines, and is then removed on one.
                machine.back_up();
                machine.write(ANSWERS, format!("part1 = {step}\n"));
                machine.back_up().lacks("toml.theirs");
                machines[1 - index].back_up().lacks("toml.theirs");
                machine.write(ANSWERS, "");
                machine.back_up();
                assert_eq!(first.in_backup(ANSWERS), "", "at {step}");
            }
            _ => {
                machine.back_up().lacks("cannot").lacks("toml.theirs");
                assert_eq!(machine.read(ANSWERS).unwrap_or_default(), "", "at {step}");
            }
        }
        for edit in &edits {
            assert!(survives(edit), "{edit:?} at {step}");
        }
    }
    for machine in [&first, &second, &first] {
        resolve(machine);
        machine.back_up();
        resolve(machine);
        machine.back_up().succeeds();
    }
    assert!(edits.len() > 10 && kinds.len() == 12, "{edits:?} {kinds:?}");
    for (name, edit) in &edits {
        assert!(machines.iter().all(|it| lines(it, name).contains(edit)), "{edit}");
    }
}
