use common::Day;
use common::parse::{self, ParseError};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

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
    assert!(error(parse::value::<i32>("\n  x ")).starts_with("line 2, column 3: "));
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
fn an_error_in_one_line_is_relocated_to_the_whole_text_and_no_other() {
    let text = "1\n2\nx=999";
    let failure = parse::unsigned::<u8>(text.lines().last().unwrap()).unwrap_err();
    let mut error: ParseError = failure.downcast().unwrap();
    error.relocate(&String::from("another\ntext"));
    assert!(error.to_string().starts_with("line 1, column 3: "));
    error.relocate(text);
    assert!(error.to_string().starts_with("line 3, column 3: "));
}

#[test]
fn only_a_shared_indent_is_trimmed() {
    let rows = |text| parse::trimmed_rows(text).collect::<Vec<_>>();
    assert_eq!(rows(" \n\t\tab\t\n\n\t\tcd"), ["ab", "", "cd"]);
    assert_eq!(rows("  ab\n cd"), [" ab", "cd"]);
    assert!(rows(" \n ").is_empty());
}

#[test]
fn days_are_named_in_three_ways() {
    for name in ["2023-07", "2023-7", "day2023-07"] {
        assert_eq!(name.parse::<Day>().unwrap(), Day::new(2023, 7));
    }
    for name in ["", "2023", "23-07", "2023-", "2023-+7", "2023-07-1", "2023-700", "../2023-07"] {
        assert!(name.parse::<Day>().is_err(), "{name}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn printed_integers_read_back(values: Vec<i64>, gap in "[a-zé ,\n]{1,3}") {
        let text = itertools::join(&values, &gap);
        let sizes: Vec<_> = values.iter().map(|value| value.unsigned_abs()).collect();
        prop_assert_eq!(parse::signed::<i64>(&text).unwrap(), values);
        prop_assert_eq!(parse::unsigned::<u64>(&text).unwrap(), sizes);
    }

    #[test]
    fn joined_blocks_read_back(
        blocks in proptest::collection::vec(" {0,2}[ab] ?(\n ?[ab]){0,2}", 0..4),
        gap in "\n( ?\n){1,2}",
    ) {
        let text = blocks.join(&gap);
        prop_assert_eq!(parse::blocks(&text).collect::<Vec<_>>(), blocks);
    }
}
