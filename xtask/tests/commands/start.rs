use std::time::{Duration, Instant};

use testing::Finish;

use crate::scratch::Scratch;
use crate::server::{Server, puzzle_page, response};

/// 05:00 UTC on 1 December 2024.
const UNLOCK: u64 = 1_733_029_200;

#[test]
fn a_run_through_an_unlock_builds_then_waits_then_shows_the_puzzle() {
    let Some((scratch, server)) = Server::beside(Scratch::new()) else { return };
    let start = |args, now: u64| scratch.xtask(args).env("AOC_NOW", now.to_string()).finish();
    start("start", UNLOCK - 60).stderr_has(1, "the next, 2024-01,").stderr_has(1, "in 1m");
    start("start --wait", UNLOCK - 90_000).stderr_has(1, "name a day");
    assert_eq!(scratch.count("crates"), 1);
    let locked = start("start 2024-01", UNLOCK - 80_000);
    locked
        .stdout_has(1, "Added crates/day2024-01")
        .stderr_has(1, "Compiling day2024-01")
        .stderr_has(1, "add --wait");
    assert!(server.requests().is_empty());

    server.will_say(response(200, "mine\n")).will_say(puzzle_page(&[]));
    let started = Instant::now();
    start("start --wait", UNLOCK - 3)
        .stdout_has(0, "--- Day 1: Toy Count ---")
        .stdout_has(0, "cargo xtask run")
        .lacks("solved");
    let [input, _page] = &server.requests()[..] else { panic!("not two requests") };
    assert!(
        input.head.starts_with("GET /2024/day/1/input ")
            && input.arrived - started > Duration::from_secs(3)
    );

    scratch.write("crates/day2024-01/src/lib.rs", "half written");
    start("start", UNLOCK + 60)
        .stdout_has(0, "Toy Count")
        .stderr_has(0, "cannot run yet")
        .lacks("fetch");
    assert_eq!(scratch.read("crates/day2024-01/src/lib.rs").unwrap(), "half written");
    assert!(server.requests().is_empty());
}

#[test]
fn without_a_token_the_crate_is_still_added() {
    let Some(scratch) = Scratch::new() else { return };
    let mut start = scratch.xtask("start 2024 2");
    start.env("AOC_BASE_URL", "http://127.0.0.1:9").env_remove("AOC_SESSION");
    start.finish().stderr_has(1, "crates/day2024-02 is ready").stderr_has(1, "no session token");
    assert!(scratch.read("crates/day2024-02/src/lib.rs").is_some());
}

#[test]
fn a_wait_just_after_an_unlock_is_for_that_day_until_its_input_and_page_are_saved() {
    let Some((scratch, server)) = Server::beside(Scratch::new()) else { return };
    let last_unlock = UNLOCK + 24 * 86_400;
    let start = |after: u64| {
        scratch.xtask("start --wait").env("AOC_NOW", (last_unlock + after).to_string()).finish()
    };
    start(3601).stderr_has(1, "name a day");
    server.will_say(response(200, "mine\n")).will_say(response(503, ""));
    start(3000).stdout_has(1, "Saved inputs/2024-25/input.txt");
    server.will_say(puzzle_page(&[]));
    start(3000).stdout_has(0, "Saved inputs/2024-25/puzzle.md");
    start(3000).stderr_has(1, "name a day");
}
