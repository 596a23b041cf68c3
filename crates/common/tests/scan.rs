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
fn an_error_names_the_place_and_what_was_expected() {
    for (text, place, expected) in [
        ("Pipe AA has 5; x.", "line 1, column 1:", r#""Valve ""#),
        ("Valve A A hat 5; x.", "line 1, column 10:", r#"" has ""#),
        ("Valve é", "line 1, column 8:", r#"" has ", found nothing"#),
        ("Valve A\nA has 500; x.", "line 2, column 7:", "fits u8"),
        ("Valve AA has 5; xy.", "line 1, column 17:", "one character"),
        ("Valve AA has 5; x. More", "line 1, column 19:", "the end of the line"),
        ("Valve AA has ", "line 1, column 14:", r#""; ""#),
    ] {
        let error = error::<(&str, u8, char)>(text, "Valve {} has {}; {}.");
        assert!(error.starts_with(place) && error.contains(expected), "{text}: {error}");
    }
    assert!(error::<(Point,)>("at 1,x", "at {}").starts_with("line 1, column 6:"));
}

#[test]
fn a_pattern_that_cannot_fit_is_named() {
    for (pattern, says) in [("", "0 fields"), ("{} {} {}", "3 fields"), ("{}{}", "nothing between")]
    {
        assert!(error::<(u8, u8)>("1 2", pattern).contains(says), "{pattern}");
    }
}

#[test]
fn no_text_makes_it_panic_and_what_matches_reads_back() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut matched = 0;
    for _ in 0..20_000 {
        let length = random.usize(..9);
        let text: String = (0..length).map(|_| ['é', ' ', '-', '1'][random.usize(..4)]).collect();
        if let Ok((word, mark, number)) = scan::<(&str, char, i32)>(&text, "{}é {}-{}") {
            let digits = text.strip_prefix(&format!("{word}é {mark}-")).unwrap();
            assert_eq!(digits.trim().parse(), Ok(number));
            matched += 1;
        }
    }
    assert!(matched > 0);
}
