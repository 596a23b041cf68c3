//! Decides what happens to one file. `inputs/README.md` has the same table.

use harness::input;

use crate::inputs::refusal::is_refusal;

#[derive(Debug, PartialEq)]
pub enum Action {
    Nothing,
    /// Put these bytes from the disk into the backup.
    Send(Vec<u8>),
    /// Put these bytes from the backup on the disk.
    WriteToDisk(Vec<u8>),
    /// Change neither, and save these bytes from the backup beside the file.
    Conflict(Vec<u8>),
}

/// `last` is the file as it was at this workspace's last backup, if that is known.
pub fn decide(disk: Option<&[u8]>, backup: Option<&[u8]>, last: Option<&[u8]>) -> Action {
    use Action::{Conflict, Nothing, Send, WriteToDisk};

    match (disk, backup) {
        (None, None) => Nothing,
        (Some(ours), None) => Send(ours.into()),
        (None, Some(theirs)) => WriteToDisk(theirs.into()),
        (Some(ours), Some(theirs)) if ours == theirs => Nothing,
        (Some(ours), Some(theirs)) if is_blank(ours) => WriteToDisk(theirs.into()),
        (Some(ours), Some(theirs)) if is_blank(theirs) => Send(ours.into()),
        (Some(ours), Some(_)) if backup == last => Send(ours.into()),
        (Some(_), Some(theirs)) if disk == last => WriteToDisk(theirs.into()),
        (Some(ours), Some(theirs)) if ours.starts_with(theirs) => Send(ours.into()),
        (Some(ours), Some(theirs)) if theirs.starts_with(ours) => WriteToDisk(theirs.into()),
        (Some(_), Some(theirs)) => Conflict(theirs.into()),
    }
}

/// Whether the file holds nothing that `fetch` would keep. A failed download leaves such a file.
fn is_blank(bytes: &[u8]) -> bool {
    input::decode(bytes.to_vec()).is_ok_and(|text| text.is_empty() || is_refusal(&text))
}

#[cfg(test)]
mod tests {
    use super::Action::{Conflict, Nothing, Send, WriteToDisk};
    use super::*;

    const BLANK: &str = "\u{FEFF} \r\n";

    #[test]
    fn the_action_follows_from_what_changed_since_the_last_backup() {
        #[rustfmt::skip]
        let table = [
            // on disk    in the backup  last time   action
            (Some("a"),   Some("a"),     Some("a"),  Nothing),
            (Some("b"),   Some("b"),     Some("a"),  Nothing),
            (None,        None,          Some("a"),  Nothing),
            (Some("a"),   None,          None,       Send("a".into())),
            (Some("a"),   None,          Some("a"),  Send("a".into())),
            (None,        Some("a"),     None,       WriteToDisk("a".into())),
            (None,        Some("a"),     Some("a"),  WriteToDisk("a".into())),
            (Some("b"),   Some("a"),     Some("a"),  Send("b".into())),
            (Some("a"),   Some("ab"),    Some("ab"), Send("a".into())),
            (Some("a"),   Some("b"),     Some("a"),  WriteToDisk("b".into())),
            (Some("ab"),  Some("a"),     Some("ab"), WriteToDisk("a".into())),
            (Some("a\n"), Some("a"),     None,       Send("a\n".into())),
            (Some("ab"),  Some("abc"),   Some("a"),  WriteToDisk("abc".into())),
            (Some(""),    Some("a"),     None,       WriteToDisk("a".into())),
            (Some(""),    Some("a"),     Some("a"),  WriteToDisk("a".into())),
            (Some(BLANK), Some("a"),     Some("a"),  WriteToDisk("a".into())),
            (Some("a"),   Some(""),      Some("a"),  Send("a".into())),
            (Some("a"),   Some(BLANK),   Some("a"),  Send("a".into())),
            (Some("\0"),  Some("a"),     Some("a"),  Send("\0".into())),
            (Some("ab"),  Some("ac"),    Some("a"),  Conflict("ac".into())),
            (Some("a\n"), Some("a\r\n"), None,       Conflict("a\r\n".into())),
        ];
        for (row, (disk, backup, last, action)) in (1..).zip(table) {
            let [disk, backup, last] = [disk, backup, last].map(|text| text.map(str::as_bytes));
            assert_eq!(decide(disk, backup, last), action, "row {row}");
        }
    }
}
