//! Each form of `solution!`. xtask's tests cover the day's name and the compile errors.

use clap::Command;
use common::{Answer, Solution};

/// Both answers, or the errors, for a command line.
fn answers<S: Solution>(text: &str, args: &[&str]) -> String {
    let matches = S::augment_args(Command::new("day").no_binary_name(true)).get_matches_from(args);
    let puzzle = S::from_arg_matches(&matches).unwrap();
    let input = match puzzle.parse(text) {
        Ok(input) => input,
        Err(error) => return format!("parse: {error:#}"),
    };
    let shown = [puzzle.part1(&input), puzzle.part2(&input)].map(|answer| match answer {
        Ok(Answer::Value(text)) => text,
        Ok(other) => format!("{other:?}"),
        Err(error) => format!("error: {error:#}"),
    });
    let picture = puzzle.picture(&input, None).map(|picture| format!("; {}", picture.text()));
    shown.join("; ") + &picture.unwrap_or_default()
}

mod fallible {
    use anyhow::{Context, Result};

    common::solution!(parse, part1, part2);

    fn parse(text: &str) -> Result<Vec<u8>> {
        common::parse::unsigned(text).context("weights")
    }

    fn part1(weights: &[u8]) -> Result<u8, String> {
        weights.first().copied().ok_or("none at all".to_owned())
    }

    fn part2(weights: &[u8]) -> Option<&u8> {
        weights.iter().max()
    }

    #[test]
    fn a_failure_of_any_stage_keeps_its_message() {
        let answers = |text| super::answers::<Puzzle>(text, &[]);
        assert_eq!(answers("3 4"), "3; 4");
        assert_eq!(answers("x"), "error: none at all; error: found no answer");
        assert!(answers("1\n300").starts_with("parse: weights: line 2, column 1: "));
    }
}

mod borrowing {
    use std::cell::OnceCell;

    use common::Answer;

    common::solution!(read, first, second,);

    struct Words<'a> {
        text: &'a str,
        first: OnceCell<&'a str>,
    }

    fn read(text: &str) -> Words<'_> {
        Words { text, first: OnceCell::new() }
    }

    fn first<'a>(words: &Words<'a>) -> &'a str {
        words.first.get_or_init(|| words.text.split(' ').next().unwrap())
    }

    fn second(_: &Words) -> anyhow::Result<Answer> {
        Ok(Answer::Absent)
    }

    #[test]
    fn the_input_may_be_private_and_borrow() {
        assert_eq!(super::answers::<Puzzle>("a b", &[]), "a; Absent");
    }
}

mod pasted {
    type Result<T> = std::result::Result<T, std::boxed::Box<dyn std::error::Error>>;
    struct Box(usize);

    common::solution!(part_one, self::part_two);

    fn part_one(input: &str) -> impl std::fmt::Display {
        Box(input.len()).0
    }

    fn part_two(input: &str) -> Result<i8> {
        Ok(input.parse()?)
    }

    #[test]
    fn without_parse_the_parts_get_the_text() {
        assert_eq!(super::answers::<Puzzle>("-12", &[]), "3; -12");
        assert_eq!(super::answers::<Puzzle>("x", &[]), "1; error: invalid digit found in string");
    }
}

mod extras {
    use anyhow::Result;
    use common::picture::{Cell, Colour, Picture};

    use super::answers;

    #[derive(clap::Args)]
    struct Options {
        #[arg(long, default_value_t = 2)]
        size: usize,
    }

    fn part(text: &str, options: &Options) -> String {
        text.repeat(options.size)
    }

    fn draw(text: &str) -> Result<Picture> {
        Picture::of(&common::Grid::parse(text)?, |&glyph| Cell::new(glyph, Colour::DARK))
    }

    #[test]
    fn options_and_a_picture_go_with_either_form_in_either_order() {
        macro_rules! check {
            ($expected:expr, $args:expr, $($form:tt)*) => {{
                common::solution!($($form)*);
                assert_eq!(answers::<Puzzle>("a", $args), $expected);
            }};
        }
        let size = &["--size", "1"];
        check!("aa; aa", &[], part, part, options = Options);
        check!("a; a", size, String::from, part, part, options = Options);
        check!("1; 1; a", &[], str::len, str::len, picture = draw);
        check!("a; a; a", size, part, part, options = Options, picture = draw);
        check!("a; a; a", size, part, part, picture = draw, options = Options);
        check!("a; a; a", size, str::trim, part, part, picture = draw, options = Options,);
    }
}
