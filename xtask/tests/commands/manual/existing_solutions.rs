//! The steps and the `solution!` lines for bringing in a solution from another template.

use super::page::{COMMON, IMPORTING, Section};
use crate::scratch::Scratch;

const YEAR: &str = "A whole year";

#[test]
#[cfg(unix)]
fn a_year_of_old_files_verifies_after_the_loop_in_bash_and_zsh() {
    use crate::scratch::has;
    use crate::server::{Server, puzzle_page, response};

    // Both parts count on the final newline, and the file ends in a comment without one.
    let from_elsewhere = "
        pub fn parse(input: &str) -> &[u8] { input.as_bytes() }
        pub fn part1(bytes: &[u8]) -> usize { bytes.chunks_exact(4).count() }
        pub fn part2(bytes: &[u8]) -> Option<usize> { bytes.iter().rposition(|&it| it == b'\\n') }
        // The end";
    let Some((scratch, server)) = Server::beside(Scratch::new().filter(|_| has("bash"))) else {
        return;
    };
    let steps = Section::of(IMPORTING, YEAR).blocks[0].replace("../old", "'old files'");
    let [bash, zsh] = super::shell::both();
    for (shell, number, summary) in [(bash, "08", "2 ok"), (zsh, "21", "4 ok")] {
        scratch.write("old files/src/day08.rs", "would overwrite the day");
        scratch.write(&format!("old files/src/day{number}.rs"), from_elsewhere);
        server.will_say(response(200, "A Y\nB X\nC Z\n")).will_say(puzzle_page(&["3", "11"]));
        super::shell::run_with(shell, &scratch, "", &steps).stdout_has(0, summary);
    }
    assert_eq!(scratch.count("crates"), 3);
}

#[test]
fn a_day_gets_its_dependencies_and_wraps_after_the_steps_on_the_page() {
    let Some(scratch) = Scratch::new() else { return };
    let steps = Section::of(IMPORTING, YEAR);
    let for_our_day = |text: &str| steps.span(text).replace("2016-08", "2016-09");
    scratch.run("new 2016-09").succeeds();
    // The tests run offline, and xtask's own dependencies are sure to be downloaded.
    for (step, line) in [("cargo add", "humantime.workspace"), ("NAME@", "humantime = \"2\"")] {
        let add = for_our_day(step).replace("NAME", "humantime").replace("VERSION", "2");
        scratch.cargo(add.strip_prefix("cargo ").unwrap()).succeeds();
        assert!(scratch.read("crates/day2016-09/Cargo.toml").unwrap().contains(line), "{add}");
    }

    let setting = [for_our_day("[profile"), for_our_day("overflow-checks")].join("\n");
    scratch.write(steps.span("config.toml"), setting);
    scratch.cargo("remove -p day2016-09 humantime").succeeds();
    let source = "common::solution!(|text| text.as_bytes()[0] * 3, str::len);";
    scratch.write("crates/day2016-09/src/lib.rs", source);
    scratch.case("2016-09/input", "a", "part1 = 35");
    scratch.run("verify").stdout_has(0, "1 ok");
}

#[test]
fn a_days_methods_on_a_shared_type_compile_after_the_edit_on_the_page() {
    let Some(scratch) = Scratch::new() else { return };
    let row = Section::of(IMPORTING, YEAR);
    let before = row.span("pub fn walls").replace('…', "self.iter().filter(|it| it.1.0).count()");
    let after = before.replace("impl Grid<Tile>", row.span(" for Grid")).replace("pub ", "");
    let rest = "use common::Grid; #[derive(Clone)] struct Tile(bool);
        common::solution!(|text| Grid::filled(text.len(), 2, Tile(true)).walls(), str::len);";
    scratch.run("new 2016-11").succeeds();
    scratch.case("2016-11/input", "abc", "part1 = 6");
    scratch.write("crates/day2016-11/src/lib.rs", before + rest);
    scratch.run("verify").stderr_has(1, "E0116");
    scratch.write("crates/day2016-11/src/lib.rs", [row.span("trait "), &after, rest].concat());
    scratch.run("verify").stdout_has(0, "1 ok").lacks("warning");
}

#[test]
fn a_solution_in_main_prints_the_same_after_the_edits() {
    let Some(scratch) = Scratch::new() else { return };
    let blocks = Section::of(IMPORTING, "A solution in main").blocks;
    let [before, after, two_modules] = &blocks[..] else { panic!("not three blocks") };
    scratch.run("new 2016-10").succeeds();
    scratch.write("crates/helper/src/main.rs", before);
    scratch.write("crates/helper/input.txt", "a\nbc\n");
    scratch.cargo("run").stdout_has(0, "2\n5\n");

    scratch.case("2016-10/input", "a\nbc\n", "part1 = 2\npart2 = 5");
    for (part, answer) in [(1, "text.lines().count()"), (2, "text.len()")] {
        let module = format!("pub fn solve(text: &str) -> usize {{ {answer} }}");
        scratch.write(&format!("crates/day2016-10/src/part{part}.rs"), module);
    }
    for source in [after, two_modules] {
        scratch.write("crates/day2016-10/src/lib.rs", source);
        scratch.run("verify").stdout_has(0, "2 ok").lacks("warning");
    }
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
        "fn solve(text: &str) -> (Option<usize>, String) { (Some(text.len()), 5.to_string()) }",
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
    let sections = [(IMPORTING, "Functions of another shape"), (COMMON, "Closures")];
    let forms = sections.map(|(page, heading)| Section::of(page, heading).blocks.concat()).concat();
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
