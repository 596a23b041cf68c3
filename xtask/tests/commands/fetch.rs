use std::fs;
use std::time::Duration;

use testing::Finish;

use crate::scratch::{Scratch, TOKEN};
use crate::server::{DRAWN, STALL, Server, puzzle_page, response};

const INPUT: &str = "inputs/2020-01/input.txt";
const ANSWERS: &str = "inputs/2020-01/input.answers.toml";

fn start() -> Option<(Scratch, Server)> {
    Server::beside(Scratch::new())
}

#[test]
fn fetch_saves_the_input_and_answers_with_a_contact_and_a_gap_between_requests() {
    let Some((scratch, server)) = start() else { return };
    scratch.write(INPUT, "");
    server.will_say(response(200, " a\r\n\r\nb \n\n")).will_say(puzzle_page(&["12", "x&amp;y"]));
    let mut fetch = scratch.xtask("fetch 2020-1 --wait");
    fetch
        .env_remove("AOC_NO_GAP")
        .env("AOC_CONTACT", r#""me" \ here"#)
        .finish()
        .stdout_has(0, "Saved")
        .lacks("AOC_CONTACT");
    assert_eq!(scratch.read(INPUT).unwrap(), " a\r\n\r\nb \n\n");
    assert_eq!(scratch.read(ANSWERS).unwrap(), "part1 = 12\npart2 = \"x&y\"\n");

    let [input, page] = &server.requests()[..] else { panic!("not two requests") };
    assert!(
        input.head.starts_with("GET /2020/day/1/input ")
            && page.head.starts_with("GET /2020/day/1 ")
    );
    assert!(input.head.contains(&format!("\r\nCookie: session={TOKEN}\r\n")));
    assert!(
        input.head.contains("User-Agent: aoc-workspace-xtask/")
            && input.head.contains(r#"("me" \ here)"#)
    );
    assert!(page.arrived - input.arrived > Duration::from_secs(2));
}

#[test]
fn what_is_already_there_is_kept() {
    let Some((scratch, server)) = start() else { return };
    scratch.case("2020-01/input", "mine", "part1 = 11 # mine\n");
    server.will_say(puzzle_page(&["12", "34"])).will_say(response(200, "mine \r\n"));
    let advice = format!("remove it from {ANSWERS} and fetch again");
    let done = scratch.run("fetch 2020-01");
    done.stdout_has(0, "12 differs").stdout_has(0, &advice).stderr_has(0, "AOC_CONTACT");
    assert_eq!(server.paths(), ["/2020/day/1", "/2020/day/1/input"]);
    assert_eq!(scratch.read(INPUT).unwrap(), "mine");
    assert_eq!(scratch.read(ANSWERS).unwrap(), "part1 = 11 # mine\npart2 = 34\n");
    scratch.run("fetch 2020-01").stdout_has(0, "already stored").stdout_has(0, &advice);
    assert!(server.requests().is_empty());

    scratch.write(ANSWERS, "part2 = 34\n");
    server.will_say(puzzle_page(&["12", "34"])).will_say(response(200, "mine"));
    scratch.run("fetch 2020-01").stdout_has(0, "Part 1: stored 12");

    scratch.write(ANSWERS, "");
    server.will_say(response(200, "<a href=\"/auth\">[Log In]</a><main></main>"));
    scratch.run("fetch 2020-01").stderr_has(1, "session token");
}

#[test]
fn a_bad_download_is_never_saved() {
    let Some((scratch, server)) = start() else { return };
    for (reply, says) in [
        (response(400, "Please log in to get your puzzle input."), "session token"),
        (response(500, ""), "session token"),
        (response(302, ""), "session token"),
        (response(404, "Please don't repeatedly request this endpoint"), "not unlocked"),
        (response(429, "slow down"), "HTTP 429"),
        (response(200, "<!DOCTYPE html>\n<p>A hotel's sign-in page"), "HTML"),
        (response(200, "<!-- a proxy --><h1>Blocked</h1>\n"), "HTML"),
        (response(200, "<CENTER><H1>Blocked</H1></CENTER>\n"), "HTML"),
        (
            "HTTP/1.1 200 OK\r\nCONTENT-TYPE: Text/HTML\r\nContent-Length: 8\r\n\r\nBlocked\n"
                .to_owned(),
            "HTML",
        ),
        (response(200, ""), "empty"),
        (response(200, &"a\n".repeat(9 << 20)), "16 MiB"),
        ("HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n12\n".to_owned(), "dropped"),
        ("HTTP/1.0 200 OK\r\n\r\n12\n3".to_owned(), "cut off"),
        ("HTTP/1.1 200 OK\r\n\r\n12\n".to_owned(), "cut off"),
        (String::new(), "dropped"),
        (STALL.to_owned(), "timed out"),
    ] {
        let timeout = if reply == STALL { 1 } else { 30 };
        server.will_say(reply);
        scratch.run(&format!("fetch 2020-01 --timeout {timeout}")).stderr_has(1, says);
        assert_eq!(server.requests().len(), 1, "{says}");
        assert!(!scratch.path("inputs").exists(), "{says}");
    }
}

#[test]
fn no_request_is_made_when_a_local_check_fails() {
    let Some((scratch, server)) = start() else { return };
    scratch.run("fetch 9999-01").stderr_has(1, "unlocks in");
    scratch.run("fetch 2025-13").stderr_has(1, "1 to 12");
    #[cfg(unix)]
    scratch.run_on_full_disk(0, "fetch 2020-01").stderr_has(1, "cannot write");
    let fetch = || scratch.xtask("fetch 2020-01");
    fetch().env_remove("AOC_SESSION").finish().stderr_has(1, "copy the `session` cookie");
    fetch()
        .env("AOC_SESSION", format!("{TOKEN}\"\nurl = x"))
        .finish()
        .stderr_has(1, "only hex digits");
    fetch().env("AOC_CONTACT", "me\nX-Other: 1").finish().stderr_has(1, "AOC_CONTACT");
    fetch()
        .env("AOC_BASE_URL", scratch.site.replace("http", "ftp"))
        .finish()
        .stderr_has(1, "loopback only");
    // Windows finds its own curl without the PATH.
    #[cfg(unix)]
    fetch().env("PATH", "").finish().stderr_has(1, "`curl` is needed");
    assert!(server.requests().is_empty());
}

#[test]
fn the_token_is_found_where_other_tools_keep_it() {
    let Some((scratch, server)) = start() else { return };
    scratch.write(INPUT, "mine");
    let cookie = |command: &mut std::process::Command| {
        server.will_say(puzzle_page(&[]));
        command.finish().stdout_has(0, "Kept inputs/2020-01/input.txt");
        server.requests()[0]
            .head
            .lines()
            .find_map(|line| line.strip_prefix("Cookie: session="))
            .unwrap()
            .to_owned()
    };
    scratch.write("home/aoc/token", "ee");
    for variable in ["AOCD_DIR", "AOCD_CONFIG_DIR"] {
        let mut fetch = scratch.xtask("fetch 2020-01");
        assert_eq!(cookie(fetch.env_remove("AOC_SESSION").env(variable, "~/aoc")), "ee");
    }
    let config = if cfg!(target_os = "macos") { "Library/Application Support" } else { ".config" };
    let files =
        [".config/aocd/token", &format!("{config}/adventofcode.session"), ".adventofcode.session"];
    for (token, file) in ["aa", "bb", "cc"].into_iter().zip(files) {
        scratch
            .write(&format!("home/{file}"), format!("\u{feff} session={token} <- a browser\r\n"));
        assert_eq!(cookie(scratch.xtask("fetch 2020-01").env("AOC_SESSION", "")), token);
    }
    assert_eq!(cookie(&mut scratch.xtask("fetch 2020-01")), TOKEN);
    assert_eq!(cookie(scratch.xtask("fetch 2020-01").env("ADVENT_OF_CODE_SESSION", " dd ")), "dd");
}

#[test]
#[cfg(unix)]
fn curl_gets_the_token_on_standard_input_alone_and_ignores_its_config() {
    let Some((scratch, server)) = start() else { return };
    let path = scratch.path_with("curl", "{ echo \"$@\"; env; } >>\"$HOME/seen\"");
    scratch.write("home/.curlrc", "location");
    server.will_say(response(302, ""));
    scratch.xtask("fetch 2020-01").env("PATH", path).finish().stderr_has(1, "session token");
    assert_eq!(server.requests().len(), 1);
    assert!(!scratch.read("home/seen").unwrap().contains(TOKEN));
}

#[test]
#[cfg(unix)]
fn curl_is_kept_to_http_1_where_it_reports_a_cut_off_reply() {
    let Some((scratch, _server)) = start() else { return };
    let path = scratch.path_with("curl", "echo \"$@\" >\"$HOME/arguments\"");
    scratch.write("home/arguments", "");
    scratch.xtask("fetch 2020-01").env("PATH", path).finish().stderr_has(1, "HTTP 503");
    assert!(scratch.read("home/arguments").unwrap().contains(" --http1.1 "));
}

#[test]
fn a_kill_leaves_no_file_or_lock_and_two_at_once_download_once() {
    let Some((scratch, server)) = start() else { return };
    server.will_say(STALL);
    let mut fetch = scratch.xtask("fetch 2020-01 --timeout 5").spawn().unwrap();
    testing::wait_for(60, || server.requests().pop());
    fetch.kill().unwrap();
    assert_eq!((fetch.finish().stdout, scratch.read(INPUT)), (String::new(), None));

    server
        .will_say(response(200, "1\n"))
        .will_say(puzzle_page(&["1"]))
        .will_say(puzzle_page(&["1"]));
    for fetch in [(); 2].map(|()| scratch.xtask("fetch 2020-01").spawn().unwrap()) {
        fetch.finish().stdout_has(0, "Part 1: ");
    }
    assert_eq!(scratch.read(INPUT).unwrap(), "1\n");
    assert_eq!(server.requests().len(), 3);
}

#[test]
fn a_chunked_replys_trailer_is_not_saved_in_the_input() {
    let Some((scratch, server)) = start() else { return };
    let chunked =
        "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n2\r\n()\r\n0\r\nX-Sum: 1\r\n\r\n";
    server.will_say(chunked).will_say(puzzle_page(&[]));
    scratch.run("fetch 2020-01").stdout_has(0, "Saved");
    assert_eq!(scratch.read(INPUT).unwrap(), "()");
}

#[test]
fn only_the_sites_own_refusal_is_replaced() {
    let Some((scratch, server)) = start() else { return };
    let refusal = "Puzzle inputs differ by user.  Please log in to get your puzzle input.\n";
    let with_more = format!("{refusal}1721\n");
    scratch.write(INPUT, &with_more);
    scratch.run("fetch 2020-01").stderr_has(1, "which you can delete");
    assert_eq!(scratch.read(INPUT).unwrap(), with_more);

    for text in [refusal, "404 Not Found\r\n"] {
        scratch.write(INPUT, text);
        server.will_say(response(200, "1721\n")).will_say(puzzle_page(&[]));
        scratch.run("fetch 2020-01").stdout_has(0, "Saved inputs/2020-01/input.txt");
        assert_eq!(scratch.read(INPUT).unwrap(), "1721\n");
    }

    #[cfg(unix)]
    for (day, link) in [("2020-02", "inputs/2020-02"), ("2020-03", "inputs/2020-03/input.txt")] {
        scratch.write("inputs/2020-03/example.txt", "");
        std::os::unix::fs::symlink("unmounted", scratch.path(link)).unwrap();
        scratch.run(&format!("fetch {day}")).stderr_has(1, &format!("{link} is a broken symlink"));
    }
    assert_eq!(server.requests().len(), 4);
}

#[test]
fn the_error_for_a_rejected_token_says_where_it_came_from() {
    let Some((scratch, server)) = start() else { return };
    scratch.write("home/.adventofcode.session", "aa");
    for status in [400, 500] {
        server.will_say(response(status, "")).will_say(response(status, ""));
        let fetch = || scratch.xtask("fetch 2020-01");
        let done = fetch().env("ADVENT_OF_CODE_SESSION", TOKEN).finish();
        done.stderr_has(1, "Or unset ADVENT_OF_CODE_SESSION")
            .stderr_has(1, "To renew it")
            .lacks(TOKEN);
        fetch()
            .env_remove("AOC_SESSION")
            .finish()
            .stderr_has(1, ".adventofcode.session. To renew it");
    }
}

#[test]
fn the_answers_for_another_input_are_not_stored() {
    let Some((scratch, server)) = start() else { return };
    scratch.write(INPUT, "mine");
    server.will_say(puzzle_page(&["12"])).will_say(response(200, "mine\nin full\n"));
    let done = scratch.run("fetch 2020-01");
    for says in ["differs from the site's", "another day's", "cut short", "another account"] {
        done.stderr_has(1, says);
    }
    done.stderr_has(1, "Move the file away and fetch again, or use the token");
    assert_eq!((scratch.read(INPUT).unwrap().as_str(), scratch.read(ANSWERS)), ("mine", None));

    fs::rename(scratch.path(INPUT), scratch.path("moved")).unwrap();
    server.will_say(response(200, "mine\nin full\n")).will_say(puzzle_page(&["12"]));
    scratch.run("fetch 2020-01").stdout_has(0, "Part 1: stored 12");
}

#[test]
fn a_year_goes_on_past_a_failure_but_stops_at_a_refused_token() {
    let Some((scratch, server)) = start() else { return };
    scratch.run("fetch 2020").stderr_has(1, "no day of 2020");
    ["2020-01", "2020-02", "2020-03", "2020-26", "2021-01"]
        .into_iter()
        .for_each(|day| scratch.add_puppet(day));
    for (replies, requests) in [(&[400][..], 1), (&[500, 500], 2)] {
        replies.iter().for_each(|&status| _ = server.will_say(response(status, "")));
        scratch.run("fetch 2020").stderr_has(1, "session token").lacks("2020-03");
        assert_eq!(server.requests().len(), requests);
    }

    server.will_say(response(500, "")).will_say(response(404, ""));
    server.will_say(response(200, "3\n")).will_say(puzzle_page(&["1", "2"]));
    scratch
        .run("fetch 2020")
        .stdout_has(1, "[3/4] 2020-03")
        .stdout_has(1, "Skipped")
        .stderr_has(1, "for 2020-01, 2020-02\n");
    server.requests();
    for _ in 0..2 {
        server.will_say(response(200, "1\n")).will_say(puzzle_page(&["1", "2"]));
    }
    scratch.run("fetch 2020").stdout_has(0, "[3/4] 2020-03");
    assert_eq!(
        server.paths(),
        ["/2020/day/1/input", "/2020/day/1", "/2020/day/2/input", "/2020/day/2"]
    );
}

#[test]
fn a_stored_picture_is_kept_whether_or_not_it_can_be_read() {
    let Some((scratch, server)) = start() else { return };
    let stored = format!("part1 = \"{DRAWN}\"\npart2 = \"#.\\n.#\"\n");
    scratch.case("2020-01/input", "mine", &stored);
    server.will_say(puzzle_page(&["HI", "X"]));
    scratch.run("fetch 2020-01").stdout_has(0, "Part 1: HI is already stored").lacks("differs");
    assert_eq!(scratch.read(ANSWERS).unwrap(), stored);
}

#[test]
fn only_a_stored_answer_that_is_known_to_differ_gets_the_advice_to_remove_it() {
    for (stored, is_wrong) in [(" 12 ", false), (r"#.\n.#", false), (DRAWN, true)] {
        let Some((scratch, server)) = start() else { return };
        scratch.case("2020-01/input", "mine", &format!("part1 = \"{stored}\""));
        server.will_say(puzzle_page(&["12"]));
        let done = scratch.run("fetch 2020-01");
        assert_eq!(done.succeeds().stdout.contains("remove it"), is_wrong, "{done:?}");
    }
}

#[test]
fn a_wait_tries_again_when_the_clock_is_fast() {
    let Some((scratch, server)) = start() else { return };
    server.will_say(response(404, "Please don't repeatedly request this endpoint"));
    server.will_say(response(200, "mine\n")).will_say(puzzle_page(&[]));
    scratch.run("fetch 2020-01 --wait").stderr_has(0, "Still locked").stdout_has(0, "Saved");
    let [first, second, _page] = &server.requests()[..] else { panic!("not three requests") };
    assert!(second.arrived - first.arrived > Duration::from_secs(2));
}

#[test]
fn a_page_without_a_puzzle_is_an_error() {
    let Some((scratch, server)) = start() else { return };
    scratch.write(INPUT, "mine");
    for portal in ["<h1>Hotel Wi-Fi</h1>", "<article><h1>Hotel Wi-Fi</h1></article>"] {
        server.will_say(response(200, portal));
        scratch
            .run("fetch 2020-01")
            .stderr_has(1, "the page has no puzzle")
            .stderr_has(1, "Hotel Wi-Fi");
        assert_eq!(scratch.count("inputs/2020-01"), 1);
    }
}

#[test]
fn a_page_whose_end_is_not_marked_stores_nothing() {
    let Some((scratch, server)) = start() else { return };
    scratch.write(INPUT, "mine");
    let page = puzzle_page(&["4711"]).replace("Content-Length", "X-Length");
    server.will_say(page.split_once("11</code>").unwrap().0);
    scratch.run("fetch 2020-01").stderr_has(1, "cut off");
    assert_eq!(scratch.count("inputs/2020-01"), 1);
}

#[test]
fn a_locked_input_or_a_pointer_is_named_and_never_replaced() {
    let Some((scratch, server)) = Server::beside(Scratch::with_puppet("2020-04")) else { return };
    for (contents, cause) in [
        ("\0GITCRYPT\0secret", "git-crypt unlock"),
        ("version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n", "git lfs pull"),
    ] {
        scratch.case("2020-04/input", contents, "part1 = 1");
        scratch.run("fetch").stderr_has(1, cause).lacks("delete");
        for command in ["run", "verify"] {
            scratch.run(command).stdout_has(1, cause).lacks("delete");
        }
        assert_eq!(scratch.read("inputs/2020-04/input.txt").unwrap(), contents);
    }
    assert!(server.requests().is_empty());
}
