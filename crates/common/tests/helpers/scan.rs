use common::parse::{Fields, scan};
use common::{Point, Point3};

fn error<'a, T: Fields<'a>>(text: &'a str, pattern: &str) -> String {
    scan::<T>(text, pattern).err().unwrap().to_string()
}

#[test]
fn every_kind_of_field_is_read() {
    type All<'a> = (&'a str, String, char, u8, i128, Point, Point3, usize);
    let all: All = scan("é b/c: x 7 -8 <1, -2> 1,2,3 9!", "{}/{}: {} {} {} <{}> {} {}!").unwrap();
    let (point, cube) = (Point::new(1, -2), Point3::new(1, 2, 3));
    assert_eq!(all, ("é b", "c".to_owned(), 'x', 7, -8, point, cube, 9));
    assert_eq!(scan::<(u8,)>("7", "{}").unwrap(), (7,));
}

#[test]
fn a_field_ends_at_the_next_text_but_a_value_is_never_empty() {
    assert_eq!(scan::<(&str, &str, &str)>(",a,b,c", "{},{},{}").unwrap(), ("", "a", "b,c"));
    assert_eq!(scan::<(i8, i8)>("-3--4", "{}-{}").unwrap(), (-3, -4));
    assert_eq!(scan::<(u8, u8)>("Card   1  2", "Card {} {}").unwrap(), (1, 2));
    assert_eq!(scan::<(char, char)>("   ", "{} {}").unwrap(), (' ', ' '));
    assert_eq!(scan::<(u8, u8)>("a 1\nb 2", "a {}\nb {}").unwrap(), (1, 2));
}

#[test]
fn a_run_of_spaces_matches_any_run() {
    type Words<'a> = (&'a str, &'a str, &'a str);
    assert_eq!(scan::<Words>("elm     4kg   dry", "{} {} {}").unwrap(), ("elm", "4kg", "dry"));
    assert!(scan::<Words>("elm     4kg", "{} {} {}").is_err());
    assert_eq!(scan::<(&str, &str)>("red oak  dry", "{}  {}").unwrap(), ("red oak", "dry"));
    assert_eq!(scan::<(&str, &str)>("oak dry", "{}  {}").unwrap(), ("oak", "dry"));
}

#[test]
fn a_character_or_a_number_needs_no_separator_after_it() {
    assert_eq!(scan::<(char, i64)>("F12", "{}{}").unwrap(), ('F', 12));
    assert_eq!(scan::<(u8, &str)>("180cm", "{}{}").unwrap(), (180, "cm"));
    assert_eq!(scan::<(&str, u8)>("a-1b-25", "{}{}").unwrap(), ("a-1b-", 25));
    assert_eq!(scan::<(u8,)>("1200", "{}00").unwrap(), (12,));
    assert!(scan::<(u8, u8)>("12", "{}{}").is_err());
    assert!(error::<(&str, u8)>("a1234", "{}{}").contains("fits u8"));
}

#[test]
fn a_text_field_is_the_shortest_that_lets_the_rest_match() {
    let room: (&str, u32, &str) = scan("red-oak-log-41[ab]", "{}-{}[{}]").unwrap();
    assert_eq!(room, ("red-oak-log", 41, "ab"));
}

#[test]
fn lists_are_separated_by_spaces_or_commas() {
    type Pile = (u32, Vec<u32>, Vec<i8>);
    for (line, pile) in [
        ("Pile 3:  7 11 | 2", (3, vec![7, 11], vec![2])),
        ("Pile 3: 7,11, 4 5 | -2 -3 ", (3, vec![7, 11, 4, 5], vec![-2, -3])),
        ("Pile 3: | ", (3, vec![], vec![])),
    ] {
        assert_eq!(scan::<Pile>(line, "Pile {}: {} | {}").unwrap(), pile);
    }
    assert_eq!(scan::<(Vec<u8>, Vec<u8>)>("1,2 3,4", "{} {}").unwrap(), (vec![1, 2], vec![3, 4]));
    assert_eq!(scan::<(Vec<u8>, &str)>("1 2 go on", "{} {}").unwrap(), (vec![1, 2], "go on"));
    for (line, column) in [("1 2 x", 5), ("1 300", 3), ("1-2", 2)] {
        let error = error::<(Vec<i8>,)>(line, "{}");
        assert!(error.starts_with(&format!("line 1, column {column}:")), "{error}");
    }
}

#[test]
fn a_list_leaves_an_integer_for_the_next_and_stops_at_a_wide_gap() {
    type List = Vec<u32>;
    for (line, pattern, lists) in [
        ("1 2  3 4", "{}  {}", (vec![1, 2], vec![3, 4])),
        ("5 7", "{} {}", (vec![5], vec![7])),
        ("5 7 ", "{} {}", (vec![5], vec![7])),
        ("5 7 -> x", "{} {} -> x", (vec![5], vec![7])),
        ("5 -> x", "{} {} -> x", (vec![5], vec![])),
    ] {
        assert_eq!(scan::<(List, List)>(line, pattern).unwrap(), lists, "{line:?}");
    }
    assert_eq!(scan::<(List, u32, List)>("1 2 3 .", "{} {} {} .").unwrap(), (vec![1], 2, vec![3]));
    let calls = scan::<(&str, List, &str)>("f() g(1)", "{}({}){}").unwrap();
    assert_eq!(calls, ("f", vec![], " g(1)"));
}

#[test]
fn a_list_stays_on_one_line() {
    let read = |text| scan::<(Vec<u32>, &str)>(text, "{}\n{}").unwrap();
    assert_eq!(read("1 2\n3 4\n5 6"), (vec![1, 2], "3 4\n5 6"));
    assert_eq!(read("\n3 4\n5 6"), (vec![], "3 4\n5 6"));
    assert!(error::<(Vec<u32>,)>("1,\n2", "{}").starts_with("line 1, column 2:"));
}

#[test]
fn an_error_names_the_first_wrong_character_and_what_was_expected() {
    for (text, place, expected) in [
        ("Pipe AA has 5; x.", "line 1, column 1:", r#""Valve ""#),
        ("Valve A A hat 5; x.", "line 1, column 13:", r#""s ", found "t 5"#),
        ("Valve é", "line 1, column 8:", r#"" has ", found nothing"#),
        ("Valve A\nA has 500; x.", "line 2, column 7:", "fits u8"),
        ("Valve AA has -5; x.", "line 1, column 14:", "an unsigned integer"),
        ("Valve AA has 5; xy.", "line 1, column 18:", r#""."#),
        ("Valve AA has 5; x. More", "line 1, column 19:", "the end of the line"),
        ("Valve AA has 5; ", "line 1, column 17:", "a character"),
    ] {
        let error = error::<(&str, u8, char)>(text, "Valve {} has {}; {}.");
        assert!(error.starts_with(place) && error.contains(expected), "{text}: {error}");
    }
    assert!(error::<(Point,)>("at 1,x", "at {}").starts_with("line 1, column 6:"));

    let words = "a long sentence ".repeat(4);
    let line = format!("{}X{}7", &words[..50], &words[51..]);
    assert!(error::<(u8,)>(&line, &format!("{words}{{}}")).starts_with("line 1, column 51:"));
}

#[test]
fn an_invalid_pattern_is_an_error_that_says_why() {
    for (pattern, says) in [("", "0 fields"), ("{} {} {}", "3 fields"), ("{}{}", "nothing between")]
    {
        assert!(error::<(&str, &str)>("1 2", pattern).contains(says), "{pattern}");
    }
}

/// An exponential search would never finish this.
#[test]
fn a_long_line_that_cannot_match_fails() {
    type Many<'a> = (&'a str, &'a str, &'a str, &'a str, &'a str, &'a str, Vec<u8>, u8);
    let error = error::<Many>(&"1,".repeat(2000), "{},{},{},{},{},{},{},{}!");
    assert!(error.contains(r#"expected "!""#), "{error}");
}

/// A quadratic search would take minutes over these.
#[test]
fn a_long_list_that_cannot_match_fails() {
    let line = format!("word {}x", "12 ".repeat(250_000));
    assert!(error::<(&str, Vec<u32>)>(&line, "{} {}").contains("the end of the line"));
    assert!(error::<(&str, Vec<u32>, Vec<u32>)>(&line, "{} {} {}!").contains(r#"expected "!""#));
}
