//! A seeded sequence of edits, slips and backups, in which no text may be lost.

use std::collections::BTreeSet;
use std::fs;

use super::machine::{ANSWERS, HOST, INPUT, Machine, NOTES, RECORD, STICK, two_machines};

#[test]
fn random_edits_on_two_machines_survive_random_slips() {
    let Some((_remote, first, second)) = two_machines() else { return };
    let Some((first, first_site)) = first.with_server() else { return };
    let Some((second, second_site)) = second.with_server() else { return };
    let (machines, names) = ([&first, &second], [INPUT, NOTES]);
    let lines = |machine: &Machine, name: &str| -> BTreeSet<String> {
        machine.read(name).unwrap_or_default().lines().map(str::to_owned).collect()
    };
    let has = |address: &str, name: &str, edit: &str| {
        let shown = first.run(&format!("git -C {address} show main:{name}"));
        shown.stdout.lines().any(|line| line == edit)
    };
    let survives = |(name, edit): &(&str, String)| {
        machines.iter().any(|machine| lines(machine, name).contains(edit))
            || [HOST, STICK].iter().any(|address| has(address, name, edit))
    };
    let visit_stick = |machine: &Machine| {
        for address in [STICK, HOST] {
            machine.back_up_to(address).lacks("cannot").lacks("toml.theirs");
        }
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
    first.run(&format!("git init --bare {STICK}")).succeeds();
    first.back_up().succeeds();
    let mut random = fastrand::Rng::with_seed(1);
    let (mut edits, mut kinds) = (Vec::new(), BTreeSet::new());
    for step in 0..100 {
        let (index, name) = (random.usize(..2), names[random.usize(..2)]);
        let (machine, site) = (machines[index], [&first_site, &second_site][index]);
        let old = machine.read(name).unwrap_or_default();
        let kind = random.u8(..14);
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
                for name in [RECORD, ANSWERS] {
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
                // A wrong answer reaches both machines and the stick, and is then removed on one.
                machine.back_up();
                visit_stick(machine);
                machine.write(ANSWERS, format!("part1 = {step}\n"));
                machine.back_up().lacks("toml.theirs");
                visit_stick(machine);
                machines[1 - index].back_up().lacks("toml.theirs");
                machine.write(ANSWERS, "");
                if random.bool() {
                    machine.back_up();
                }
                visit_stick(machine);
                assert_eq!(first.in_backup(ANSWERS), "", "at {step}");
            }
            8 => {
                // A machine that still has the wrong answer would rightly get a conflict.
                if !lines(machine, ANSWERS).is_empty() {
                    machine.back_up();
                }
                visit_stick(machine);
                assert!(lines(machine, ANSWERS).is_empty(), "at {step}");
            }
            9 => {
                // An edit leaves an input that a day refuses, and is fixed only after a backup.
                let edited = format!("{}{step}\n", machine.read(INPUT).unwrap_or_default());
                let refused = format!("Please log in to get your puzzle input.\n{edited}");
                machine.write(INPUT, &refused);
                edits.push((INPUT, step.to_string()));
                machine.back_up().stderr_has(1, "a day refuses it");
                assert_eq!(machine.read(INPUT).unwrap(), refused, "at {step}");
                assert!(!first.in_backup(INPUT).contains("log in"), "at {step}");
                machine.write(INPUT, edited);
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
        for address in [HOST, STICK, HOST] {
            resolve(machine);
            machine.back_up_to(address);
            resolve(machine);
            machine.back_up().succeeds();
        }
    }
    assert!(edits.len() > 10 && kinds.len() == 14, "{edits:?} {kinds:?}");
    for (name, edit) in &edits {
        assert!(machines.iter().all(|it| lines(it, name).contains(edit)), "{edit}");
    }
}
