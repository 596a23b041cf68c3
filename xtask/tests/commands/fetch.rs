use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::time::Duration;

use rustix::process::Signal;

use crate::scratch::{self, Finish, Scratch, TOKEN, wait_for};
use crate::server::{STALL, Server, puzzle_page, response};

const INPUT: &str = "inputs/2020-01/input.txt";
const ANSWERS: &str = "inputs/2020-01/input.answers.toml";

fn start() -> Option<(Scratch, Server)> {
    let mut scratch = Scratch::new();
    let server = Server::start(&mut scratch);
    scratch::has("curl").then_some((scratch, server))
}

#[test]
fn the_input_and_solved_answers_are_saved_politely() {
    let Some((scratch, server)) = start() else { return };
    scratch.write(INPUT, "");
    server.will_say(response(200, " a\r\n\r\nb \n\n")).will_say(puzzle_page(&["12", "x&amp;y"]));
    let mut fetch = scratch.xtask("fetch 2020-1 --wait");
    fetch.env_remove("AOC_NO_GAP").env("AOC_CONTACT", r#""me" \ here"#).finish().is(0, "Saved");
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
    server.will_say(puzzle_page(&["12", "34"]));
    scratch.run("fetch 2020-01").is(0, "12 differs from the stored 11");
    assert_eq!(server.requests().len(), 1);
    assert_eq!(scratch.read(INPUT).unwrap(), "mine");
    assert_eq!(scratch.read(ANSWERS).unwrap(), "part1 = 11 # mine\npart2 = 34\n");

    server.will_say(response(200, "<a href=\"/auth\">[Log In]</a><main></main>"));
    scratch.run("fetch 2020-01").is(1, "session token");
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
        (response(200, ""), "empty"),
        (response(200, &"a\n".repeat(9 << 20)), "16 MiB"),
        ("HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n12\n".to_owned(), "dropped"),
        ("HTTP/1.0 200 OK\r\n\r\n12\n3".to_owned(), "cut off"),
        (String::new(), "dropped"),
        (STALL.to_owned(), "timed out"),
    ] {
        let timeout = if reply == STALL { 1 } else { 30 };
        server.will_say(reply);
        scratch.run(&format!("fetch 2020-01 --timeout {timeout}")).is(1, says);
        assert_eq!(server.requests().len(), 1, "{says}");
        assert!(!scratch.path("inputs").exists(), "{says}");
    }
}

#[test]
fn no_request_is_made_in_vain() {
    let Some((scratch, server)) = start() else { return };
    scratch.run("fetch 9999-01").is(1, "unlocks in");
    scratch.run("fetch 2025-13").is(1, "1 to 12");
    scratch.run_on_full_disk("fetch 2020-01").is(1, "cannot write");
    let fetch = || scratch.xtask("fetch 2020-01");
    fetch().env_remove("AOC_SESSION").finish().is(1, "copy the `session` cookie");
    fetch().env("AOC_SESSION", format!("{TOKEN}\"\nurl = x")).finish().is(1, "only hex digits");
    fetch().env("AOC_CONTACT", "me\nX-Other: 1").finish().is(1, "AOC_CONTACT");
    fetch()
        .env("AOC_BASE_URL", scratch.site.replace("http", "ftp"))
        .finish()
        .is(1, "loopback only");
    fetch().env("PATH", "").env("CARGO", env!("CARGO")).finish().is(1, "`curl` is needed");
    assert!(server.requests().is_empty());
}

#[test]
fn the_token_is_found_where_other_tools_keep_it() {
    let Some((scratch, server)) = start() else { return };
    scratch.write(INPUT, "mine");
    let cookie = |command: &mut std::process::Command| {
        server.will_say(puzzle_page(&[]));
        command.finish().is(0, "no solved part");
        server.requests()[0]
            .head
            .lines()
            .find_map(|line| line.strip_prefix("Cookie: session="))
            .unwrap()
            .to_owned()
    };
    let config = if cfg!(target_os = "macos") { "Library/Application Support" } else { ".config" };
    let files =
        [".config/aocd/token", &format!("{config}/adventofcode.session"), ".adventofcode.session"];
    for (token, file) in ["aa", "bb", "cc"].into_iter().zip(files) {
        scratch.write(&format!("home/{file}"), format!("\u{feff} session={token} \r\n"));
        assert_eq!(cookie(scratch.xtask("fetch 2020-01").env("AOC_SESSION", "")), token);
    }
    assert_eq!(cookie(&mut scratch.xtask("fetch 2020-01")), TOKEN);
    assert_eq!(cookie(scratch.xtask("fetch 2020-01").env("ADVENT_OF_CODE_SESSION", " dd ")), "dd");
}

#[test]
fn curl_gets_the_token_on_standard_input_alone_and_ignores_its_config() {
    let Some((scratch, server)) = start() else { return };
    let path = std::env::var("PATH").unwrap();
    scratch.write(
        "bin/curl",
        "#!/bin/sh\n{ echo \"$@\"; env; } >\"$HOME/seen\"\nPATH=${PATH#*:} exec curl \"$@\"",
    );
    fs::set_permissions(scratch.path("bin/curl"), fs::Permissions::from_mode(0o755)).unwrap();
    scratch.write("home/.curlrc", "location");
    server.will_say(response(302, ""));
    let path = format!("{}:{path}", scratch.path("bin").display());
    scratch.xtask("fetch 2020-01").env("PATH", path).finish().is(1, "session token");
    assert_eq!(server.requests().len(), 1);
    assert!(!scratch.read("home/seen").unwrap().contains(TOKEN));
}

#[test]
fn a_kill_leaves_no_file_or_lock_and_two_at_once_download_once() {
    let Some((scratch, server)) = start() else { return };
    server.will_say(STALL);
    let fetch = scratch.xtask("fetch 2020-01 --timeout 5").spawn().unwrap();
    wait_for(60, || server.requests().pop());
    scratch::send(&fetch, Signal::KILL);
    assert_eq!((fetch.finish().code, scratch.read(INPUT)), (None, None));

    server
        .will_say(response(200, "1\n"))
        .will_say(puzzle_page(&["1"]))
        .will_say(puzzle_page(&["1"]));
    for fetch in [(); 2].map(|()| scratch.xtask("fetch 2020-01").spawn().unwrap()) {
        fetch.finish().is(0, "stored");
    }
    assert_eq!(scratch.read(INPUT).unwrap(), "1\n");
    assert_eq!(server.requests().len(), 3);
}
