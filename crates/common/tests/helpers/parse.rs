use std::ops::RangeInclusive;
use std::str::FromStr;

use common::parse::{self, ParseError};
use common::{Day, Point};
use fastrand::Rng;
use testing::{for_each_input, random_text};

fn error<T: std::fmt::Debug>(result: anyhow::Result<T>) -> String {
    result.unwrap_err().to_string()
}

#[test]
fn errors_carry_line_and_column() {
    assert_eq!(
        error(parse::unsigned::<u8>("1 2\né 300")),
        "line 2, column 3: expected a value that fits u8, found \"300\""
    );
    assert!(error(parse::signed::<u32>("4,-5")).starts_with("line 1, column 3: "));
    assert!(error(parse::from_str::<i32>("\n  x ")).starts_with("line 2, column 3: "));
    assert_eq!(
        error(parse::split_once("abc", ": ")),
        "line 1, column 4: expected \": \", found nothing"
    );
    assert_eq!(
        error(parse::signed_groups::<i8, 2>("1,2\n-3\n4,5")),
        "line 2, column 1: expected integers in groups of 2, found 1"
    );
}

#[test]
fn a_types_own_error_keeps_its_cause_and_its_place() {
    #[derive(Debug)]
    struct Step;

    impl FromStr for Step {
        type Err = anyhow::Error;

        fn from_str(text: &str) -> anyhow::Result<Self> {
            anyhow::ensure!(text != "rest", "a step must move");
            parse::direction(parse::split_once(text, " ")?.1).map(|_| Self)
        }
    }

    let step = parse::from_str::<Step>;
    assert_eq!(error(step("\n rest")), "line 2, column 2: cannot read \"rest\": a step must move");
    assert_eq!(
        error(step("\n go up")),
        "line 2, column 5: expected one of ^>v<, URDL or NESW, found \"up\""
    );
    assert_eq!(parse::direction(" W ").unwrap(), Point::LEFT);
}

#[test]
fn an_error_outside_the_text_has_a_quote_instead_of_a_line_number() {
    let copy = "x".repeat(100);
    let error = ParseError::new("a\nb", &copy, "oh").to_string();
    assert_eq!(error, format!("in \"{}\": oh", &copy[..40]));
}

/// The reference implementation of the integer helpers, a character at a time.
fn plain_integers(text: &str, dash_is_minus: bool) -> Vec<String> {
    let (mut words, mut before) = (Vec::<String>::new(), ' ');
    for c in text.chars() {
        if c.is_ascii_digit() {
            if !before.is_ascii_digit() {
                words.push(if dash_is_minus && before == '-' { "-" } else { "" }.to_owned());
            }
            words.last_mut().unwrap().push(c);
        }
        before = c;
    }
    words
}

#[test]
fn only_a_shared_indent_is_trimmed() {
    let rows = |text| parse::trimmed_rows(text).collect::<Vec<_>>();
    assert_eq!(rows(" \n\t\tab\t\n\n\t\tcd"), ["ab", "", "cd"]);
    assert_eq!(rows("  ab\n cd"), [" ab", "cd"]);
    assert!(rows(" \n ").is_empty());
}

#[test]
fn a_day_parses_with_or_without_its_prefix_and_leading_zero() {
    for name in ["2023-07", "2023-7", "day2023-07"] {
        assert_eq!(name.parse::<Day>().unwrap(), Day::new(2023, 7));
    }
    for name in ["", "2023", "23-07", "2023-", "2023-+7", "2023-07-1", "2023-700", "../2023-07"] {
        assert!(name.parse::<Day>().is_err(), "{name}");
    }
}

const CASES: u64 = 2000;
const DIGITS: &str = "0123456789";

/// Joins a random number of random pieces.
fn repeated(rng: &mut Rng, times: RangeInclusive<usize>, piece: fn(&mut Rng) -> String) -> String {
    (0..rng.usize(times)).map(|_| piece(rng)).collect()
}

#[test]
fn printed_integers_read_back() {
    let generate = |rng: &mut Rng| {
        let values: Vec<i64> = (0..rng.usize(..100)).map(|_| rng.i64(..)).collect();
        let gap = random_text(rng, "abcdefghijklmnopqrstuvwxyzé ,\n", 1..=3);
        (itertools::join(&values, &gap), values)
    };
    for_each_input(CASES, generate, |(text, values)| {
        let sizes: Vec<_> = values.iter().map(|value| value.unsigned_abs()).collect();
        assert_eq!(parse::signed::<i64>(text).unwrap(), *values);
        assert_eq!(parse::unsigned::<u64>(text).unwrap(), sizes);
    });
}

/// `/` and `:` lie beside the digits, and the last bytes of `°` and `¹` are digits plus 128.
#[test]
fn integers_agree_with_the_reference() {
    let piece = |rng: &mut Rng| match rng.bool() {
        true => random_text(rng, DIGITS, 0..=4) + &random_text(rng, "-/: °¹\n", 0..=2),
        false => random_text(rng, DIGITS, 60..=140),
    };
    let generate = |rng: &mut Rng| repeated(rng, 0..=12, piece);
    for_each_input(CASES, generate, |text| {
        assert_eq!(parse::signed::<String>(text).unwrap(), plain_integers(text, true));
        assert_eq!(parse::unsigned::<String>(text).unwrap(), plain_integers(text, false));
    });
}

#[test]
fn values_and_overflows_are_those_of_from_str() {
    fn agree<T: FromStr + PartialEq>(text: &str) -> bool {
        let plain =
            |signed| plain_integers(text, signed).iter().map(|word| word.parse().ok()).collect();
        parse::signed::<T>(text).ok() == plain(true)
            && parse::unsigned::<T>(text).ok() == plain(false)
    }

    let generate = |rng: &mut Rng| {
        let numbers = repeated(rng, 1..=2, |rng| {
            let (alphabet, most) = [("0", 1), (DIGITS, 3), (DIGITS, 20)][rng.usize(..3)];
            let digits = random_text(rng, alphabet, 1..=most);
            random_text(rng, "-", 0..=1) + &digits + &random_text(rng, " x", 0..=1)
        });
        random_text(rng, " x", 0..=9) + &numbers
    };
    for_each_input(CASES, generate, |text| {
        assert!(agree::<i8>(text) && agree::<u8>(text) && agree::<i32>(text) && agree::<i64>(text));
        assert!(agree::<usize>(text) && agree::<u128>(text) && agree::<f64>(text));
    });
}

#[test]
fn joined_blocks_read_back() {
    let block = |rng: &mut Rng| {
        let pieces = [(" ", 0..=2), ("ab", 1..=1), (" ", 0..=1)];
        let first_line = pieces.map(|(alphabet, length)| random_text(rng, alphabet, length));
        let line =
            |rng: &mut Rng| format!("\n{}{}", random_text(rng, " ", 0..=1), rng.char('a'..='b'));
        first_line.concat() + &repeated(rng, 0..=2, line)
    };
    let generate = |rng: &mut Rng| {
        let blocks: Vec<String> = (0..rng.usize(..4)).map(|_| block(rng)).collect();
        let gap = format!("\n{}", repeated(rng, 1..=2, |rng| random_text(rng, " ", 0..=1) + "\n"));
        (blocks.join(&gap), blocks)
    };
    for_each_input(CASES, generate, |(text, blocks)| {
        assert_eq!(parse::blocks(text).collect::<Vec<_>>(), *blocks);
    });
}

#[test]
fn a_point_reads_what_it_prints_and_nothing_else() {
    let far = Point::new(i64::MIN, 7);
    assert_eq!(format!(" {far} ").parse::<Point>().unwrap(), far);
    for (text, says) in [
        ("1,2,3", "line 1, column 1: expected 2 numbers separated by commas, found 3"),
        ("1 2", "line 1, column 1: expected 2 numbers separated by commas, found 1"),
        (" 1, x", "line 1, column 5: expected a coordinate: invalid digit"),
        ("1,", "line 1, column 3: expected a coordinate"),
        ("99999999999999999999,1", "line 1, column 1: expected a coordinate: number too large"),
    ] {
        let error = error(parse::from_str::<Point>(text));
        assert!(error.starts_with(says), "{error}");
    }
    assert!("1,2".parse::<common::Point3>().is_err());
}

#[test]
fn words_are_slices_of_letters_and_digits_in_any_script() {
    assert!(parse::words("-é1_b\n\n 7…").eq(["é1", "b", "7"]));
    assert_eq!(parse::words(" -> ").count(), 0);
}
