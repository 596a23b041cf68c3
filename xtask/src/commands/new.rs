use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use common::{Day, output};

use crate::calendar;
use crate::workspace::{self, Workspace};

const TEMPLATE: [(&str, &str); 3] = [
    ("Cargo.toml", include_str!("../../template/Cargo.toml.in")),
    ("src/lib.rs", include_str!("../../template/lib.rs.in")),
    ("src/main.rs", include_str!("../../template/main.rs.in")),
];

#[derive(clap::Args)]
pub struct Args {
    /// Such as `2023-07` or `2023 7`
    #[arg(required = true, num_args = 1..=2)]
    day: Vec<String>,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<()> {
    let day: Day = args.day.join("-").parse()?;
    calendar::check(day)?;
    let _lock = workspace.lock()?;
    let folder = workspace.root.join(format!("crates/day{day}"));
    let exists = workspace.days.contains_key(&day) || folder.symlink_metadata().is_ok();
    ensure!(!exists, "{day} already exists; nothing was changed");

    let mut made = Vec::new();
    add(workspace, day, &folder, &mut made)
        .inspect_err(|_| made.iter().rev().for_each(|path| remove(path)))?;
    output::print(format_args!(
        "Added crates/day{day}. Next:\n\
         1. paste the example into inputs/{day}/example.txt,\n   \
         and its answer into example.answers.toml beside it, as `part1 = 42`\n\
         2. solve it in crates/day{day}/src/lib.rs, with `cargo run -p day{day} -- example`\n\
         3. `cargo xtask fetch {day}`, then `cargo xtask submit {day} 1`"
    ))
}

/// Lists in `made` what a failure must take away again.
fn add(workspace: &Workspace, day: Day, folder: &Path, made: &mut Vec<PathBuf>) -> Result<()> {
    let inputs = workspace.inputs(day);
    if inputs.symlink_metadata().is_err() {
        made.push(inputs.clone());
    }
    workspace::create_folder(&inputs)?;
    let example = inputs.join("example.txt");
    if example.symlink_metadata().is_err() {
        File::create_new(&example)
            .with_context(|| format!("cannot create {}", example.display()))?;
        made.push(example);
    }

    // A folder under `crates` without a manifest stops cargo altogether, so it arrives whole.
    let stage = workspace.root.join(".new-day");
    remove(&stage);
    made.push(stage.clone());
    workspace::create_folder(&stage.join("src"))?;
    for (name, template) in TEMPLATE {
        fs::write(stage.join(name), fill(template, day))
            .with_context(|| format!("cannot write {name}"))?;
    }
    fs::rename(&stage, folder).with_context(|| format!("cannot create {}", folder.display()))?;
    made.push(folder.to_owned());

    let update = |flags: &[&str]| {
        workspace::finish(workspace::cargo().args(["update", "--workspace"]).args(flags))
    };
    update(&["--offline"]).or_else(|_| update(&[])).context("cannot update Cargo.lock")?;
    Ok(())
}

fn fill(template: &str, day: Day) -> String {
    template
        .replace("@DAY@", &day.to_string())
        .replace("@CRATE@", &format!("day{day}").replace('-', "_"))
        .replace("@YEAR@", &day.year.to_string())
        .replace("@NUMBER@", &day.number.to_string())
        .replace("@PART2@", if calendar::has_part2(day) { "Unwritten" } else { "Absent" })
}

fn remove(path: &Path) {
    let _ = fs::remove_dir_all(path).or_else(|_| fs::remove_file(path));
}
