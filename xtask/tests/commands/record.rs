use testing::Finish;

use crate::scratch::Scratch;

#[test]
fn a_stored_answer_changes_only_by_force() {
    let Some(scratch) = Scratch::with_puppet("2018-01") else { return };
    let stored = || scratch.read("inputs/2018-01/a.answers.toml").unwrap();
    scratch.case("2018-01/example", "", "");
    scratch.run("record 2018").stderr_has(1, "nothing to record");

    scratch.case("2018-01/a", "panic ouch", "");
    scratch.run("record 2018").stdout_has(1, "not recorded: ouch");

    scratch.case("2018-01/a", "say 1", "# mine\n");
    scratch.run("record 2018").stdout_has(0, "a part 1: stored 1");
    scratch.run("record 2018").stdout_has(0, "1 as before");
    scratch.case("2018-01/a", "say 5\nsay two", "");
    scratch.run("record 2018").stdout_has(1, "--force");
    assert_eq!(stored(), "# mine\npart1 = 1\npart2 = \"two\"\n");

    #[cfg(unix)]
    scratch
        .run_without_room_for("inputs/2018-01/a.answers.toml", "record 2018 --force")
        .lacks("stored 5");
    scratch.case("2018-01/a", "say 5\npanic", "");
    scratch.run("record 2018 --force").stdout_has(1, "part 2: not recorded");
    assert_eq!(stored(), "# mine\npart1 = 5\npart2 = \"two\"\n");
}

#[test]
fn a_malformed_file_is_left_alone_and_the_rest_is_recorded() {
    let Some(scratch) = Scratch::with_puppet("2018-02") else { return };
    scratch.case("2018-02/a", "say 1", "part1 = one");
    scratch.case("2018-02/b", "say 1", "");
    scratch
        .run("record 2018-02 --force")
        .stderr_has(1, "a.answers.toml: line 1")
        .stdout_has(1, "b part 1: stored");
    assert_eq!(scratch.read("inputs/2018-02/a.answers.toml").unwrap(), "part1 = one");
}

#[test]
fn unusual_answers_are_stored_by_concurrent_records_and_printed_escaped() {
    let Some(scratch) = Scratch::with_puppet("2018-03") else { return };
    scratch.case("2018-03/a", "say \"it's\"\\n\x1b[2J\x07 \\n\nhuge 60", "");
    let running = [(); 2].map(|()| scratch.xtask("record 2018").spawn().unwrap());
    let said = running.map(|child| child.finish().succeeds().stdout.clone()).concat();
    assert_eq!((said.matches("stored").count(), said.matches("as before").count()), (2, 2));

    let table = scratch.run("verify").stdout_has(0, "2 ok").stdout.clone();
    assert_eq!(table.lines().count(), 6, "{table}");
    assert!(!(table + &said).contains(['\x1b', '\x07']));
}

#[test]
fn an_example_for_one_part_gets_no_answer_for_the_other() {
    let Some(scratch) = Scratch::with_puppet("2018-04") else { return };
    let stored = |name| scratch.read(&format!("inputs/2018-04/{name}.answers.toml")).unwrap();
    scratch.case("2018-04/example", "say 142\nsay 142", "part1 = 142\n");
    scratch.case("2018-04/example2", "panic ouch\nsay 281", "part2 = 281\n");
    scratch.case("2018-04/input", "say 1\nsay 2", "part1 = 1\n");
    scratch.run("record 2018").stdout_has(0, "input part 2: stored 2").lacks("ouch");
    assert_eq!([stored("example"), stored("example2")], ["part1 = 142\n", "part2 = 281\n"]);

    scratch
        .run("record 2018 --force")
        .stdout_has(0, "example2 part 1: note: ")
        .stdout_has(0, "ouch");
    assert_eq!(
        [stored("example"), stored("example2")],
        ["part1 = 142\npart2 = 142\n", "part2 = 281\n"]
    );

    scratch.case("2018-04/example", "say 142\nsay 9", "part1 = 142\n");
    scratch.case("2018-04/example2", "say 5\npanic", "part1 = 5\n");
    scratch.run("record 2018").stdout_has(0, "example part 2: stored 9");
    scratch.case("2018-04/example2", "panic\nsay 1", "");
    scratch.run("record 2018").stdout_has(1, "example2 part 1: not recorded");
}

#[test]
fn one_part_can_be_recorded_alone() {
    let Some(scratch) = Scratch::with_puppet("2018-05") else { return };
    scratch.case("2018-05/input", "say 7\nsay 0", "");
    scratch.run("record 2018 --part 1").stdout_has(0, "stored 7").lacks("part 2");
    assert_eq!(scratch.read("inputs/2018-05/input.answers.toml").unwrap(), "part1 = 7\n");
}

#[test]
fn an_answer_that_differs_from_the_likely_one_is_stored_only_by_force() {
    let Some(scratch) = Scratch::with_puppet("2018-06") else { return };
    let stored = || scratch.read("inputs/2018-06/example.answers.toml").unwrap();
    scratch.case("2018-06/example", "say 0", "# part1 = 49\n");
    scratch.run("record 2018").stdout_has(0, "the page's likely answer is 49");
    assert_eq!(stored(), "# part1 = 49\n");
    scratch.run("record 2018 --force").stdout_has(0, "stored 0");
    assert_eq!(stored(), "# part1 = 49\npart1 = 0\n");
}

#[test]
fn a_likely_answer_also_marks_which_part_an_example_is_for() {
    let Some(scratch) = Scratch::with_puppet("2018-07") else { return };
    for (command, says) in
        [("run 2018-07", "example2 part 2: 281"), ("record 2018", "example2 part 2: stored 281")]
    {
        scratch.case("2018-07/example", "say 142\npanic ouch", "# part1 = 142\n");
        scratch.case("2018-07/example2", "panic ouch\nsay 281", "# part2 = 281\n");
        scratch.run(command).stdout_has(0, says).lacks("ouch");
    }
}

#[test]
fn one_input_is_recorded_with_the_options_that_run_was_given() {
    let Some(scratch) = Scratch::with_puppet("2018-08") else { return };
    let stored = || scratch.read("inputs/2018-08/example.answers.toml").unwrap();
    scratch.case("2018-08/example", "say 1", "args = ['--time', '--suffix', 'x'] # mine\n");
    scratch.case("2018-08/input", "say 5\nsay 6", "");
    scratch.run("record 2018-08 -- --suffix 7").stderr_has(1, "name it with --input");
    scratch.run("record 2018-08 --input other").stderr_has(1, "example, input");
    scratch.run("record 2018-08 --input example -- --suffix 7").stdout_has(0, "stored 17");
    let first = "args = [\"--time\", \"--suffix\", \"7\"] # mine\npart1 = 17\n";
    assert_eq!(stored(), first);
    assert_eq!(scratch.read("inputs/2018-08/input.answers.toml"), None);

    scratch.case("2018-08/example", "say 1\nsay 2", "");
    for (options, says) in [("--suffix 8", "but got \"18\""), ("--sufix 7", "unexpected argument")]
    {
        scratch.run(&format!("record 2018-08 --input example -- {options}")).stderr_has(1, says);
        assert_eq!(stored(), first);
    }
    scratch.run("record 2018-08 --input example --force -- --suffix=8").stdout_has(0, "stored 28");
    scratch.run("verify").stdout_has(0, "2 ok");
}

#[test]
fn new_options_may_not_break_the_part_that_is_not_being_recorded() {
    let Some(scratch) = Scratch::with_puppet("2018-09") else { return };
    let stored = || scratch.read("inputs/2018-09/example.answers.toml").unwrap();
    scratch.case("2018-09/example", "say 1\nsay 2", "part1 = 1\n");
    for force in ["", "--force"] {
        let command = format!("record 2018-09 --input example --part 2 {force} -- --suffix x");
        scratch
            .run(&command)
            .stderr_has(1, "example part 1: expected")
            .stderr_has(1, "record both");
        assert_eq!(stored(), "part1 = 1\n");
    }
    scratch.run("record 2018-09 --input example --part 2 -- --time").stdout_has(0, "stored 2");
    scratch.run("verify").stdout_has(0, "2 ok");
}

#[test]
fn run_and_record_give_the_same_answer_for_the_same_words() {
    let Some(scratch) = Scratch::with_puppet("2018-10") else { return };
    for old in ["12", "-1,2"] {
        let args = format!("args = [\n  '--list', # mine\n  '{old}', # also mine\n]\n");
        scratch.case("2018-10/example", "say a", &args);
        scratch.run("run -- --list 7").stdout_has(0, "part 1: a7  (");
        scratch.run("record 2018-10 --input example -- --list 7").stdout_has(0, "stored a7\n");
        assert_eq!(
            scratch.read("inputs/2018-10/example.answers.toml").unwrap(),
            "args = [\n  \"--list\", # mine\n  \"7\", # also mine\n]\npart1 = \"a7\"\n"
        );
    }
}
