//! Decides what happens to one file. `inputs/README.md` has the same table.

use std::path::Path;

use crate::workspace::last_backup::is_lost;

#[derive(Debug, PartialEq)]
pub enum Action {
    Nothing,
    /// Put these bytes from the disk into the backup.
    Send(Vec<u8>),
    /// Put these bytes from the backup on the disk, where the file is missing or lost.
    Restore(Vec<u8>),
    /// Replace the file on the disk with these bytes from the backup.
    Update(Vec<u8>),
    /// Change neither, and save these bytes from the backup beside the file.
    Conflict(Vec<u8>),
}

/// `last` is the file as it was at this workspace's last backup, if that is known.
pub fn decide(
    name: &Path,
    disk: Option<&[u8]>,
    backup: Option<&[u8]>,
    last: Option<&[u8]>,
) -> Action {
    use Action::{Conflict, Nothing, Restore, Send, Update};

    let (ours, theirs) = match (disk, backup) {
        (Some(ours), Some(theirs)) if ours != theirs => (ours, theirs),
        (Some(ours), None) => return Send(ours.into()),
        (None, Some(theirs)) => return Restore(theirs.into()),
        _ => return Nothing,
    };
    match (is_lost(name, ours), is_lost(name, theirs)) {
        (true, false) => Restore(theirs.into()),
        (false, true) => Send(ours.into()),
        _ if backup == last => Send(ours.into()),
        _ if disk == last => Update(theirs.into()),
        _ if ours.starts_with(theirs) => Send(ours.into()),
        _ if theirs.starts_with(ours) => Update(theirs.into()),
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
            assert_eq!(decide(name.as_ref(), disk, backup, last), action, "row {row}");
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
            (Some("a"),   None,          None,       Send("a".into())),
            (Some("a"),   None,          Some("a"),  Send("a".into())),
            (None,        Some("a"),     None,       Restore("a".into())),
            (None,        Some("a"),     Some("a"),  Restore("a".into())),
            (Some("b"),   Some("a"),     Some("a"),  Send("b".into())),
            (Some("a"),   Some("ab"),    Some("ab"), Send("a".into())),
            (Some("a"),   Some("b"),     Some("a"),  Update("b".into())),
            (Some("ab"),  Some("a"),     Some("ab"), Update("a".into())),
            (Some("a\n"), Some("a"),     None,       Send("a\n".into())),
            (Some("ab"),  Some("abc"),   Some("a"),  Update("abc".into())),
            (Some(""),    Some("a"),     None,       Restore("a".into())),
            (Some(""),    Some("a"),     Some("a"),  Restore("a".into())),
            (Some("a"),   Some(""),      Some("a"),  Send("a".into())),
            (Some(""),    Some("\n"),    Some("\n"), Send("".into())),
            (Some("ab"),  Some("ac"),    Some("a"),  Conflict("ac".into())),
            (Some("a\n"), Some("a\r\n"), None,       Conflict("a\r\n".into())),
        ]);
    }
}
