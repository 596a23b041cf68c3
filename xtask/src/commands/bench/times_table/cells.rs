//! Tells what `bench` wrote in a cell from what the user wrote.

use std::time::Duration;

use harness::Day;

pub const STAR: &str = "⭐";

/// Suffixes of a Day cell, which say that the times are not from the user's own input.
pub const OTHER_INPUTS: [&str; 2] = [" (sample)", " (example)"];
pub const FIRST_CALL: &str = " (first call)";

/// How sure it is that a row holds our times for the day that it names. The surest comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Label {
    /// Only the day, perhaps as a link.
    Plain,
    /// Such as `2023-01: Trebuchet`.
    Titled,
    /// Such as `2023-01 in Python`, which may be about another solution.
    Unclear,
}

/// The day that the text of a Day cell names, and how.
pub fn read_label(text: &str) -> Option<(Day, Label)> {
    let (text, _) = split_suffixes(text);
    let mut words = text.split(|c: char| !c.is_ascii_digit() && c != '-');
    let (word, day) = words.find_map(|word| Some((word, word.parse::<Day>().ok()?)))?;
    let label = match text.strip_prefix(word).map(str::trim_start) {
        Some("") => Label::Plain,
        Some(rest) if rest.starts_with(':') => Label::Titled,
        _ => Label::Unclear,
    };
    Some((day, label))
}

/// Splits the text of a Day cell into the user's words and the suffixes that `bench` put after
/// them, last first. The same words anywhere else in the cell are the user's.
pub fn split_suffixes(mut text: &str) -> (&str, Vec<&'static str>) {
    let mut suffixes = Vec::new();
    for choices in [&[FIRST_CALL][..], &OTHER_INPUTS] {
        if let Some(&suffix) = choices.iter().find(|&suffix| text.ends_with(suffix)) {
            text = &text[..text.len() - suffix.len()];
            suffixes.push(suffix);
        }
    }
    (text, suffixes)
}

/// A cell's source without the spaces and emphasis around it.
pub fn value(source: &str) -> &str {
    let mut value = source.trim();
    for mark in ["*", "*", "*", "_", "_", "_", "`"] {
        let inner = value.strip_prefix(mark).and_then(|rest| rest.strip_suffix(mark));
        value = inner.filter(|inner| !inner.is_empty()).unwrap_or(value);
    }
    value
}

/// Whether `bench` could have written `value` in this column. No other value is ever replaced.
pub fn is_generated(column: &str, value: &str) -> bool {
    if value.is_empty() || value == "-" {
        true
    } else if column == "Stars" {
        is_number(value) || value.replace(STAR, "").is_empty()
    } else {
        parse_time(value).is_some()
    }
}

/// The time that a cell's text starts with. A footnote or a remark may follow it.
pub fn leading_time(text: &str) -> Option<Duration> {
    parse_time(text.split(|c: char| !c.is_alphanumeric() && c != '.').next()?)
}

/// Reads a time in exactly the form that `bench` prints, such as `12.3µs`.
fn parse_time(text: &str) -> Option<Duration> {
    let units = [("ns", 1e-9), ("µs", 1e-6), ("ms", 1e-3), ("s", 1.0)];
    let (number, unit) =
        units.into_iter().find_map(|(suffix, unit)| Some((text.strip_suffix(suffix)?, unit)))?;
    let (whole, tenths) = number.split_once('.')?;
    if !is_number(whole) || !is_number(tenths) || tenths.len() != 1 {
        return None;
    }
    Duration::try_from_secs_f64(number.parse::<f64>().ok()? * unit).ok()
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
