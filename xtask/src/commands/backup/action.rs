//! Decides what happens to one file. `inputs/README.md` has the same table.

use std::ffi::OsStr;
use std::path::Path;

use super::lines;
use crate::workspace::lost::{is_disposable, is_lost};

/// How many lines the new version lacks.
pub type RemovedLines = usize;

#[derive(Debug, PartialEq)]
pub enum Action {
    Nothing,
    /// Put these bytes from the disk into the backup.
    Send(Vec<u8>, RemovedLines),
    /// Put these bytes from the backup on the disk, where the file is missing or lost.
    Restore(Vec<u8>, RemovedLines),
    /// Replace the file on the disk with these bytes from the backup.
    Update(Vec<u8>, RemovedLines),
    /// Change neither, and save these bytes from the backup beside the file.
    Conflict(Vec<u8>),
}

/// What the record of the last backup says about a file.
#[derive(Clone, Copy)]
pub enum Base<'a> {
    /// The file has no entry.
    Unknown,
    /// Both sides' versions come from this one.
    Shared(&'a [u8]),
    /// The record does not connect the backup's version with ours, so either may be the older.
    Unrelated,
}

pub fn decide(name: &Path, disk: Option<&[u8]>, backup: Option<&[u8]>, base: Base) -> Action {
    use Action::{Conflict, Nothing, Restore, Send, Update};

    let (ours, theirs) = match (disk, backup) {
        (Some(ours), Some(theirs)) if ours != theirs => (ours, theirs),
        (Some(ours), None) => return Send(ours.into(), 0),
        (None, Some(theirs)) => return Restore(theirs.into(), 0),
        _ => return Nothing,
    };
    let last = if let Base::Shared(bytes) = base { Some(bytes) } else { None };
    let contains = |whole: &[u8], part: &[u8]| match name.extension().and_then(OsStr::to_str) {
        // `part1 = 123` begins with `part1 = 12`, but is another answer.
        Some("toml") => lines::has_in_order(whole, part),
        Some("md") => whole.starts_with(part) || lines::has_in_order(whole, part),
        _ => whole.starts_with(part),
    };
    let is_fuller = |fuller, other| match base {
        Base::Unknown => contains(fuller, other),
        // If the other version lacks part of the last one, the fuller one would undo that removal.
        Base::Shared(last) => contains(fuller, other) && contains(other, last),
        Base::Unrelated => false,
    };
    let removed = |old, new| {
        if is_lost(name, old) && is_disposable(old) { 0 } else { lines::count_removed(old, new) }
    };
    let send = || Send(ours.into(), removed(theirs, ours));
    let update = || Update(theirs.into(), removed(ours, theirs));
    let (is_ours_lost, is_theirs_lost) = (is_lost(name, ours), is_lost(name, theirs));
    // An input that a day refuses may still have text that exists nowhere else.
    let must_keep = is_ours_lost && disk != last && !is_disposable(ours);
    match (is_ours_lost, is_theirs_lost) {
        (true, false) if must_keep => Conflict(theirs.into()),
        (true, false) => Restore(theirs.into(), removed(ours, theirs)),
        (false, true) => send(),
        _ if backup == last => send(),
        _ if disk == last => update(),
        _ if is_fuller(ours, theirs) => send(),
        _ if is_fuller(theirs, ours) && !must_keep => update(),
        _ => Conflict(theirs.into()),
    }
}

#[cfg(test)]
mod tests {
    use super::Action::{Conflict, Nothing, Restore, Send, Update};
    use super::*;

    type Text = Option<&'static str>;

    #[track_caller]
    fn check<const N: usize>(name: &str, table: [(Text, Text, Text, Action); N]) {
        for (row, (disk, backup, last, action)) in (1..).zip(table) {
            let [disk, backup, last] = [disk, backup, last].map(|text| text.map(str::as_bytes));
            let base = last.map_or(Base::Unknown, Base::Shared);
            assert_eq!(decide(name.as_ref(), disk, backup, base), action, "row {row}");
        }
    }

    #[test]
    fn the_action_follows_from_what_changed_since_the_last_backup() {
        #[rustfmt::skip]
        check("notes.txt", [
            // on disk    in the backup  last time   action
            (Some("a"),   Some("a"),     Some("a"),  Nothing),
            (Some("b"),   Some("b"),     Some("a"),  Nothing),
            (None,        None,          Some("a"),  Nothing),
            (Some("a"),   None,          None,       Send("a".into(), 0)),
            (Some("a"),   None,          Some("a"),  Send("a".into(), 0)),
            (None,        Some("a"),     None,       Restore("a".into(), 0)),
            (None,        Some("a"),     Some("a"),  Restore("a".into(), 0)),
            (Some("b"),   Some("a"),     Some("a"),  Send("b".into(), 1)),
            (Some("a"),   Some("ab"),    Some("ab"), Send("a".into(), 1)),
            (Some("a"),   Some("b"),     Some("a"),  Update("b".into(), 1)),
            (Some("ab"),  Some("a"),     Some("ab"), Update("a".into(), 1)),
            (Some("a\n"), Some("a"),     None,       Send("a\n".into(), 0)),
            (Some("ab"),  Some("abc"),   Some("a"),  Update("abc".into(), 1)),
            (Some(""),    Some("a"),     None,       Restore("a".into(), 0)),
            (Some(""),    Some("a"),     Some("a"),  Restore("a".into(), 0)),
            (Some("a"),   Some(""),      Some("a"),  Send("a".into(), 0)),
            (Some(""),    Some("\n"),    Some("\n"), Send("".into(), 0)),
            (Some("ab"),  Some("ac"),    Some("a"),  Conflict("ac".into())),
            (Some("a\n"), Some("a\r\n"), None,       Conflict("a\r\n".into())),
            (Some("a"),   Some("abc"),   Some("ab"), Conflict("abc".into())),
            (Some("abc"), Some("a"),     Some("ab"), Conflict("a".into())),
            (Some("a"),   Some("b\na"),  None,       Conflict("b\na".into())),
        ]);
    }

    #[test]
    fn markdown_may_gain_lines_anywhere_but_a_removal_is_never_undone() {
        #[rustfmt::skip]
        check("puzzle.md", [
            // on disk           in the backup     last time     action
            (Some("1\n2\n"),     Some("1\nx\n2"),  None,         Update("1\nx\n2".into(), 0)),
            (Some("x\r\n1\r\n"), Some("1\n"),      None,         Send("x\r\n1\r\n".into(), 0)),
            (Some("1\nx\n2"),    Some("1\n2"),     Some("2"),    Send("1\nx\n2".into(), 0)),
            (Some("1\n2"),       Some("1\nx\n2"),  Some("x\n2"), Conflict("1\nx\n2".into())),
            (Some("1\n2"),       Some("2\nx\n1"),  None,         Conflict("2\nx\n1".into())),
            (Some("1\n1"),       Some("x\ny\n1"),  None,         Conflict("x\ny\n1".into())),
            (Some("1\n2"),       Some("1x\n2"),    None,         Conflict("1x\n2".into())),
        ]);
    }

    #[test]
    fn toml_may_gain_lines_anywhere_but_a_longer_line_is_another_value() {
        #[rustfmt::skip]
        check("input.answers.toml", [
            // on disk         in the backup       last time   action
            (Some("a\nb\n"),   Some("a\nx\nb\n"),  None,       Update("a\nx\nb\n".into(), 0)),
            (Some("a\nx\nb"),  Some("a\r\nb\r\n"), None,       Send("a\nx\nb".into(), 0)),
            (Some("a = 12"),   Some("a = 12\nb"),  None,       Update("a = 12\nb".into(), 0)),
            (Some("a = 12"),   Some("a = 123\n"),  None,       Conflict("a = 123\n".into())),
            (Some("a = 123"),  Some("a = 12"),     None,       Conflict("a = 12".into())),
            (Some("a\nb"),     Some("a\nx\nb"),    Some("x"),  Conflict("a\nx\nb".into())),
        ]);
    }

    #[test]
    fn a_refused_input_is_overwritten_only_if_no_text_is_lost_by_that() {
        let [error, html, longer] = ["404 Not Found", "<html>1", "<html>12"].map(Some);
        #[rustfmt::skip]
        check("input.txt", [
            // on disk   in the backup  last time   action
            (Some("\n"), Some("a"),     Some("a"),  Restore("a".into(), 0)),
            (error,      Some("a"),     Some("a"),  Restore("a".into(), 0)),
            (html,       Some("a"),     html,       Restore("a".into(), 1)),
            (html,       Some("a"),     Some("a"),  Conflict("a".into())),
            (html,       Some("a"),     None,       Conflict("a".into())),
            (html,       longer,        None,       Conflict("<html>12".into())),
            (html,       None,          None,       Send("<html>1".into(), 0)),
            (html,       error,         error,      Send("<html>1".into(), 0)),
            (Some("a"),  html,          Some("a"),  Send("a".into(), 1)),
            (Some("a"),  error,         Some("a"),  Send("a".into(), 0)),
            (error,      html,          html,       Send("404 Not Found".into(), 1)),
        ]);
    }
}
