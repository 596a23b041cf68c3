//! Each step is safe to repeat, so a failure or a kill at any point is fixed by the next run.

mod action;
mod address;
mod base;
mod conflict;
mod git;
mod lines;
mod privacy;
mod private_files;
mod recognise;
mod repository;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Error, Result, anyhow, ensure};
use harness::output;

use self::action::{Action, RemovedLines};
use self::address::Address;
use self::repository::Repository;
use crate::workspace::last_backup::LastBackup;
use crate::workspace::{self, ShownPath, Workspace};

#[derive(clap::Args)]
pub struct Args {
    /// The private repository, which is remembered for this workspace [default: the last one]
    #[arg(value_name = "URL")]
    url: Option<String>,
}

/// What to do with each file, by name, or why it cannot be backed up.
type Plan = BTreeMap<String, Result<Step>>;

struct Step {
    action: Action,
    /// What the file held when the action was decided.
    on_disk: Option<Vec<u8>>,
}

#[derive(Default)]
struct Outcome {
    sent: usize,
    /// A file may be written twice, if the backup has changed since its conflict.
    written: BTreeSet<String>,
    unchanged: usize,
    has_removed_lines: bool,
    /// Why each of the other files is not backed up.
    problems: BTreeMap<String, Error>,
}

pub fn execute(workspace: &Workspace, args: &Args) -> Result<()> {
    let _lock = workspace.lock()?;
    let inputs = &workspace.path("inputs");
    let address = Address::choose(&workspace.root, args.url.as_deref())?;
    let mut repository = Repository::download(&address.url, &workspace.scratch()?.join("backup"))?;
    recognise::ensure_empty_or_a_backup(&repository)?;
    repository.ensure_bare_if_new(&address.url)?;
    let privacy = privacy::ensure_not_public(&address.expanded)?;
    let names = private_files::find(workspace, recognise::names_to_restore(&repository)?)?;
    let mut last = LastBackup::read(inputs, &address.url, &names);

    let mut outcome = Outcome::default();
    let mut plan = plan(inputs, names, &repository, &last, &mut outcome)?;
    let push = send(&mut plan, &mut repository, &address.url);
    apply(inputs, plan, &repository, &mut last, &mut outcome);
    let Outcome { sent, written, unchanged, has_removed_lines, problems } = outcome;

    last.write(inputs)?;
    // A new address that takes no files must not replace one that works.
    if push.is_ok() {
        address.remember(privacy)?;
    }
    for (name, error) in &problems {
        output::note(format_args!("{} is not backed up: {error:#}", inputs.join(name)));
    }
    output::print(format_args!(
        "{sent} sent, {} written, {unchanged} unchanged; the backup is {address}",
        written.len()
    ))?;
    if has_removed_lines {
        output::print(
            "To get removed lines back, see \"Getting an old version back\" in inputs/README.md",
        )?;
    }
    push?;
    ensure!(problems.is_empty(), "{} of the files could not be backed up", problems.len());
    Ok(())
}

/// Compares each file with the backup. Its only change is to restore the saved versions that the
/// user has chosen.
fn plan(
    inputs: &ShownPath,
    names: BTreeSet<String>,
    repository: &Repository,
    last: &LastBackup,
    outcome: &mut Outcome,
) -> Result<Plan> {
    let backup = &repository.tree;
    let ids = names.iter().flat_map(|name| [backup.get(name), last.newest(name).map(|it| &it.id)]);
    let contents = repository.contents(ids.flatten())?;
    let all_names = names.iter().chain(backup.keys()).map(String::as_str).collect();
    let mut step = |name: &str| {
        if conflict::restore_saved(inputs, name)? {
            outcome.written.insert(name.to_owned());
        }
        let on_disk = private_files::read(&inputs.join(name))?;
        ensure!(
            !has_clash(name, &all_names),
            "a file and a folder have the same name here and in the backup; rename the one here"
        );
        ensure!(name != "Cargo.toml", "the backup would look like a workspace; rename the file");
        conflict::ensure_resolved(inputs, name, on_disk.as_deref())?;
        let theirs = backup.get(name).and_then(|id| contents.get(id)).map(Vec::as_slice);
        let base = base::find(name, last, repository, &contents);
        let action = action::decide(name.as_ref(), on_disk.as_deref(), theirs, base);
        Ok(Step { action, on_disk })
    };
    Ok(names.iter().map(|name| (name.clone(), step(name))).collect())
}

/// Whether `name` is below another of `names`, or above one. Git would replace that one silently.
fn has_clash(name: &str, names: &BTreeSet<&str>) -> bool {
    let folder = format!("{name}/");
    names.range(folder.as_str()..).next().is_some_and(|next| next.starts_with(&folder))
        || name.match_indices('/').any(|(end, _)| names.contains(&name[..end]))
}

/// Makes the plan's changes to the backup. If that fails, the plan says so for each of those files.
fn send(plan: &mut Plan, repository: &mut Repository, url: &str) -> Result<()> {
    let mut files = Vec::new();
    for (name, step) in &*plan {
        if let Ok(Step { action: Action::Send(bytes, _), .. }) = step {
            files.push((name.as_str(), bytes.as_slice()));
        }
    }
    let result = if files.is_empty() { Ok(()) } else { repository.send(&files, url) };
    for step in plan.values_mut() {
        if result.is_err() && matches!(step, Ok(Step { action: Action::Send(..), .. })) {
            *step = Err(anyhow!("the push failed"));
        }
    }
    result
}

/// Makes the plan's changes to the disk, and updates `last` for each file that is finished.
fn apply(
    inputs: &ShownPath,
    plan: Plan,
    repository: &Repository,
    last: &mut LastBackup,
    outcome: &mut Outcome,
) {
    for (name, step) in plan {
        let Step { action, on_disk } = match step.and_then(|step| apply_step(inputs, &name, step)) {
            Ok(step) => step,
            Err(error) => {
                outcome.problems.insert(name, error);
                continue;
            }
        };
        // This includes a conflict: the user can now see that version, so may replace it.
        base::record(&name, &action, repository, last);
        outcome.has_removed_lines |= matches!(
            action,
            Action::Send(_, 1..) | Action::Restore(_, 1..) | Action::Update(_, 1..)
        );
        match action {
            Action::Nothing if outcome.written.contains(&name) => {}
            Action::Nothing => outcome.unchanged += 1,
            Action::Send(..) => outcome.sent += 1,
            Action::Restore(..) | Action::Update(..) => {
                outcome.written.insert(name);
            }
            Action::Conflict(_) => {
                let error = conflict::error(inputs, &name, on_disk.as_deref());
                outcome.problems.insert(name, error);
            }
        }
    }
}

/// Returns the step that it has finished.
fn apply_step(inputs: &ShownPath, name: &str, step: Step) -> Result<Step> {
    let path = inputs.join(name);
    let write = |bytes| {
        // An editor does not take the lock, and the push may have been slow.
        let is_as_before = private_files::read(&path)? == step.on_disk;
        ensure!(is_as_before, "it changed during the backup; run `cargo xtask backup` again");
        workspace::write(&path, bytes)
    };
    match &step.action {
        Action::Nothing => {}
        Action::Send(_, removed) => print_change("Sent", &path, *removed)?,
        Action::Conflict(bytes) => conflict::save(inputs, name, bytes)?,
        Action::Restore(bytes, removed) => {
            write(bytes)?;
            print_change("Restored", &path, *removed)?;
        }
        Action::Update(bytes, removed) => {
            write(bytes)?;
            print_change("Updated", &path, *removed)?;
        }
    }
    Ok(step)
}

fn print_change(verb: &str, path: &ShownPath, removed: RemovedLines) -> Result<()> {
    match removed {
        0 => output::print(format_args!("{verb} {path}")),
        1 => output::print(format_args!("{verb} {path} (1 line removed)")),
        _ => output::print(format_args!("{verb} {path} ({removed} lines removed)")),
    }
}
