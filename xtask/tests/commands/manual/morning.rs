//! The two ways through a day that the root README shows: with a token, and without one.

use std::fs::File;
use std::ops::Range;

use itertools::Itertools;
use testing::Finish;

use super::page::Section;
use crate::scratch::Scratch;
use crate::server::{Server, article, response};

/// A second before 05:00 UTC on 1 December 2026.
const BEFORE_UNLOCK: &str = "1796101199";

const PART_1: &str = "<article class=\"day-desc\"><h2>--- Day 1: Sleigh Load ---</h2>\
    <p>Each line of the list gives the weight of one parcel. For example:</p>\
    <pre><code>12\n30\n7\n</code></pre>\
    <p>These weigh <code><em>49</em></code> together. <em>What do your parcels weigh?</em></p></article>";
const PART_2: &str = "<p>Your puzzle answer was <code>4711</code>.</p>\
    <article class=\"day-desc\"><h2 id=\"part2\">--- Part Two ---</h2>\
    <p>In the example, the heaviest parcel weighs <code><em>30</em></code>. \
    <em>What does yours weigh?</em></p></article>";
const INPUT: &str = "4000\n700\n11\n";

#[test]
fn one_december_morning_prints_what_the_readme_shows() {
    let Some(morning) = Section::of_readme("One December morning") else { return };
    let Some(model) = Section::of_readme("What a day looks like") else { return };
    let Some((scratch, server)) = Server::beside(Scratch::new()) else { return };
    server.will_say(response(200, INPUT));
    server.will_say(response(200, &format!("<main>{PART_1}</main>")));
    server.will_say(article("That's the right answer!"));
    server.will_say(response(200, &format!("<main>{PART_1}{PART_2}</main>")));

    let (start, later) = morning.blocks.split_first().unwrap();
    replay(&scratch, start, BEFORE_UNLOCK);
    fill_in_part_1(&scratch, "2026-01", &model.blocks[0]);
    for transcript in later {
        replay(&scratch, transcript, "1796102000");
    }
    let paths = ["/input", "", "/answer", ""].map(|end| format!("/2026/day/1{end}"));
    assert_eq!(server.paths(), paths);
}

#[test]
fn a_day_is_solved_and_stored_without_a_token() {
    let Some(steps) = Section::of_readme("Without a token") else { return };
    let Some(model) = Section::of_readme("What a day looks like") else { return };
    let Some(scratch) = Scratch::new() else { return };

    let new = steps.span("xtask new");
    let day = new.rsplit(' ').next().unwrap();
    scratch.follow(new).succeeds();
    let beside_example = |name| format!("inputs/{day}/{}", steps.span(name));
    let answer_line = steps.span("part1 = ");
    scratch.write(steps.span("example.txt"), answer_line.rsplit(' ').next().unwrap());
    scratch.write(&beside_example("input.txt"), INPUT);
    let answers = beside_example("answers.toml");
    let filled = scratch.read(&answers).unwrap().replace(steps.span("# part1"), answer_line);
    scratch.write(&answers, filled);

    fill_in_part_1(&scratch, day, &model.blocks[0]);
    let run = scratch.follow(steps.span("xtask run"));
    run.stdout_has(0, "ok, expected").stdout_has(0, "part 1: 4711").lacks("warning");
    scratch.follow(steps.span("xtask record")).stdout_has(0, "input part 1: stored 4711");
    scratch.run("verify").stdout_has(0, "2 ok");
}

/// Copies `parse` and `part1` from `model` into the new day, and leaves its `part2` alone.
fn fill_in_part_1(scratch: &Scratch, day: &str, model: &str) {
    let file = format!("crates/day{day}/src/lib.rs");
    let mut source = scratch.read(&file).unwrap();
    for name in ["parse", "part1"] {
        source.replace_range(function(&source, name), &model[function(model, name)]);
    }
    scratch.write(&file, source);
}

fn function(source: &str, name: &str) -> Range<usize> {
    let start = source.find(&format!("fn {name}(")).unwrap();
    start..start + source[start..].find("\n}").unwrap()
}

/// Runs the command on the transcript's first line, and compares its output with the other lines.
fn replay(scratch: &Scratch, transcript: &str, now: &str) {
    let (command, expected) = transcript.split_once('\n').unwrap();
    let mut xtask = scratch.xtask(command.strip_prefix("$ cargo xtask ").unwrap());
    // One file takes both streams, which keeps their lines in order.
    let screen = File::create(scratch.path("screen")).unwrap();
    xtask.stdout(screen.try_clone().unwrap()).stderr(screen);
    let done = xtask.env("AOC_NOW", now).env("AOC_CONTACT", "test@example.invalid").finish();
    let actual = scratch.read("screen").unwrap();
    assert_eq!(without_times(&actual), without_times(expected), "{command}");
    done.succeeds();
}

/// Also leaves out cargo's progress, and the countdown, which a slow build can outlast.
fn without_times(output: &str) -> Vec<String> {
    let is_time = |word: &str| {
        let word = word.trim_matches(['(', ')', ';']);
        word.starts_with(|c: char| c.is_ascii_digit()) && word.contains('.') && word.ends_with('s')
    };
    let mut lines = Vec::new();
    for line in output.lines() {
        let first_word = line.split_whitespace().next().unwrap_or_default();
        if !["Blocking", "Compiling", "Finished"].contains(&first_word)
            && !line.contains(" unlocks in ")
        {
            lines.push(line.split(' ').map(|it| if is_time(it) { "TIME" } else { it }).join(" "));
        }
    }
    lines
}
