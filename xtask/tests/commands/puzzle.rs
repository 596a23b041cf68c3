//! The puzzle's text and its example: `read`, `example`, and what `fetch` saves of them.

use crate::scratch::Scratch;
use crate::server::{Server, puzzle_page, response};

fn fetched(solved: &[&str]) -> Option<(Scratch, Server)> {
    let (scratch, server) = Server::beside(Scratch::new())?;
    server.will_say(response(200, "mine\n")).will_say(puzzle_page(solved));
    scratch.run("fetch 2020-01").stdout_has(0, "Saved inputs/2020-01/puzzle.md");
    server.requests();
    Some((scratch, server))
}

fn file(scratch: &Scratch, name: &str) -> String {
    scratch.read(&format!("inputs/2020-01/{name}")).unwrap()
}

#[test]
fn the_text_is_saved_as_markdown_and_read_without_a_request() {
    let Some((scratch, server)) = fetched(&["1"]) else { return };
    let markdown = file(&scratch, "puzzle.md");
    for piece in [
        "## Day 1: Toy Count\n\nEach line of the list is a **toy** \\& has a [price](<https://adventofcode.com/about>):",
        "- A price is never `0`.",
        "```\nsay 142\nsay  <9\n```",
        "**What do `2020` toys cost?**",
    ] {
        assert!(markdown.contains(piece), "{piece} in {markdown}");
    }
    let done = scratch.run("read 2020-01");
    done.stdout_has(0, "is a *toy* & has")
        .stdout_has(0, "\n\nsay 142\nsay  <9\n\n")
        .stdout_has(0, "--- Part Two ---")
        .lacks("article");
    for text in [&done.stdout, &markdown] {
        assert!(
            !text.contains(|c: char| c.is_control() && c != '\n' || c == '\u{202E}'),
            "{text:?}"
        );
    }
    assert!(server.requests().is_empty());

    server.will_say(puzzle_page(&[]));
    scratch.run("read 2020-02").stdout_has(0, "Toy Count").lacks("Part Two");
    for command in ["read", "example"] {
        scratch.run(&format!("{command} 2020-02")).stderr_has(0, "fetch 2020-02");
        scratch.run(&format!("{command} 2020-01")).lacks("fetch");
    }
    assert_eq!(server.paths(), ["/2020/day/2"]);
}

#[test]
#[cfg(unix)]
fn on_a_terminal_the_text_is_wrapped_and_emphasised() {
    use testing::{Finish, Terminal};

    let Some((scratch, _server)) = fetched(&[]) else { return };
    let mut terminal = Terminal::open(30);
    scratch.xtask("read 2020-01").stdout(terminal.stream()).finish().succeeds();
    let shown = terminal.read_through("cost?");
    assert!(shown.contains("\x1b[1m\x1b[4mtoy\x1b[0m"), "{shown:?}");
    let shown = console::strip_ansi_codes(&shown);
    assert!(shown.lines().all(|line| line.len() <= 30), "{shown}");
    assert!(shown.contains("- A name may be very, very,\r\n  very,"), "{shown}");
}

#[test]
fn the_example_and_its_likely_answers_fill_only_what_is_empty() {
    let Some((scratch, server)) = fetched(&[]) else { return };
    assert_eq!(file(&scratch, "example.txt"), "say 142\nsay  <9\n");
    assert_eq!(file(&scratch, "example.answers.toml"), "# part1 = 142\n");

    scratch.case("2020-01/example", "my own", "# mine\n");
    server.will_say(puzzle_page(&["1"])).will_say(response(200, "mine\n"));
    scratch.run("fetch 2020-01").stdout_has(0, "In example2.txt, part 2 is likely 281");
    assert_eq!(file(&scratch, "example.txt"), "my own");
    assert_eq!(file(&scratch, "example.answers.toml"), "# mine\n");
    assert_eq!(file(&scratch, "example2.txt"), "panic\nsay 281\n");
    assert_eq!(file(&scratch, "example2.answers.toml"), "# part2 = 281\n");

    server.will_say(puzzle_page(&["1"]));
    scratch.run("fetch 2020-01").stdout_has(0, "Kept").lacks("example");
    scratch.run("example 2020-01 --save 1").stdout_has(0, "example3.txt");
    assert_eq!(file(&scratch, "example.txt"), "my own");
}

#[test]
fn a_fetch_that_was_killed_after_the_example_is_finished_by_the_next() {
    let Some((scratch, server)) = Server::beside(Scratch::new()) else { return };
    scratch.case("2020-01/example", "say 142\nsay  <9\n", "# part1 =\n");
    scratch.write("inputs/2020-01/.aoc-draft-abc123", "# part1 = 1");
    server.will_say(response(200, "mine\n")).will_say(puzzle_page(&[]));
    scratch.run("fetch 2020-01").succeeds();
    assert_eq!(file(&scratch, "example.answers.toml"), "# part1 = 142\n");
    assert_eq!(scratch.read("inputs/2020-01/.aoc-draft-abc123"), None);
}

#[test]
fn another_block_replaces_a_wrong_one_or_becomes_part_2s_example() {
    let Some((scratch, server)) = fetched(&["1"]) else { return };
    let done = scratch.run("example 2020-01");
    done.stdout_has(0, "Block 2, in part 1, saved as example.txt\n    say 142")
        .stdout_has(0, "Block 3, in part 2, saved as example2.txt\n");
    for number in [0, 4] {
        scratch.run(&format!("example 2020-01 --save {number}")).stderr_has(1, "from 1 to 3");
    }
    scratch.run("example 2020-01 --save 1").stdout_has(0, "/example.txt");
    assert_eq!(file(&scratch, "example.txt"), "name price\n");
    assert_eq!(file(&scratch, "example.answers.toml"), "# part1 =\n");

    for _ in 0..2 {
        scratch.run("example 2020-01 --save 3").stdout_has(0, "/example2.txt");
        assert_eq!(file(&scratch, "example2.txt"), "panic\nsay 281\n");
        assert_eq!(file(&scratch, "example2.answers.toml"), "# part2 = 281\n");
    }
    scratch.write("inputs/2020-01/example.answers.toml", "part1 = 5");
    scratch.run("example 2020-01 --save 2").stdout_has(0, "/example3.txt");
    assert_eq!(file(&scratch, "example3.answers.toml"), "# part1 = 142\n");
    assert!(server.requests().is_empty());
}

/// Three blocks. The page gives 3 for the second, and 5 and then 7 for the third.
fn page_with_two_examples(parts: usize) -> String {
    let one = "<p>A toy:</p><pre>toy</pre><p>For example:</p><pre>1 2</pre><p>So <em>3</em>.</p>\
               <p>Another example:</p><pre>1 1 \n3</pre><p>So <em>5</em>.</p><p>And yours?</p>";
    let two = "<p>The example above now gives <em>7</em>.</p><p>And yours?</p>";
    let article = |text: &&str| format!("<article class=\"day-desc\">{text}</article>");
    response(200, &[one, two][..parts].iter().map(article).collect::<String>())
}

#[test]
fn part_2s_likely_answer_reaches_an_example_whatever_the_user_did_to_part_1s() {
    for (edit, choice, holder) in [
        (Some("1 1\n3\n"), None, "example"),
        (Some("1 1 3"), None, "example"),
        (Some("size 2\n1 1\n3"), None, "example"),
        (None, Some(1), "example"),
        (None, Some(2), "example2"),
    ] {
        for part_2_comes_first in [false, true] {
            let Some((scratch, server)) = Server::beside(Scratch::new()) else { return };
            scratch.case("2020-01/input", "8 9\n10 11", "");
            let fetch = |parts| {
                server.will_say(page_with_two_examples(parts));
                scratch.run("fetch 2020-01").succeeds();
            };
            fetch(if part_2_comes_first { 2 } else { 1 });
            edit.inspect(|text| scratch.case("2020-01/example", text, ""));
            choice.inspect(|block| {
                _ = scratch.run(&format!("example 2020-01 --save {block}")).succeeds()
            });
            fetch(2);
            let answers = file(&scratch, &format!("{holder}.answers.toml"));
            assert!(answers.contains("# part2 = 7"), "{edit:?} {choice:?}: {answers}");
        }
    }
}

#[test]
fn an_example_whose_lines_the_user_joined_is_recognised_and_never_replaced() {
    let Some((scratch, _server)) = fetched(&[]) else { return };
    scratch.case("2020-01/example", "say 142 say <9", "");
    scratch.run("example 2020-01").stdout_has(0, "saved as example.txt");
    scratch.run("example 2020-01 --save 1").stdout_has(0, "example2.txt");
    assert_eq!(file(&scratch, "example.txt"), "say 142 say <9");
}

#[test]
fn part_2_is_added_after_the_users_notes() {
    let Some((scratch, server)) = fetched(&[]) else { return };
    let with_notes =
        file(&scratch, "puzzle.md").replace("They cost", "Mine. They cost") + "Also mine.";
    scratch.write("inputs/2020-01/puzzle.md", &with_notes);
    server.will_say(puzzle_page(&["1"])).will_say(response(200, "mine\n"));
    scratch.run("fetch 2020-01").stdout_has(0, "Saved inputs/2020-01/puzzle.md");
    let markdown = file(&scratch, "puzzle.md");
    assert!(markdown.starts_with(&format!("{with_notes}\n\n## Part Two\n")), "{markdown}");
}

#[test]
fn restored_notes_without_their_page_do_not_get_the_text_again() {
    let Some((scratch, server)) = fetched(&["1"]) else { return };
    let with_notes = file(&scratch, "puzzle.md").replace("They cost", "Mine. They cost");
    scratch.write("inputs/2020-01/puzzle.md", &with_notes);
    std::fs::remove_file(scratch.path("inputs/2020-01/puzzle.html")).unwrap();
    server.will_say(puzzle_page(&["1"]));
    scratch.run("fetch 2020-01").succeeds();
    assert_eq!(file(&scratch, "puzzle.md"), with_notes);
}

#[test]
fn notes_in_another_encoding_stay_and_the_answers_are_still_stored() {
    let Some((scratch, server)) = fetched(&[]) else { return };
    scratch.write("inputs/2020-01/puzzle.md", b"caf\xE9");
    server.will_say(puzzle_page(&["1"])).will_say(response(200, "mine\n"));
    scratch.run("fetch 2020-01").stderr_has(0, "line 1, column 4");
    assert_eq!(std::fs::read(scratch.path("inputs/2020-01/puzzle.md")).unwrap(), b"caf\xE9");
    assert_eq!(file(&scratch, "input.answers.toml"), "part1 = 1\n");
    scratch.run("read 2020-01").stdout_has(0, "Part Two");
}

#[test]
fn part_2_is_added_once_the_notes_are_converted() {
    let Some((scratch, server)) = fetched(&[]) else { return };
    let part1 = file(&scratch, "puzzle.md");
    scratch.write("inputs/2020-01/puzzle.md", [part1.as_bytes(), b"caf\xE9"].concat());
    server.will_say(puzzle_page(&["1", "2"])).will_say(response(200, "mine\n"));
    scratch.run("fetch 2020-01").stderr_has(0, "puzzle.md was not updated");

    scratch.write("inputs/2020-01/puzzle.md", format!("{part1}café"));
    server.will_say(puzzle_page(&["1", "2"]));
    scratch.run("fetch 2020-01").stdout_has(0, "Saved inputs/2020-01/puzzle.md");
    assert!(file(&scratch, "puzzle.md").starts_with(&format!("{part1}café\n\n## Part Two\n")));
    scratch.run("fetch 2020-01").stdout_has(0, "already stored");
}

#[test]
fn a_fetch_in_a_fresh_clone_leaves_the_examples_of_solved_parts_alone() {
    let Some((scratch, server)) = Server::beside(Scratch::new()) else { return };
    let answers = "# part1 =\n# part2 =\n";
    scratch.case("2020-01/example", "say 142\nsay  <9\n", answers);
    server.will_say(response(200, "mine\n")).will_say(puzzle_page(&["1", "2"]));
    scratch.run("fetch 2020-01").stdout_has(0, "Part 2: stored 2").lacks("example");
    assert_eq!(file(&scratch, "example.answers.toml"), answers);
    assert_eq!(scratch.read("inputs/2020-01/example2.txt"), None);
}
