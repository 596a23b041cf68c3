//! The library, against the rule and the known answers.

use std::fs;

use day2016_18::Tile::{Safe, Trap};
use day2016_18::{generate, nth_row, rows, safe_tiles, safe_tiles_plainly, tile_below};
use itertools::iproduct;

#[test]
fn the_table_of_eight_patterns_is_left_xor_right() {
    for (left, centre, right) in iproduct!([Safe, Trap], [Safe, Trap], [Safe, Trap]) {
        let is_trap = (left == Trap) ^ (right == Trap);
        assert_eq!(tile_below(left, centre, right) == Trap, is_trap);
        assert_eq!(tile_below(left, centre, right), left ^ right);
    }
}

#[test]
fn the_sample_matches_the_generator_and_the_references_answers() {
    let stored = |name| fs::read_to_string(format!("../../inputs/2016-18/{name}")).unwrap();
    let first = generate(100, 2016).unwrap();
    assert_eq!(stored("sample.txt"), format!("{first}\n"));
    for (part, rows) in [(1, 40), (2, 400_000)] {
        let line = format!("part{part} = {}\n", safe_tiles_plainly(&first, rows));
        assert!(stored("sample.answers.toml").contains(&line), "{line}");
    }
}

#[test]
fn skipping_ahead_gives_the_same_row_as_computing_each_one() {
    for width in 1..=70 {
        let first = generate(width, width as u64).unwrap();
        for (n, row) in (0..300).zip(rows(&first)) {
            assert_eq!(first.skip(n), row, "row {n} at width {width}");
        }
    }
}

#[test]
fn row_u64_max_agrees_with_the_rooms_period() {
    for width in [2, 4, 10, 12, 16] {
        // At an even width no two rows have the same next row, so the first comes round again.
        let first = generate(width, 1).unwrap();
        let period = 1 + rows(&first).skip(1).position(|row| row == first).unwrap() as u64;
        let expected = rows(&first).nth((u64::MAX % period) as usize).unwrap();
        assert_eq!(nth_row(&first.to_string(), u64::MAX).unwrap(), expected);
    }
}

#[test]
fn a_pasted_row_reads_as_the_clean_one() {
    for text in ["..^^.\n", "\u{feff}..^^.\r\n\r\n", "\n \n\t ..^^.  \n", "\r..^^.\r"] {
        assert_eq!(safe_tiles(text, 3).unwrap(), 6, "{text:?}");
    }
    assert_eq!(nth_row("^.", 0).unwrap().tiles(), [Trap, Safe]);
}

#[test]
fn a_bad_row_is_an_error_with_its_position() {
    for (text, error) in [
        ("\n  .^x.", "line 2, column 5: expected a tile, `.` or `^`, found 'x'"),
        (".^ .", "line 1, column 3: expected a tile, `.` or `^`, found ' '"),
        ("Day 18\n.^.", "line 1, column 1: expected a tile, `.` or `^`, found 'D'"),
        (".^.\n\n^^^", "line 3, column 1: expected only one row of tiles, found a second"),
        (" \n", "the input is empty"),
    ] {
        assert_eq!(safe_tiles(text, 1).unwrap_err().to_string(), error);
    }
}

#[test]
fn limits_are_exact() {
    let error = |text: &str, rows| safe_tiles(text, rows).unwrap_err().to_string();
    let widest = ".".repeat(1_000_000);
    assert_eq!(safe_tiles(&widest, 2).unwrap(), 2_000_000);
    assert!(error(&format!("{widest}."), 1).contains("1,000,000"));
    assert!(error(&widest, 1_000_000_001).contains("10^15"));
    assert!(error("^^", u64::MAX).contains("10^15"));
    assert!(generate(0, 0).is_err() && generate(1_000_001, 0).is_err());
}
