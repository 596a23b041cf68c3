//! Decides what happens to one file. `inputs/README.md` has the same table.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action<'a> {
    Nothing,
    /// Put these bytes from the disk into the backup.
    Send(&'a [u8]),
    /// Put these bytes from the backup on the disk.
    WriteToDisk(&'a [u8]),
    /// Change neither, and save these bytes from the backup beside the file.
    Conflict(&'a [u8]),
}

/// `last` is the file as it was at this workspace's last backup, if that is known.
pub fn decide<'a>(
    disk: Option<&'a [u8]>,
    backup: Option<&'a [u8]>,
    last: Option<&[u8]>,
) -> Action<'a> {
    match (disk, backup) {
        (None, None) => Action::Nothing,
        (Some(ours), None) => Action::Send(ours),
        (None, Some(theirs)) => Action::WriteToDisk(theirs),
        (Some(ours), Some(theirs)) if ours == theirs => Action::Nothing,
        (Some(ours), Some(_)) if backup == last => Action::Send(ours),
        (Some(_), Some(theirs)) if disk == last => Action::WriteToDisk(theirs),
        (Some(ours), Some(theirs)) if ours.starts_with(theirs) => Action::Send(ours),
        (Some(ours), Some(theirs)) if theirs.starts_with(ours) => Action::WriteToDisk(theirs),
        (Some(_), Some(theirs)) => Action::Conflict(theirs),
    }
}

#[cfg(test)]
mod tests {
    use super::Action::{Conflict, Nothing, Send, WriteToDisk};
    use super::*;

    #[test]
    fn the_action_follows_from_what_changed_since_the_last_backup() {
        #[rustfmt::skip]
        let table = [
            // on disk    in the backup  last time   action
            (Some("a"),   Some("a"),     Some("a"),  Nothing),
            (Some("b"),   Some("b"),     Some("a"),  Nothing),
            (None,        None,          Some("a"),  Nothing),
            (Some("a"),   None,          None,       Send(b"a")),
            (Some("a"),   None,          Some("a"),  Send(b"a")),
            (None,        Some("a"),     None,       WriteToDisk(b"a")),
            (None,        Some("a"),     Some("a"),  WriteToDisk(b"a")),
            (Some("b"),   Some("a"),     Some("a"),  Send(b"b")),
            (Some("a"),   Some("ab"),    Some("ab"), Send(b"a")),
            (Some("a"),   Some("b"),     Some("a"),  WriteToDisk(b"b")),
            (Some("ab"),  Some("a"),     Some("ab"), WriteToDisk(b"a")),
            (Some("a\n"), Some("a"),     None,       Send(b"a\n")),
            (Some("ab"),  Some("abc"),   Some("a"),  WriteToDisk(b"abc")),
            (Some(""),    Some("a"),     None,       WriteToDisk(b"a")),
            (Some("ab"),  Some("ac"),    Some("a"),  Conflict(b"ac")),
            (Some("a\n"), Some("a\r\n"), None,       Conflict(b"a\r\n")),
        ];
        for (row, (disk, backup, last, action)) in (1..).zip(table) {
            let [disk, backup, last] = [disk, backup, last].map(|text| text.map(str::as_bytes));
            assert_eq!(decide(disk, backup, last), action, "row {row}");
        }
    }
}
