use crate::scratch::{Finish, Scratch};

#[test]
fn a_stored_answer_changes_only_by_force() {
    let scratch = Scratch::new().with_puppet("2018-01");
    let stored = || scratch.read("inputs/2018-01/a.answers.toml").unwrap();
    scratch.case("2018-01/example", "", "");
    scratch.run("record 2018").is(1, "nothing to record");

    scratch.case("2018-01/a", "panic ouch", "");
    scratch.run("record 2018").is(1, "not recorded: ouch");

    scratch.case("2018-01/a", "say 1", "# mine\n");
    scratch.run("record 2018").is(0, "a part 1: stored 1");
    scratch.run("record 2018").is(0, "1 as before");
    scratch.case("2018-01/a", "say 5\nsay two", "");
    scratch.run("record 2018").is(1, "--force");
    assert_eq!(stored(), "# mine\npart1 = 1\npart2 = \"two\"\n");

    scratch.run_on_full_disk("record 2018 --force").is(1, "");
    assert_eq!(stored(), "# mine\npart1 = 1\npart2 = \"two\"\n");
    scratch.case("2018-01/a", "say 5\npanic", "");
    scratch.run("record 2018 --force").is(1, "part 2: not recorded");
    assert_eq!(stored(), "# mine\npart1 = 5\npart2 = \"two\"\n");
}

#[test]
fn a_malformed_file_is_left_alone_and_the_rest_is_recorded() {
    let scratch = Scratch::new().with_puppet("2018-02");
    scratch.case("2018-02/a", "say 1", "part1 = one");
    scratch.case("2018-02/b", "say 1", "");
    scratch.run("record 2018-02 --force").is(1, "a.answers.toml: line 1").is(1, "b part 1: stored");
    assert_eq!(scratch.read("inputs/2018-02/a.answers.toml").unwrap(), "part1 = one");
}

#[test]
fn odd_answers_survive_two_records_at_once_and_garble_nothing() {
    let scratch = Scratch::new().with_puppet("2018-03");
    scratch.case("2018-03/a", "say \"it's\"\\n\x1b[2J\x07 \\n\nhuge 60", "");
    let running = [(); 2].map(|()| scratch.xtask("record 2018").spawn().unwrap());
    let said = running.map(|child| child.finish().is(0, "").stdout.clone()).concat();
    assert_eq!((said.matches("stored").count(), said.matches("as before").count()), (2, 2));

    let table = scratch.run("verify").is(0, "2 ok").stdout.clone();
    assert_eq!(table.lines().count(), 5, "{table}");
    assert!(!(table + &said).contains(['\x1b', '\x07']));
}
