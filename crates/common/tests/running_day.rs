//! Parse errors while a day is running. A process has one input, so this needs a file of its own.

use common::parse;

#[test]
fn an_error_is_placed_in_the_whole_input_unless_it_is_in_a_copy() {
    let input = harness::input::set_current("1\n2\n x_y".to_owned());
    let line = input.lines().last().unwrap();
    let error = |text| parse::from_str::<u8>(text).unwrap_err().to_string();
    assert_eq!(
        error(line),
        r#"line 3, column 2: cannot read "x_y": invalid digit found in string"#
    );
    assert!(error(&line.replace('_', "")).starts_with(r#"in " xy": cannot read"#));
}
