//! Each step is safe to repeat, so a failure or a kill at any point is mended by the next run.

mod action;
mod address;
mod git;
mod last_backup;
mod private_files;
mod repository;

use std::collections::BTreeMap;

use anyhow::{Error, Result, anyhow, ensure};
use harness::output;

use self::action::Action;
use self::address::Address;
use self::private_files::THEIRS;
use self::repository::Repository;
use crate::workspace::{self, ShownPath, Workspace};

#[derive(clap::Args)]
pub struct Args {
    /// The private repository, which is remembered for this workspace [default: the last one]
    #[arg(value_name = "URL")]
    url: Option<String>,
}

pub fn execute(workspace: &Workspace, args: &Args) -> Result<()> {
    let _lock = workspace.lock()?;
    let address = Address::choose(&workspace.root, args.url.as_deref())?;
    let mut repository = Repository::download(&address.url, &workspace.scratch()?.join("backup"))?;
    let inputs = &workspace.path("inputs");
    let backup = repository.tree();
    let names = private_files::find(workspace, backup.keys())?;
    let mut last = last_backup::read(inputs, &address.url)?;
    // A version that the backup no longer has counts as changed, so it is never overwritten.
    let ids = names.iter().flat_map(|name| [backup.get(name), last.get(name)]).flatten();
    let contents = repository.contents(ids)?;

    let mut problems = BTreeMap::new();
    let mut on_disk = BTreeMap::new();
    for name in &names {
        match read_unless_in_conflict(inputs, name) {
            Ok(bytes) => _ = on_disk.insert(name, bytes),
            Err(error) => _ = problems.insert(name, error),
        }
    }

    let mut actions = Vec::new();
    let mut to_send = Vec::new();
    for (&name, disk) in &on_disk {
        let [theirs, old] = [&backup, &last].map(|tree| Some(&contents.get(tree.get(name)?)?[..]));
        let action = action::decide(disk.as_deref(), theirs, old);
        if let Action::Send(bytes) = action {
            to_send.push((name.as_str(), bytes));
        }
        actions.push((name, disk.as_deref(), action));
    }
    if !to_send.is_empty() {
        repository.send(&to_send, &address.url)?;
    }

    let backup = repository.tree();
    let (mut written, mut unchanged) = (0, 0);
    for (name, disk, action) in actions {
        if let Err(error) = write(inputs, name, disk, action) {
            problems.insert(name, error);
            continue;
        }
        // This includes a conflict: the user can now see that version, so may replace it.
        last.extend(backup.get(name).map(|id| (name.clone(), id.clone())));
        match action {
            Action::Nothing => unchanged += 1,
            Action::Send(_) => {}
            Action::WriteToDisk(_) => written += 1,
            Action::Conflict(_) => _ = problems.insert(name, conflict(inputs, name)),
        }
    }
    last.retain(|name, _| names.contains(name));
    last_backup::write(inputs, &address.url, last)?;
    address.remember()?;

    for (name, error) in &problems {
        output::note(format_args!("{} is not backed up: {error:#}", inputs.join(name)));
    }
    output::print(format_args!(
        "{} sent, {written} written, {unchanged} unchanged",
        to_send.len()
    ))?;
    ensure!(problems.is_empty(), "{} of the files could not be backed up", problems.len());
    Ok(())
}

fn read_unless_in_conflict(inputs: &ShownPath, name: &str) -> Result<Option<Vec<u8>>> {
    if theirs(inputs, name).symlink_metadata().is_ok() {
        return Err(conflict(inputs, name));
    }
    private_files::read(&inputs.join(name))
}

/// Does the disk's share of `action`, which was decided when the file held `before`.
fn write(inputs: &ShownPath, name: &str, before: Option<&[u8]>, action: Action) -> Result<()> {
    match action {
        Action::Nothing | Action::Send(_) => Ok(()),
        Action::Conflict(bytes) => workspace::write(&theirs(inputs, name), bytes),
        Action::WriteToDisk(bytes) => {
            let path = inputs.join(name);
            // An editor does not take the lock, and the push may have been slow.
            let is_as_before = private_files::read(&path)?.as_deref() == before;
            ensure!(is_as_before, "it changed during the backup; run `cargo xtask backup` again");
            workspace::write(&path, bytes)?;
            let verb = if before.is_some() { "Updated" } else { "Restored" };
            output::print(format_args!("{verb} {path}"))
        }
    }
}

fn theirs(inputs: &ShownPath, name: &str) -> ShownPath {
    inputs.join(format!("{name}{THEIRS}"))
}

fn conflict(inputs: &ShownPath, name: &str) -> Error {
    anyhow!(
        "the backup has another version, saved as {}. Copy what you want from that, delete it, and \
         run `cargo xtask backup` again",
        theirs(inputs, name)
    )
}
