use std::fs;
use std::time::{Duration, SystemTime};

use testing::{Finish, wait_for};

#[cfg(unix)]
use crate::puppet;
use crate::scratch::{Scratch, TOKEN};
use crate::server::{DRAWN, STALL, Server, article, puzzle_page, response};

const RIGHT: &str = "That's the right answer!";

fn start(day: &str, script: &str) -> Option<(Scratch, Server)> {
    let scratch = Scratch::with_puppet(day)?;
    scratch.case(&format!("{day}/input"), script, "");
    Server::beside(Some(scratch))
}

#[test]
fn an_answer_is_url_encoded_and_once_right_is_stored_and_verified() {
    let Some((scratch, server)) = start("2021-01", "say @a&b=\"c d\" 'é'\\+%\nsay 2") else {
        return;
    };
    scratch.case("2021-01/example", "say 7\npanic", "part1 = 7\npart2 = 8");
    server.will_say(article(RIGHT)).will_say(puzzle_page(&["1"]));
    scratch
        .run("submit 2021-01 1")
        .stdout_has(0, "is the right answer")
        .stdout_has(0, "--- Part Two ---")
        .lacks("Toy Count");
    let [request, _part2] = &server.requests()[..] else { panic!("not two requests") };
    assert!(request.head.starts_with("POST /2021/day/1/answer "));
    assert!(request.head.contains("application/x-www-form-urlencoded"));
    // Versions of curl differ on a space, and on the case of the digits.
    assert_eq!(
        request
            .body
            .replace('+', "%20")
            .replace("%c3%a9", "%C3%A9")
            .replace("%3d", "%3D")
            .replace("%5c", "%5C")
            .replace("%2b", "%2B"),
        "level=1&answer=%40a%26b%3D%22c%20d%22%20%27%C3%A9%27%5C%2B%25"
    );

    scratch.run("submit 2021-01 1").stderr_has(1, "already stored");
    scratch.run("submit 2021-01 2").stderr_has(1, "example part 2:").lacks("answers.toml");
    scratch.run("submit 2021-01 2 --answer 5").stderr_has(1, "example part 2:");
    assert!(server.requests().is_empty());
    scratch.run("verify").stdout_has(1, "2 ok, 1 panic");
}

#[test]
fn a_wrong_answer_is_remembered_with_its_bound_and_wait() {
    let Some((scratch, server)) = start("2021-02", "say 100") else { return };
    server.will_say(article("That's not the right answer; your answer is too high."));
    server.will_say(article(
        "That's not the right answer; your answer is too low.  Please wait one minute.",
    ));
    scratch.write("inputs/2021-02/guesses.toml", "wait_until = 5 # mine\n");
    scratch.run("submit 2021-02 1").stderr_has(1, "too high");
    scratch.run("submit 2021-02 1 --answer -5").stderr_has(1, "too low; wait 1m");
    assert_eq!(server.requests().len(), 2);
    let guesses = scratch.read("inputs/2021-02/guesses.toml").unwrap();
    assert!(guesses.starts_with("wait_until = 5 # mine\n"), "{guesses}");

    for (answer, reason) in
        [("100", "already tried"), ("101", "too high"), ("-6", "too low"), ("7", "wait another")]
    {
        scratch.run(&format!("submit 2021-02 1 --answer {answer}")).stderr_has(1, reason);
    }
    scratch.write("inputs/2021-02/guesses.toml", "damaged");
    scratch.run("submit 2021-02 1").stderr_has(1, "guesses.toml: line 1");
    assert_eq!(scratch.read("inputs/2021-02/input.answers.toml"), None);

    for file in ["guesses.toml", "input.answers.toml"] {
        let merged = "<<<<<<< HEAD\r\n# ours\r\n=======\r\n# theirs\r\n>>>>>>> main\r\n";
        scratch.write(&format!("inputs/2021-02/{file}"), merged);
        let says = format!("{file}: this file has git's conflict markers");
        scratch.run("submit 2021-02 1").stderr_has(1, &says);
    }
    assert!(server.requests().is_empty());
}

#[test]
fn other_replies_are_explained_but_neither_remembered_nor_retried() {
    let Some((scratch, server)) = start("2021-03", "say 1") else { return };
    for (reply, says) in [
        (article("You gave an answer too recently."), "wait a while"),
        (article("You don't seem to be solving the right level."), "already solved"),
        (response(302, ""), "session token"),
        (response(200, "[Log In]<article>That's the right answer</article>"), "session token"),
        (article(&format!("What is \x1b[2J{TOKEN}?")), r"What is \u{1b}[2J[token]?"),
        (response(200, "no article"), "unknown reply"),
        (response(503, ""), "HTTP 503"),
        (response(500, ""), "may have counted"),
        (String::new(), "may have counted"),
        (String::new(), "dropped"),
        (STALL.to_owned(), "timed out"),
    ] {
        let timeout = if reply == STALL { 2 } else { 30 };
        server.will_say(reply);
        scratch.run(&format!("submit 2021-03 1 --timeout {timeout}")).stderr_has(1, says);
        assert_eq!(server.requests().len(), 1, "{says}");
        assert_eq!(scratch.count("inputs/2021-03"), 1, "{says}");
    }
}

#[test]
fn nothing_is_sent_without_one_line_from_the_users_own_input() {
    let Some((scratch, server)) = start("2021-04", "say #.\\n.#") else { return };
    scratch.run("submit 2021-04 1").stderr_has(1, "--answer TEXT");
    scratch.run("submit 2021-04 2").stderr_has(1, "not written yet");
    scratch.run("submit 9999-01 1").stderr_has(1, "unlocks in");
    for (script, says) in [
        ("panic ouch", "ouch"),
        ("say", "empty"),
        ("say 6.999999999", "not a whole number"),
        ("say Some(8)", "debug print"),
        ("huge 1001", "1,000 bytes"),
        ("say a\tb", "control"),
    ] {
        scratch.case("2021-04/input", script, "");
        scratch.run("submit 2021-04 1").stderr_has(1, says).stderr_has(1, "nothing was sent");
    }
    scratch.case("2021-04/sample", "say 1", "");
    fs::remove_file(scratch.path("inputs/2021-04/input.txt")).unwrap();
    scratch.run("submit 2021-04 1").stderr_has(1, "there is no inputs/2021-04/input.txt");
    assert!(server.requests().is_empty());
}

#[test]
fn a_placeholder_or_the_examples_answer_needs_force() {
    let Some((scratch, server)) = start("2020-17", "") else { return };
    scratch.case("2020-17/example2", "say 5\nsay 6\n", "");
    for (input, says, sent) in [
        ("say 0", "placeholder", "0"),
        ("echo\n", "your whole input", "echo"),
        ("\u{feff}say 5\r\nsay 6", "the same text as inputs/2020-17/example2.txt", "5"),
    ] {
        scratch.case("2020-17/input", input, "");
        scratch.run("submit").stderr_has(1, says).stderr_has(1, "--force");
        assert!(server.requests().is_empty());
        scratch.run("submit --force");
        assert_eq!(server.requests()[0].body, format!("level=1&answer={sent}"));
    }
    scratch.run("submit --answer 7").stderr_has(1, "Sending 7");
}

#[test]
fn verify_passes_after_the_user_submits_their_reading_of_a_picture() {
    let Some((scratch, server)) = start("2021-05", "say #.\\n.#") else { return };
    server.will_say(article(RIGHT)).will_say(response(503, "")).will_say(article(RIGHT));
    scratch
        .run("submit 2021-05 1 --answer AB")
        .stdout_has(0, "Stored")
        .stderr_has(0, "cargo xtask fetch 2021-05");
    assert_eq!(server.requests()[0].body, "level=1&answer=AB");
    assert!(
        scratch.read("inputs/2021-05/input.answers.toml").unwrap().ends_with("# reads as AB\n")
    );
    scratch.run("verify").stdout_has(0, "1 ok");

    scratch.run("submit 2021-05 2 --answer CD").stderr_has(0, "`verify` will fail");
    scratch.run("verify").stdout_has(1, "part 2: not written yet");
}

#[test]
fn a_killed_submit_is_reported_later_and_concurrent_submits_send_once() {
    let Some((scratch, server)) = start("2021-06", "say 6") else { return };
    server.will_say(STALL).will_say(article("That's not the right answer."));
    let mut submit = scratch.xtask("submit 2021-06 1 --timeout 5").spawn().unwrap();
    wait_for(600, || server.requests().pop());
    submit.kill().unwrap();
    assert_ne!(submit.finish().code, Some(0));

    let running = [(); 2].map(|()| scratch.xtask("submit 2021-06 1").spawn().unwrap());
    let said = running.map(|submit| submit.finish().stderr).concat();
    for says in ["may have judged 6 for part 1", "6 is not the right answer", "already tried"] {
        assert!(said.contains(says), "{said}");
    }
    assert_eq!(server.requests().len(), 1);
}

#[test]
#[cfg(target_os = "linux")]
fn a_failure_to_print_is_not_taken_for_a_failure_to_store() {
    let Some((scratch, server)) = start("2021-07", "say 7") else { return };
    server.will_say(article(RIGHT));
    let full = fs::File::options().write(true).open("/dev/full").unwrap();
    scratch
        .xtask("submit 2021-07 1")
        .stdout(full)
        .finish()
        .stderr_has(1, "error: cannot write to standard output");
    assert_eq!(scratch.read("inputs/2021-07/input.answers.toml").unwrap(), "part1 = 7\n");
}

#[test]
fn drawn_letters_are_sent_and_stored_as_their_reading() {
    let Some((scratch, server)) = start("2021-08", &format!("say {DRAWN}")) else { return };
    server.will_say(article(RIGHT));
    scratch.run("submit 2021-08 1").succeeds().lacks("will fail");
    assert_eq!(server.requests()[0].body, "level=1&answer=HI");
    assert_eq!(scratch.read("inputs/2021-08/input.answers.toml").unwrap(), "part1 = \"HI\"\n");
    scratch.run("verify").stdout_has(0, "1 ok");
}

#[test]
fn part_1s_answer_needs_force_for_part_2_and_the_sites_wait_is_obeyed() {
    let Some((scratch, server)) = start("2021-09", "say 5\nsay 5") else { return };
    scratch.write("inputs/2021-09/input.answers.toml", "part1 = 5");
    scratch.run("submit 2021-09 2").stderr_has(1, "--force");
    assert!(server.requests().is_empty());

    server
        .will_say(article("That's not the right answer. It is the right answer for someone else."));
    server.will_say(article("You gave an answer too recently.  You have 3m 30s left to wait."));
    scratch.write("inputs/2021-09/guesses.toml", "wait_until = 5 # mine\n");
    scratch
        .run("submit 2021-09 2 --force")
        .stderr_has(1, "someone else")
        .stderr_has(1, "inputs/2021-09/guesses.toml");
    scratch.run("submit 2021-09 2 --answer 6").stderr_has(1, "wait 3m 30s");
    assert!(scratch.read("inputs/2021-09/guesses.toml").unwrap().contains(" # mine\n"));
    scratch.run("submit 2021-09 2 --answer 6").stderr_has(1, "wait another");
    scratch.run("submit 2021-09 2 --force").stderr_has(1, "already tried");
    assert_eq!(server.requests().len(), 2);
}

#[test]
fn a_given_answer_does_not_wait_for_the_part() {
    let Some((scratch, server)) = start("2021-10", "sleep 20000") else { return };
    scratch.write("inputs/2021-10/input.answers.toml", "timeout = 7200");
    server.will_say(article(RIGHT));
    // Had the part been let finish, it would have given this very answer.
    scratch.run("submit 2021-10 1 --answer 20000").stderr_has(0, "`verify` will fail");
}

#[test]
fn a_given_answer_is_sent_for_a_day_that_does_not_compile() {
    let Some((scratch, server)) = start("2021-15", "say 5") else { return };
    scratch.case("2021-15/example", "say 1", "part1 = 1");
    scratch.write("crates/day2021-15/src/main.rs", "half written");
    scratch.run("submit 2021-15 1").stderr_has(1, "cannot run");
    server.will_say(article(RIGHT));
    scratch.run("submit 2021-15 1 --answer 5").stderr_has(0, "no example was tried");
    assert_eq!(server.requests()[0].body, "level=1&answer=5");
}

#[test]
fn blank_space_around_an_answer_matters_to_no_command() {
    const ANSWERS: &str = "inputs/2021-11/input.answers.toml";
    const INPUT: &str = "say  7 \\n";
    let Some((scratch, server)) = start("2021-11", INPUT) else { return };
    scratch.run("run 2021-11").stdout_has(0, "part 1: 7  (").lacks("picture");
    server.will_say(article(RIGHT));
    for command in ["submit 2021-11 1", "record 2021-11"] {
        scratch.run(command).succeeds().lacks("will fail");
        assert_eq!(scratch.read(ANSWERS).unwrap(), "part1 = 7\n");
        scratch.run("verify").stdout_has(0, "1 ok");
        scratch.write(ANSWERS, "");
    }
    assert_eq!(server.requests()[0].body, "level=1&answer=7");

    // As on a second machine.
    server.will_say(puzzle_page(&["7"])).will_say(response(200, INPUT));
    scratch.run("fetch 2021-11").stdout_has(0, "stored 7");
    scratch.run("verify").stdout_has(0, "1 ok");

    // Earlier releases stored the blank space.
    scratch.write(ANSWERS, "part1 = \"\"\"\n 7 \n\"\"\"\n");
    scratch.run("verify").stdout_has(0, "1 ok");

    scratch.write(ANSWERS, "");
    let guess = "[[wrong]]\npart = 1\nanswer = '5'\nbound = 'too high'";
    scratch.write("inputs/2021-11/guesses.toml", guess);
    scratch.run("run 2021-11").stdout_has(0, "7 must be wrong");
}

#[test]
fn force_ignores_a_failed_example_and_a_right_answer_questions_that_example() {
    let Some((scratch, server)) = start("2021-13", "say 7") else { return };
    scratch.case("2021-13/example", "say 5", "part1 = 0");
    let file = "`part1` in inputs/2021-13/example.answers.toml";
    scratch.run("submit 2021-13 1").stderr_has(1, file).stderr_has(1, "--force");
    assert!(server.requests().is_empty());
    server.will_say(article("That's not the right answer.")).will_say(article(RIGHT));
    scratch
        .run("submit 2021-13 1 --force --answer 6")
        .stderr_has(1, "not the right")
        .lacks("probably wrong");
    scratch.run("submit 2021-13 1 --force").stderr_has(0, "probably wrong").stderr_has(0, file);
}

#[test]
fn debugging_lines_are_not_stored_in_place_of_a_given_answer() {
    let Some((scratch, server)) = start("2021-14", "say step 1\\nstep 2") else { return };
    server.will_say(article(RIGHT));
    scratch.run("submit 2021-14 1 --answer 8").stderr_has(0, "`verify` will fail");
    assert_eq!(scratch.read("inputs/2021-14/input.answers.toml").unwrap(), "part1 = 8\n");
}

#[test]
fn the_last_star_is_claimed_and_stores_nothing() {
    let Some((scratch, server)) = Server::beside(Scratch::new()) else { return };
    for (reply, code, says) in [
        ("You don't seem to be solving the right level.", 1, "other stars of 2021 are missing"),
        ("Not so fast.", 1, "Not so fast."),
    ] {
        server.will_say(article(reply));
        scratch.run("submit 2021-25 2").stderr_has(code, says);
        let [request] = &server.requests()[..] else { panic!("not one request") };
        assert!(request.head.starts_with("POST /2021/day/25/answer "));
        assert_eq!(request.body, "level=2&answer=0");
        assert!(!scratch.path("inputs").exists());
    }
    server
        .will_say(article("The sleigh lifts off. You've finished every puzzle!"))
        .will_say(puzzle_page(&["1"]));
    scratch
        .run("submit 2021-25 2")
        .stdout_has(0, "--- Part Two ---")
        .stdout_has(0, "The sleigh lifts off")
        .stdout_has(0, "every star of 2021");
    assert_eq!(server.paths(), ["/2021/day/25/answer", "/2021/day/25"]);
    assert_eq!(scratch.read("inputs/2021-25/input.answers.toml"), None);

    server.will_say(article("You gave an answer too recently.  You have 9m left to wait."));
    scratch.run("submit 2025-12 2").stderr_has(1, "wait 9m");
    assert_eq!(server.requests().len(), 1);
    scratch.run("submit 2025-12 2 --force").stderr_has(1, "wait another");
    assert!(server.requests().is_empty());
}

#[test]
fn a_likely_answer_does_not_block_a_script_and_is_removed_if_it_proves_wrong() {
    let Some((scratch, server)) = start("2021-16", "say 7") else { return };
    let stored = || scratch.read("inputs/2021-16/example.answers.toml").unwrap();
    scratch.case("2021-16/example", "say 50", "# part1 = 49\n");
    server.will_say(article("That's not the right answer.")).will_say(article(RIGHT));
    scratch
        .run("submit 2021-16 1 --answer 6")
        .stderr_has(1, "example part 1 returns 50")
        .stderr_has(1, "the page's likely answer is 49");
    assert_eq!(stored(), "# part1 = 49\n");
    scratch.run("submit 2021-16 1").stderr_has(0, "the likely answer 49 was removed");
    assert_eq!(stored(), "# part1 =\n");
}

#[test]
fn a_likely_answer_stays_if_the_day_gave_no_other() {
    let Some((scratch, server)) = start("2021-24", "say 7") else { return };
    scratch.case("2021-24/example", "panic too small", "# part1 = 49\n");
    server.will_say(article(RIGHT));
    scratch.run("submit 2021-24 1").stderr_has(0, "too small").lacks("removed");
    assert_eq!(scratch.read("inputs/2021-24/example.answers.toml").unwrap(), "# part1 = 49\n");
}

#[test]
#[cfg(unix)]
fn on_a_terminal_only_y_or_force_sends_against_a_likely_answer() {
    let Some((scratch, server)) = start("2021-17", "say 7") else { return };
    scratch.case("2021-17/example", "say 50", "# part1 = 49\n");
    for (flags, typed, requests) in [("", "", 0), ("", "no", 0), ("", "y", 1), ("--force", "no", 1)]
    {
        let mut terminal = testing::Terminal::open(80);
        terminal.type_line(typed);
        let mut submit = scratch.xtask(&format!("submit {flags}"));
        submit.stdin(terminal.stream()).stderr(terminal.stream()).finish();
        assert!(terminal.read_through("error:").contains("likely answer is 49"));
        assert_eq!(server.requests().len(), requests, "{flags} {typed}");
    }
}

#[test]
fn the_day_and_the_part_may_be_left_out() {
    let Some((scratch, server)) = start("2021-18", "say 7\nsay 8") else { return };
    for (stored, words, sent) in [
        ("", "", "level=1&answer=7"),
        ("", "2", "level=2&answer=8"),
        ("", "--part 2", "level=2&answer=8"),
        ("part1 = 7", "2021 18", "level=2&answer=8"),
        ("part1 = 7", "2021-18", "level=2&answer=8"),
    ] {
        scratch.write("inputs/2021-18/input.answers.toml", stored);
        scratch.run(&format!("submit {words}")).stderr_has(1, "Using");
        assert_eq!(server.requests()[0].body, sent);
    }
    scratch.write("inputs/2021-18/input.answers.toml", "part1 = 7\npart2 = 8");
    for (words, says) in [
        (
            "",
            "already stored; if an answer is wrong, remove it from inputs/2021-18/input.answers.toml",
        ),
        ("2021-18 3", "cannot tell what 3 means"),
        ("3", "a day needs its year"),
        ("01", "a day needs its year"),
    ] {
        scratch.run(&format!("submit {words}")).stderr_has(1, says);
    }
    assert!(server.requests().is_empty());
}

#[test]
#[cfg(unix)]
fn the_question_blocks_no_other_command_and_the_checks_are_repeated_after_it() {
    let Some((scratch, server)) = start("2021-19", "say 7") else { return };
    scratch.case("2021-19/example", "say 50", "# part1 = 49\n");
    let mut terminal = testing::Terminal::open(80);
    let mut submit = scratch.xtask("submit 2021-19");
    let submit = submit.stdin(terminal.stream()).stderr(terminal.stream()).spawn().unwrap();
    terminal.read_through("Type y");

    scratch.run("new 2021-20").succeeds().lacks("waiting for another");
    server.will_say(article("That's not the right answer."));
    scratch.run("submit 2021-19").stderr_has(1, "7 is not the right answer");
    terminal.type_line("y");
    terminal.read_through("already tried");
    assert_eq!((submit.finish().code, server.requests().len()), (Some(1), 1));
}

#[test]
fn wait_counts_down_without_the_lock_and_then_sends_once() {
    use std::io::{BufRead, BufReader};

    let Some((scratch, server)) = start("2021-21", "say 7") else { return };
    let now = 1_700_000_000;
    let submit = |wait: u64| {
        scratch.write("inputs/2021-21/guesses.toml", format!("wait_until = {}", now + wait));
        scratch.xtask("submit 2021-21 --wait").env("AOC_NOW", now.to_string()).spawn().unwrap()
    };
    let mut waiting = submit(3600);
    let mut lines = BufReader::new(waiting.stderr.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().starts_with("7 will be sent in")));
    scratch
        .run("record 2021-21 --part 2")
        .stderr_has(1, "nothing to record")
        .lacks("waiting for another");
    waiting.kill().and_then(|()| waiting.wait()).unwrap();
    assert!(server.requests().is_empty());

    server.will_say(article("You gave an answer too recently.  You have 1s left to wait."));
    let started = std::time::Instant::now();
    submit(3).finish().stderr_has(1, "too soon");
    let [request] = &server.requests()[..] else { panic!("not one request") };
    assert!((request.arrived - started).as_secs() >= 3);
}

#[test]
#[cfg(unix)]
fn a_signal_ends_runs_wait_for_the_lock() {
    use std::io::{BufRead, BufReader};

    use rustix::process::Signal;

    let Some((scratch, server)) = start("2021-22", "say 7") else { return };
    scratch.case("2021-22/example", "say 4", "# part1 = 4\n");
    server.will_say(STALL);
    let mut holder = scratch.xtask("fetch 2021-22 --timeout 600").spawn().unwrap();
    wait_for(60, || server.requests().pop());
    for signal in [Signal::INT, Signal::TERM] {
        let mut run = scratch.xtask("run").spawn().unwrap();
        let mut lines = BufReader::new(run.stderr.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().contains("waiting for another")));
        testing::send(&run, signal);
        assert_eq!(wait_for(20, || run.try_wait().unwrap()).code(), None);
    }
    holder.kill().and_then(|()| holder.wait()).unwrap();
}

#[test]
fn a_failure_to_connect_says_that_nothing_was_sent() {
    let Some((scratch, _server)) = start("2021-23", "say 7") else { return };
    // A server that hangs up at once fails the TLS handshake.
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let site = format!("https://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || listener.incoming().for_each(drop));
    let done =
        scratch.xtask("submit").env("AOC_BASE_URL", site).env_remove("SSL_CERT_FILE").finish();
    done.stderr_has(1, "nothing was sent")
        .stderr_has(1, "HTTPS_PROXY")
        .stderr_has(1, if cfg!(windows) { "certificate store" } else { "CURL_CA_BUNDLE" })
        .lacks("counted");
}

#[test]
fn the_day_edited_last_is_not_sent_or_recorded_if_another_was_chosen_last() {
    let Some((scratch, server)) = start("2020-11", "say 600") else { return };
    scratch.add_puppet("2020-12");
    scratch.case("2020-12/input", "say 12", "");
    let edit = |day: &str, hours: u64| {
        let file = scratch.path(&format!("crates/day{day}/Cargo.toml"));
        let later = SystemTime::now() + Duration::from_hours(hours);
        fs::File::options().write(true).open(file).unwrap().set_modified(later).unwrap();
    };
    edit("2020-12", 1);

    for (command, chosen) in
        [("run 2020-11", "2020-11"), ("start 2020-13", "2020-13"), ("new 2020-14", "2020-14")]
    {
        scratch.restore_lock_file();
        scratch.run(command);
        server.requests();
        scratch.run("run").stderr_has(0, "Using 2020-12");
        for unnamed in ["submit", "record"] {
            let says =
                format!("2020-12 was edited last, but the day that you last chose is {chosen};");
            scratch.run(unnamed).stderr_has(1, &says);
        }
        assert!(server.requests().is_empty());
        assert_eq!(scratch.read("inputs/2020-12/input.answers.toml"), None);
    }

    // The current folder names a day, and a removed day no longer counts.
    let mut in_folder = scratch.xtask("submit");
    in_folder.current_dir(scratch.path("crates/day2020-11")).finish().stderr_has(1, "Sending 600");
    fs::remove_dir_all(scratch.path("crates/day2020-14")).unwrap();
    scratch.run("submit").stderr_has(1, "Sending 12");

    scratch.run("run 2020-11");
    scratch.follow(scratch.run("submit").stderr.split('`').nth(1).unwrap()).succeeds();
    scratch.run("submit").stderr_has(1, "Sending 12");

    edit("2020-11", 2);
    scratch.xtask("run").current_dir(scratch.path("inputs/2020-11")).finish().succeeds();
    scratch.run("record").stdout_has(0, "2020-11 input part 1: stored 600");
}

/// Runs `submit --wait`, and `change` during its countdown. Only the output after that is kept.
#[cfg(unix)]
fn change_during_countdown(
    (scratch, server): &(Scratch, Server),
    day: &str,
    change: impl FnOnce(),
) -> testing::Done {
    use std::io::{BufRead, BufReader};

    use rustix::process::Signal;

    scratch.run(&format!("run {day} --input input")).succeeds();
    // The clock starts before the build, so a slow machine can outlast a short wait.
    for wait in [2, 20, 200] {
        let now = 1_700_000_000;
        scratch
            .write(&format!("inputs/{day}/guesses.toml"), format!("wait_until = {}", now + wait));
        let mut command = scratch.xtask(&format!("submit {day} --wait"));
        let mut submit = command.env("AOC_NOW", now.to_string()).spawn().unwrap();
        let mut lines = BufReader::new(submit.stderr.take().unwrap()).lines().map(Result::unwrap);
        if lines.any(|line| line.contains(" will be sent in")) {
            testing::send(&submit, Signal::STOP);
            change();
            testing::send(&submit, Signal::CONT);
            let stderr = lines.collect();
            return testing::Done { stderr, ..submit.finish() };
        }
        submit.wait().unwrap();
        server.requests();
    }
    panic!("there was no countdown");
}

#[test]
#[cfg(unix)]
fn an_answer_that_changes_during_the_countdown_is_not_sent() {
    let Some(both @ (scratch, server)) = &start("2020-15", "say 60") else { return };
    let source = puppet::with_suffix(&puppet::source("2020-15"), r#""1""#);
    let edit = || scratch.write("crates/day2020-15/src/main.rs", source);
    change_during_countdown(both, "2020-15", edit)
        .stderr_has(1, "nothing was sent: the answer has changed from 60 to 601");
    assert!(server.requests().is_empty());
}

#[test]
#[cfg(unix)]
fn the_examples_are_checked_again_after_the_countdown() {
    let Some(both @ (scratch, server)) = &start("2020-19", "say 7") else { return };
    let add_example = || scratch.case("2020-19/example", "say 50", "part1 = 49");
    change_during_countdown(both, "2020-19", add_example).stderr_has(1, "but got \"50\"");
    assert!(server.requests().is_empty());

    let likely = "# part1 = 49\n";
    scratch.case("2020-19/example", "say 50", likely);
    let fix = || {
        scratch.case("2020-19/example", "say 49", "");
        server.will_say(article(RIGHT));
    };
    change_during_countdown(both, "2020-19", fix).stdout_has(0, "7 is the right answer");
    assert_eq!(scratch.read("inputs/2020-19/example.answers.toml").unwrap(), likely);
}

#[test]
#[cfg(unix)]
fn an_answer_that_changes_or_fails_during_the_question_is_not_sent() {
    let Some((scratch, server)) = start("2020-16", "") else { return };
    scratch.case("2020-16/example", "say 50", "# part1 = 49\n");
    for (new_input, says) in [("say 8", "from 7 to 8"), ("panic ouch", "the answer was 7")] {
        scratch.case("2020-16/input", "say 7", "");
        let mut terminal = testing::Terminal::open(80);
        let mut submit = scratch.xtask("submit 2020-16");
        let submit = submit.stdin(terminal.stream()).stderr(terminal.stream()).spawn().unwrap();
        terminal.read_through("Type y");
        scratch.case("2020-16/input", new_input, "");
        terminal.type_line("y");
        assert_eq!((submit.finish().code, server.requests().len()), (Some(1), 0));
        terminal.read_through(says);
    }
}

#[test]
#[cfg(unix)]
fn the_answer_of_a_build_that_skipped_the_example_is_not_sent() {
    let Some((scratch, server)) = start("2020-18", "say 7") else { return };
    scratch.case("2020-18/example", "await go", "part1 = 'go'");
    let submit = scratch.xtask("submit").spawn().unwrap();
    wait_for(600, || scratch.read("go.day-started"));
    scratch.write(
        "crates/day2020-18/src/main.rs",
        puppet::with_suffix(&puppet::source("2020-18"), r#""1""#),
    );
    scratch.run("run --input input").stdout_has(0, "part 1: 71");
    scratch.write("go", "");
    submit.finish().stderr_has(1, "nothing was sent: 2020-18 was built again");
    assert!(server.requests().is_empty());
}
