//! Each form of `solution!`. xtask's tests cover the day's name and the compile errors.

use clap::Command;
use common::{Answer, Part, Solution};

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
    let picture =
        puzzle.picture(&input, Some(Part::Two)).map(|picture| format!("; {}", picture.text()));
    shown.join("; ") + &picture.unwrap_or_default()
}

/// Defines a day with the given arguments of `solution!`, and checks its results for the text `a`.
macro_rules! check {
    ($expected:expr, $args:expr, $($form:tt)*) => {{
        common::solution!($($form)*);
        assert_eq!(crate::solution_macro::answers::<Puzzle>("a", $args), $expected);
    }};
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
        let size = &["--size", "1"];
        check!("aa; aa", &[], part, part, options = Options);
        check!("a; a", size, String::from, part, part, options = Options);
        check!("1; 1; a", &[], str::len, str::len, picture = draw);
        check!("a; a; a", size, part, part, options = Options, picture = draw);
        check!("a; a; a", size, part, part, picture = draw, options = Options);
        check!("a; a; a", size, str::trim, part, part, picture = draw, options = Options,);
    }

    #[test]
    fn a_closure_takes_the_input_then_the_options_and_then_the_part() {
        let size = &["--size", "3"];
        check!(
            "3; 1",
            size,
            |text, options| part(text, options),
            |it| it.len(),
            |_| 1,
            options = Options
        );
        check!("aaa; 3", size, part, |_, Options { size }| size, options = Options);
        check!("1; 1; a", &[], str::len, str::len, picture = |text| draw(text));
        check!(
            "aaa; aaa; aaa2",
            size,
            part,
            part,
            picture =
                |text, options, which| draw(&format!("{}{}", part(text, options), which.unwrap())),
            options = Options,
        );
    }
}

mod closures {
    use common::Solution;

    fn sum(list: Vec<u8>) -> u8 {
        list.into_iter().sum()
    }

    fn pop(list: &mut Vec<u8>) -> Option<u8> {
        list.pop()
    }

    fn first(words: &[String]) -> &str {
        &words[0]
    }

    #[test]
    fn a_closure_adapts_a_function_of_another_shape() {
        check!("1; a", &[], |text| (text.len(), text), |(a, _)| a, |&(_, b)| b);
        check!("97; 97", &[], Vec::from, |list| sum(list.clone()), |list| pop(&mut list.clone()));
        check!("a; 1", &[], |text| first(&[text.to_owned()]), |text| text.len());
        check!("1; 97", &[], Vec::from, |list: &[u8]| list.len(), |list: &[u8], _| list[0]);
        check!(
            "error: invalid digit found in string; 1",
            &[],
            |text| text.parse::<u8>()? + 1,
            str::len
        );
    }

    #[test]
    fn a_pair_of_answers_may_hold_an_option_or_an_answer() {
        check!("1; Absent", &[], |_| (Some(1), common::Answer::Absent), |(a, _)| a, |(_, b)| b);
        check!("a; error: found no answer", &[], |text| (text, None::<u8>), |(a, _)| a, |(_, b)| b);
    }

    #[test]
    fn the_final_newline_is_added_only_on_request_and_may_be_borrowed() {
        check!(
            "[97]; 1",
            &[],
            str::as_bytes,
            |it| format!("{it:?}"),
            |it| it.len(),
            final_newline = false
        );
        check!(
            "[97, 10]; 2",
            &[],
            str::as_bytes,
            |it| format!("{it:?}"),
            |it| it.len(),
            final_newline = true
        );
    }

    #[test]
    fn a_title_is_optional() {
        common::solution!(str::len, str::len, title = "Walls", final_newline = true);
        assert_eq!((Puzzle::TITLE, super::fallible::Puzzle::TITLE), ("Walls", ""));
    }
}

mod inferred {
    use std::str::FromStr;

    struct Word;

    impl FromStr for Word {
        type Err = String;

        fn from_str(text: &str) -> Result<Self, String> {
            Err(format!("{text} is too short"))
        }
    }

    fn count(numbers: &[i64]) -> usize {
        numbers.len()
    }

    fn one(_: &Word) -> u8 {
        1
    }

    fn unwritten(_: impl Sized) -> common::Answer {
        common::Answer::Unwritten
    }

    fn last<T: Copy>(items: &[T]) -> T {
        items[items.len() - 1]
    }

    #[test]
    fn parse_decides_the_type_of_a_generic_part() {
        check!("97; 97", &[], str::as_bytes, last, last);
    }

    #[test]
    fn the_parts_decide_the_type_of_a_generic_parse() {
        check!("0; Unwritten", &[], common::parse::signed, count, unwritten);
        check!("Unwritten; 0", &[], common::parse::signed, unwritten, count);
        check!(
            "0; 0",
            &[],
            common::parse::signed,
            |list| list.first().unwrap_or(&Default::default()),
            count
        );
        check!("parse: a is too short", &[], str::parse, one, one);
    }
}

mod errors {
    use std::error::Error;
    use std::fmt;
    use std::num::ParseIntError;

    /// It borrows, so `anyhow` cannot hold it.
    #[derive(Debug)]
    struct BadLine<'a>(&'a str, ParseIntError);

    impl fmt::Display for BadLine<'_> {
        fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
            write!(f, "bad line {}", self.0)
        }
    }

    impl Error for BadLine<'_> {
        fn source(&self) -> Option<&(dyn Error + 'static)> {
            Some(&self.1)
        }
    }

    fn plain(text: &str) -> Result<u8, BadLine<'_>> {
        text.parse().map_err(|cause| BadLine(text, cause))
    }

    fn boxed(text: &str) -> Result<u8, Box<dyn Error + '_>> {
        Ok(plain(text)?)
    }

    #[test]
    fn an_errors_causes_are_printed() {
        let message = "bad line a: invalid digit found in string";
        check!(format!("error: {message}; error: {message}"), &[], plain, boxed);
        check!(format!("parse: {message}"), &[], boxed, u8::clone, u8::clone);
    }
}
