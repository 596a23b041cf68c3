use std::fs::File;
use std::io::{BufRead, BufReader};
use std::time::{Duration, SystemTime};

use testing::Finish;

use crate::scratch::Scratch;
use crate::server::DRAWN;

#[test]
fn examples_run_with_their_options_and_parts_and_then_the_users_input() {
    let Some(scratch) = Scratch::with_puppet("2023-01") else { return };
    scratch.run("run 2023-01").stderr_has(1, "fetch 2023-01");
    scratch.case("2023-01/example", "say 2\nsay 3", "args = ['--suffix', '2']\npart1 = 22");
    scratch
        .run("run 2023-01")
        .stdout_has(0, "example  part 1: 22  (")
        .stdout_has(0, "s)  ok, expected 22")
        .stdout_has(0, "s; parse ")
        .stderr_has(0, "fetch 2023-01")
        .stdout_has(0, "example  part 2: 32");

    scratch.case("2023-01/input", "print 7", "");
    let done = scratch.run("run 2023-01");
    done.stdout_has(0, "printed 7\ninput    part 1: 7  (")
        .stdout_has(0, "no answer is stored")
        .stdout_has(0, "part 2: not written yet");
    assert_eq!(scratch.read("inputs/2023-01/input.answers.toml"), None);

    for (input, stored, code, says) in [
        ("say 7\nabsent", "part1 = 7", 0, "ok, expected 7"),
        ("say 7", "part1 = 8", 1, "wrong, expected 8"),
        ("say 7", "part2 = 8", 1, "failed, expected 8: not written yet"),
        ("panic ouch", "# none", 1, "failed: ouch (at "),
        ("sleep 300", "timeout = 0.01", 0, "part 1: 300"),
    ] {
        scratch.case("2023-01/input", input, stored);
        scratch.run("run 2023-01").stdout_has(code, says).lacks("no such part");
    }
}

#[test]
fn an_answer_that_submit_would_refuse_as_wrong_is_shown_with_the_reason() {
    const GUESSES: &str = "inputs/2023-24/guesses.toml";
    let Some(scratch) = Scratch::with_puppet("2023-24") else { return };
    scratch.write(GUESSES, "[[wrong]]\npart = 1\nanswer = '948'\nbound = 'too high'");
    for (answer, remark) in [
        (947, "no answer is stored"),
        (949, "949 must be wrong, since 948 was too high"),
        (948, "948 was already tried, and is wrong"),
    ] {
        scratch.case("2023-24/input", &format!("say {answer}\nsay 948"), "");
        let done = scratch.run("run 2023-24");
        done.stdout_has(0, &format!("s)  {remark}\ninput    part 2"));
        assert!(done.stdout.ends_with("no answer is stored\n"), "{done:?}");
    }

    scratch.case("2023-24/example", "say 948", "");
    for args in ["--input example", "-- --suffix 0"] {
        scratch.run(&format!("run 2023-24 {args}")).succeeds().lacks("wrong");
    }
    scratch.case("2023-24/input", "say 948", "part1 = 948");
    scratch.run("run 2023-24").stdout_has(0, "ok, expected 948").lacks("wrong");

    scratch.case("2023-24/input", "say 7", "# none");
    scratch.write(GUESSES, "[[wrong");
    scratch
        .run("run 2023-24")
        .stdout_has(0, "input    part 1: 7")
        .stderr_has(0, &format!("note: cannot check for wrong answers: {GUESSES}: line 1"));
}

#[test]
fn a_failed_example_skips_only_that_part_on_the_users_input() {
    let Some(scratch) = Scratch::with_puppet("2023-02") else { return };
    scratch.case("2023-02/example", "panic ouch", "");
    scratch.run("run").stderr_has(1, "every input");

    scratch.case("2023-02/input", "say one\nsay two", "");
    scratch.run("run").stdout_has(0, "ouch").stdout_has(0, "part 1: one");
    scratch.case("2023-02/example", "say 1\nsay 3", "part1 = 1\npart2 = 2");
    let done = scratch.run("run");
    done.stdout_has(1, "part 2: 3  (")
        .stdout_has(1, "wrong, expected 2")
        .stderr_has(1, "inputs/2023-02/example.answers.toml")
        .stdout_has(1, "part 1: one")
        .stdout_has(1, "input    part 2: not run")
        .lacks("two");
}

#[test]
fn a_likely_answer_is_stored_once_the_day_gives_it_and_never_fails() {
    let Some(scratch) = Scratch::with_puppet("2023-03") else { return };
    let stored = || scratch.read("inputs/2023-03/example.answers.toml").unwrap();
    scratch.case("2023-03/example", "say 142\nsay 5", "# part1 = 142\n# part2 = 281\n");
    scratch.case("2023-03/input", "say one\nsay two", "# part1 = 'one'\n");
    for _ in 0..2 {
        scratch
            .run("run")
            .stdout_has(0, "part 2: 5  (")
            .stdout_has(0, "likely answer, 281")
            .stdout_has(0, "part 2: two");
        assert_eq!(stored(), "part1 = 142\n# part2 = 281\n");
    }
    assert_eq!(scratch.read("inputs/2023-03/input.answers.toml").unwrap(), "# part1 = 'one'\n");
    scratch.run("verify").stdout_has(0, "1 ok");
}

#[test]
fn a_comment_in_the_users_own_answers_file_is_not_a_likely_answer() {
    let Some(scratch) = Scratch::with_puppet("2023-14") else { return };
    scratch.case("2023-14/input", "panic ouch", "# part1 = 98765");
    scratch.run("run").stdout_has(1, "ouch").lacks("98765");
}

#[test]
fn stored_options_draw_only_under_run() {
    let Some(scratch) = Scratch::with_puppet("2023-15") else { return };
    scratch.case("2023-15/input", "say 1", "args = ['--show', '--png', 'a.png']\npart1 = 1");
    // The puppet has no picture, so it fails whenever it is asked for one.
    scratch.run("run").stdout_has(1, "has no picture");
    for command in ["verify", "record 2023", "bench"] {
        scratch.run(command).succeeds();
    }
}

#[test]
fn the_days_help_or_complaint_about_an_option_shows_once() {
    let Some(scratch) = Scratch::with_puppet("2023-16") else { return };
    scratch.case("2023-16/example", "", "");
    scratch.run("run -- --help").stdout_has(0, "--suffix").lacks("is empty");
    for name in ["example", "input"] {
        scratch.case(&format!("2023-16/{name}"), "say 1\nsay 2", "part1 = 1\npart2 = 2");
    }
    for (option, code) in [("--help", 0), ("--sufix", 1)] {
        let done = scratch.run(&format!("run -- {option}"));
        if code == 0 {
            done.stdout_has(0, "--suffix")
        } else {
            done.stderr_has(1, "--suffix")
        };
        done.lacks("part 1").lacks("answers.toml");
        assert_eq!((done.stdout + &done.stderr).matches("Usage:").count(), 1);
    }
}

#[test]
fn every_command_uses_the_sample_when_the_input_is_empty() {
    let Some(scratch) = Scratch::with_puppet("2023-18") else { return };
    scratch.case("2023-18/input", "\n", "");
    scratch.case("2023-18/sample", "say 1\nsay 2", "part1 = 1");
    scratch.run("run").stdout_has(0, "sample   part 1: 1").lacks("--input NAME");
    scratch.run("bench").stdout_has(0, "2023-18  sample");

    let Some(scratch) = Scratch::with_whole_puppet("2023-23") else { return };
    scratch.case("2023-23/input", "\n", "");
    scratch.case("2023-23/sample", "say 1\nsay 2", "");
    scratch.cargo("run -p day2023-23").stderr_has(0, "sample.txt");
}

#[test]
fn a_part_may_fail_or_time_out_on_an_example_for_the_other_part() {
    let Some(scratch) = Scratch::with_puppet("2023-19") else { return };
    scratch.case("2023-19/example", "say 1\npanic ouch", "part1 = 1");
    for command in ["run", "run --part 2"] {
        scratch.run(command).stdout_has(0, "ouch");
    }
    scratch.case("2023-19/example", "sleep 2500\nsleep 4000", "part1 = 2500");
    scratch.case("2023-19/input", "say one\nsay two", "");
    let done = scratch.run("run");
    done.stdout_has(0, "part 1: 2500")
        .stdout_has(0, "--input example --part 2")
        .stdout_has(0, "part 2: two")
        .lacks("4000");
    scratch.run("run --input example --part 2").stdout_has(0, "part 2: 4000");
}

#[test]
fn the_day_is_that_of_the_folder_or_else_the_one_edited_last() {
    let Some(scratch) = Scratch::with_puppet("2023-04") else { return };
    scratch.add_puppet("2023-05");
    for day in ["2023-04", "2023-05"] {
        scratch.case(&format!("{day}/example"), &format!("say in-{day}"), "");
    }
    let edited =
        File::options().write(true).open(scratch.path("crates/day2023-04/Cargo.toml")).unwrap();
    edited.set_modified(SystemTime::now() + Duration::from_secs(2)).unwrap();
    scratch.run("run").stderr_has(0, "Using 2023-04").stdout_has(0, "in-2023-04");
    for folder in ["crates/day2023-05/src", "inputs/2023-05"] {
        let done = scratch.xtask("run").current_dir(scratch.path(folder)).finish();
        done.stderr_has(0, "Using 2023-05").stdout_has(0, "in-2023-05");
    }
    scratch.run("run 2023-06").stderr_has(1, "cargo xtask new 2023-06");
}

#[test]
fn part_1_shows_while_part_2_still_runs() {
    let Some(scratch) = Scratch::with_puppet("2023-21") else { return };
    scratch.case("2023-21/input", "say early\nawait go", "");
    let mut run = scratch.xtask("run").spawn().unwrap();
    let mut lines = BufReader::new(run.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.next().unwrap().contains("part 1: early"));
    scratch.write("go", "");
    assert!(lines.next().unwrap().contains("part 2: go"));
    run.finish().succeeds();
}

#[test]
fn an_empty_example_is_skipped_and_a_picture_is_shown_with_its_reading() {
    let Some(scratch) = Scratch::with_puppet("2023-08") else { return };
    scratch.case("2023-08/example", "", "");
    scratch.case("2023-08/input", &format!("say {DRAWN}"), "part1 = 'HI'");
    let done = scratch.run("run");
    done.stderr_has(0, "example.txt is empty").lacks("example  part");
    done.stdout_has(0, "part 1: HI  (")
        .stdout_has(0, "ok, expected HI\n    #..#.###\n    #..#..#.\n");
}

#[test]
#[cfg(unix)]
fn an_answer_is_called_stored_only_once_it_is() {
    let Some(scratch) = Scratch::with_puppet("2023-09") else { return };
    scratch.case("2023-09/example", "say 4", "# part1 = 4");
    scratch.run("run").stdout_has(0, "now stored");
    scratch.case("2023-09/example", "say 4", "# part1 = 4");
    let done = scratch.run_without_room_for("inputs/2023-09/example.answers.toml", "run");
    done.stdout_has(1, "matches the page").lacks("now stored");
}

#[test]
fn the_day_reads_standard_input() {
    let Some(scratch) = Scratch::with_puppet("2023-10") else { return };
    scratch.case("2023-10/input", "read", "");
    scratch.write("keys", "north\n");
    let keys = File::open(scratch.path("keys")).unwrap();
    scratch.xtask("run").stdin(keys).finish().stdout_has(0, "part 1: north");
}

/// That is what lets it read the keyboard, and get Ctrl-Z.
#[test]
#[cfg(target_os = "linux")]
fn on_a_terminal_the_day_is_in_xtasks_process_group() {
    let Some(scratch) = Scratch::with_puppet("2023-11") else { return };
    scratch.case("2023-11/input", "shares-group", "");
    scratch.run("run").stdout_has(0, "part 1: false");
    let terminal = testing::Terminal::open(80);
    scratch.xtask("run").stdin(terminal.stream()).finish().stdout_has(0, "part 1: true");
}

/// Otherwise the shell prints its prompt while an animation still has the screen.
#[test]
#[cfg(target_os = "linux")]
fn after_ctrl_z_xtask_gives_the_day_time_to_stop_first() {
    use rustix::process::{Pid, Signal, WaitOptions, waitpid};

    let Some(scratch) = Scratch::with_puppet("2023-17") else { return };
    scratch.case("2023-17/input", "await go", "");
    let terminal = testing::Terminal::open(80);
    let run = scratch.xtask("run").stdin(terminal.stream()).spawn().unwrap();
    testing::wait_for(600, || scratch.read("go.day-started"));
    // The day does not get the signal, and so never stops.
    let sent = std::time::Instant::now();
    testing::send(&run, Signal::TSTP);
    let untraced = WaitOptions::UNTRACED | WaitOptions::NOHANG;
    let (_, status) =
        testing::wait_for(20, || waitpid(Some(Pid::from_child(&run)), untraced).unwrap());
    let waited = sent.elapsed();
    testing::send(&run, Signal::CONT);
    scratch.write("go", "");
    run.finish().stdout_has(0, "part 1: go");
    assert!(status.stopped() && waited >= Duration::from_millis(500));
}

#[test]
fn one_part_or_one_input_runs_alone() {
    let Some(scratch) = Scratch::with_puppet("2023-12") else { return };
    scratch.case("2023-12/example", "say e1\nsay e2", "part1 = 'no'\npart2 = 'e2'");
    scratch.case("2023-12/example2", "say f1\nsay f2", "part1 = 'f1'");
    scratch.case("2023-12/sample", "say s1\nsay s2", "");
    scratch
        .run("run --part 2")
        .stdout_has(0, "part 2: e2")
        .stdout_has(0, "part 2: s2")
        .lacks("part 1")
        .lacks(": f2");
    scratch.run("run --part 2 --input example2.txt").stdout_has(0, "part 2: f2").lacks(": e2");

    scratch.case("2023-12/input", "say i1\nsay i2", "");
    scratch.run("run").stdout_has(1, "use `--input input` to run it").lacks(": i1").lacks("sample");
    for name in ["sample", "test"] {
        scratch.case(&format!("2023-12/{name}"), "say unseen", "part1 = 'unseen'");
    }
    scratch.run("run").stderr_has(1, "--input NAME: sample, test\n").lacks("unseen");
    scratch.run("run --input input").stdout_has(0, "part 1: i1").lacks("example").lacks("sample");
    scratch.run("run --input other").stderr_has(1, "it has example, example2, input, sample");
}

#[test]
fn extra_options_replace_stored_ones_and_their_answers_are_not_stored() {
    let Some(scratch) = Scratch::with_puppet("2023-13") else { return };
    let stored = "args = ['--suffix', 'a']\npart1 = '1a'\n# part2 = '2b'\n";
    scratch.case("2023-13/example", "say 1\nsay 2", stored);
    let done = scratch.run("run -- --suffix b");
    done.stdout_has(0, "part 1: 1b")
        .stdout_has(0, "without your options, 1a is expected")
        .stdout_has(0, "matches the page");
    assert_eq!(scratch.read("inputs/2023-13/example.answers.toml").unwrap(), stored);

    scratch.case("2023-13/sample", "say 1\nabsent", "part2 = 2");
    scratch.run("run -- --suffix b").stdout_has(0, "no such part");
    scratch.run("run --input sample").stdout_has(1, "no such part");

    scratch.run("run -- --show").stdout_has(1, "has no picture");
    scratch.run("run -- --part=2").stderr_has(1, "goes before the `--`");
}

#[test]
fn a_panic_does_not_advise_changing_the_stored_answer() {
    let Some(scratch) = Scratch::with_puppet("2023-20") else { return };
    scratch.case("2023-20/example", "panic ouch\npanic ouch", "part1 = 1\npart2 = 2");
    scratch.run("run").stdout_has(1, "ouch").lacks("answers.toml");
}

#[test]
fn every_command_names_days_and_parts_the_same_way() {
    let Some(scratch) = Scratch::with_puppet("2014-01") else { return };
    scratch.case("2014-01/input", "say one\nsay two", "");
    for words in ["2014 1 2", "2014-01 2", "2", "2014 1 --part 2"] {
        for command in ["run", "record"] {
            scratch.run(&format!("{command} {words}")).stdout_has(0, "two").lacks("part 1");
        }
    }
    scratch.run("verify 2014 1").stdout_has(0, "1 ok");
    scratch.run("bench 2014 1").stdout_has(0, "2014-01  input");
    for command in ["fetch", "read", "example", "start", "new"] {
        scratch.run(&format!("{command} 2014 1")).stderr_has(1, "there is no 2014-01");
    }
    scratch.run("verify 2014 1 2").stderr_has(1, "takes no part");
    scratch.run("run 1 --part 2").stderr_has(1, "only one part");
}

#[test]
#[cfg(unix)]
fn on_a_terminal_a_slow_example_is_named_once_with_the_way_to_skip_it() {
    let Some(scratch) = Scratch::with_puppet("2023-22") else { return };
    scratch.case("2023-22/example", "say 1\nawait go", "part1 = 1\n# part2 = 'go'");
    scratch.case("2023-22/input", "say mine", "");
    let mut terminal = testing::Terminal::open(80);
    let run = scratch.xtask("run").stdout(terminal.stream()).stderr(terminal.stream()).spawn();
    terminal.read_through("part 2 is still running on example");
    terminal.read_through("`cargo xtask ");
    let advice = terminal.read_through("`");
    scratch.run(advice.trim_end_matches('`')).stdout_has(0, "mine").lacks("example");

    scratch.write("go", "");
    assert!(!terminal.read_through("mine").contains("still running"));
    run.unwrap().finish().succeeds();
}
