//! The steps and the `solution!` lines for bringing in a solution from another template.

use super::page::{COMMON, Section};
use crate::scratch::Scratch;
use crate::server::{Server, puzzle_page, response};

const HEADING: &str = "Bringing in existing solutions";

/// Both parts count on the final newline.
const FROM_ELSEWHERE: &str = "
    pub fn parse(input: &str) -> &[u8] { input.as_bytes() }
    pub fn part1(bytes: &[u8]) -> usize { bytes.chunks_exact(4).count() }
    pub fn part2(bytes: &[u8]) -> Option<usize> { bytes.iter().rposition(|&byte| byte == b'\\n') }
";

#[test]
fn a_pasted_solution_verifies_after_one_added_line() {
    let Some((scratch, server)) = Server::beside(Scratch::new()) else { return };
    let steps = Section::of(COMMON, HEADING);
    let new = steps.span("xtask new");
    let day = new.rsplit(' ').next().unwrap();
    scratch.follow(new).succeeds();
    let source = format!("{FROM_ELSEWHERE}{}", steps.blocks[0]);
    scratch.write(&format!("crates/day{day}/{}", steps.span("lib.rs")), source);
    // The tests run offline, and xtask's own dependencies are sure to be downloaded.
    let add = steps.span("cargo add").replace("NAME", "humantime");
    scratch.cargo(add.strip_prefix("cargo ").unwrap()).succeeds();

    server.will_say(response(200, "A Y\nB X\nC Z\n")).will_say(puzzle_page(&["3", "11"]));
    scratch.follow(steps.span("xtask fetch")).succeeds();
    scratch.follow(steps.span("xtask verify")).stdout_has(0, "2 ok");
}

/// For each comment on the page, functions of the shape that it describes. On the input `abc`, they
/// all return 4 and 5.
const SHAPES: [(&str, &str); 8] = [
    (
        "The parts take the text.",
        "fn part_one(text: &str) -> Option<usize> { Some(text.len()) }
        fn part_two(text: &str) -> Option<usize> { Some(text.len() + 1) }",
    ),
    (
        "The parts take bytes.",
        "fn part1(bytes: &[u8]) -> usize { bytes.len() }
        fn part2(bytes: &[u8]) -> usize { bytes.len() + 1 }",
    ),
    (
        "One function returns both answers.",
        "fn solve(text: &str) -> (usize, String) { (text.len(), 5.to_string()) }",
    ),
    (
        "A part takes its input by value, or changes it.",
        "fn parse(text: &str) -> Vec<u8> { text.into() }
        fn part1(list: Vec<u8>) -> usize { list.len() }
        fn part2(list: &mut Vec<u8>) -> usize { list.push(0); list.len() }",
    ),
    (
        "Each part has its own parser.",
        "fn parse1(text: &str) -> Vec<u8> { text.into() }
        fn parse2(text: &str) -> usize { text.len() }
        fn part1(list: &[u8]) -> usize { list.len() }
        fn part2(length: &usize) -> usize { length + 1 }",
    ),
    (
        UNWRITTEN,
        "fn parse(text: &str) -> &str { text }
        fn part1(text: &str) -> usize { text.len() }",
    ),
    (
        "`parse` needs the options.",
        "fn parse(text: &str, options: &Options) -> usize { text.len() + options.extra }
        fn part1(length: &usize, _: &Options) -> usize { *length }
        fn part2(length: &usize, options: &Options) -> usize { length + options.extra }",
    ),
    (
        "The picture needs the options, or the value of `--part`.",
        "use common::picture::Picture;
        fn parse(text: &str) -> usize { text.len() + 1 }
        fn part1(length: &usize, _: &Options) -> usize { *length }
        fn part2(length: &usize, options: &Options) -> usize { length + options.extra }
        fn draw(_: &usize, _: &Options, _: Option<common::Part>) -> Result<Picture, u8> { Err(0) }",
    ),
];
const UNWRITTEN: &str = "Part 2 is not written.";
const OPTIONS: &str =
    "#[derive(clap::Args)] pub struct Options { #[arg(long, default_value_t = 1)] extra: usize }";

#[test]
fn each_form_on_the_page_runs_functions_of_its_shape() {
    let Some(scratch) = Scratch::new() else { return };
    scratch.run("new 2016-04").succeeds();
    scratch.case("2016-04/input", "abc\r\n", "");
    let forms = Section::of(COMMON, HEADING).blocks[1..].concat();
    let lines: Vec<&str> = forms.lines().collect();
    assert_eq!(lines.len(), 2 * SHAPES.len(), "each form needs a comment and a shape");

    for (form, (comment, functions)) in lines.chunks(2).zip(SHAPES) {
        assert_eq!(form[0], format!("// {comment}"));
        scratch.write("crates/day2016-04/src/lib.rs", [form[1], functions, OPTIONS].join("\n"));
        let (code, answers) =
            if comment == UNWRITTEN { (1, "Part 1: 4\n") } else { (0, "Part 1: 4\nPart 2: 5\n") };
        scratch.cargo("run -p day2016-04").prints(code, answers, "2016-04").lacks("warning");
    }
}
