use std::io::{self, Read};

use harness::input;

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect()
}

#[test]
fn every_way_of_saving_reads_as_the_clean_file() {
    let clean = "  a é\n\nb 🎄 ";
    let crlf = clean.replace('\n', "\r\n") + "\r\n";
    for saved in [
        clean.into(),
        format!("{clean}\n").into(),
        format!("{clean}\n\n \t\n\n").into(),
        crlf.clone().into(),
        clean.replace('\n', "\r").into(),
        "  a é\r\n\rb 🎄 \n".into(),
        format!("\u{feff}{crlf}").into(),
        format!("\u{feff}\u{feff}{clean}").into(),
        utf16(&crlf, u16::to_le_bytes),
        utf16(&crlf, u16::to_be_bytes),
    ] {
        assert_eq!(input::decode(saved.clone()).unwrap(), clean);
        if let Ok(text) = String::from_utf8(saved) {
            assert_eq!(input::clean(&text).unwrap(), clean);
        }
    }
}

#[test]
fn a_file_that_is_not_an_input_is_an_error_that_says_what_it_is() {
    let cases: [(&[u8], &str); 14] = [
        (b"", "empty"),
        (b"\xEF\xBB\xBF \r\n\n", "empty"),
        (b"Puzzle inputs differ by user.  Please log in to get your puzzle input.\n", "log-in"),
        (b"Please don't repeatedly request this endpoint before it unlocks!", "not-yet-unlocked"),
        (b"\n<!DOCTYPE html>\n<html>", "HTML"),
        (b"<html><body><pre>abc", "HTML"),
        (b"{\\rtf1\\ansi abc}", "RTF"),
        (b"ab\r\ncd\xE9", "line 2, column 3: expected UTF-8"),
        (b"<<<<<<< HEAD\r\nab\r\n=======\r\nab\r\n>>>>>>> 1a2b3c\r\n", "conflict markers"),
        (b"a\n<<<<<<< ours\nb\n||||||| base\n=======\nc\n>>>>>>> theirs\nd", "conflict markers"),
        (b"a\0b\0", "NUL"),
        (b"\xFF\xFEa\0b", "cut off"),
        (b"\xFF\xFE\x00\xD8a\0", "expected UTF-16LE, found damaged"),
        (b"\xFF\xFE\0\0a\0\0\0", "NUL"),
    ];
    for (saved, cause) in cases {
        let error = input::read(saved).and_then(|text| input::check(&text)).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn puzzles_with_angle_brackets_or_braces_are_inputs() {
    for text in ["<<>><", "<x=1, y=2>", "{{<a>}}", "<{([])}>"] {
        input::check(text).unwrap();
    }
}

#[test]
fn runs_that_only_resemble_conflict_markers_are_inputs() {
    for text in [
        "<<<<<<<\n=======\n>>>>>>>",
        "<<<<<<< a\n=======",
        "=======\n>>>>>>> b",
        "<<<<<<< a\n========\n>>>>>>> b",
        ">>>>>>> b\n=======\n<<<<<<< a",
    ] {
        input::check(text).unwrap();
    }
}

#[test]
fn the_size_limit_is_exact_and_stops_an_endless_stream() {
    let at_limit = input::read(io::repeat(b'a').take(input::MAX_BYTES)).unwrap();
    assert_eq!(at_limit.len(), 256 * 1024 * 1024);
    drop(at_limit);
    assert!(input::read(io::repeat(b'a')).unwrap_err().to_string().contains("256 MiB"));
}
