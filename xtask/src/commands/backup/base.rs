//! Finds the version that both sides of a file come from, and records it for the next run.

use super::action::{Action, Base};
use super::repository::{Contents, Repository};
use crate::workspace::last_backup::LastBackup;

pub fn find<'a>(
    name: &str,
    last: &LastBackup,
    repository: &Repository,
    contents: &'a Contents,
) -> Base<'a> {
    let (Some(theirs), Some(newest)) = (repository.tree.get(name), last.newest(name)) else {
        return Base::Unknown;
    };
    let here = last.for_this_address(name);
    // An older copy of the repository lacks that commit, even if it once had the same version.
    let is_in_history = newest.commit.as_ref().is_none_or(|it| repository.history.contains(it));
    let shared = if newest.id == *theirs || here.is_some_and(|here| here.id == *theirs) {
        // This workspace has seen the backup's version, so any difference is its own edit.
        theirs
    } else if last.is_from_this_address(newest) && is_in_history {
        // The same version at another address would not do. The file may have changed and changed
        // back there, and the backup may have the version from in between.
        &newest.id
    } else {
        return Base::Unrelated;
    };
    contents.get(shared).map_or(Base::Unrelated, |bytes| Base::Shared(bytes))
}

/// Records the version that the backup has after `action`.
pub fn record(name: &str, action: &Action, repository: &Repository, last: &mut LastBackup) {
    let Some(id) = repository.tree.get(name) else { return };
    // Unless the restored version is the one recorded last, it may be older than another
    // address's. It must not then count as an edit of that one.
    if matches!(action, Action::Restore(..)) && last.newest(name).is_some_and(|it| it.id != *id) {
        last.remove(name);
    }
    // An unchanged file keeps its commit, or one edit would rewrite every folder's record.
    let unchanged = last.for_this_address(name).filter(|entry| entry.id == *id);
    let kept = unchanged.and_then(|entry| repository.history.get(entry.commit.as_ref()?));
    last.set(name, id.clone(), kept.or(repository.head.as_ref()).cloned());
}
