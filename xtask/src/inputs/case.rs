//! Finds the days' inputs and their answers files.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::fmt;
use std::path::Path;

use anyhow::{Result, ensure};
use harness::{Day, Part, input};
use itertools::Itertools;

use crate::workspace::{self, ShownPath, Workspace};

/// `NAME.txt` and `NAME.answers.toml`, either of which may be missing.
#[derive(Clone)]
pub struct Case {
    pub day: Day,
    pub name: String,
    pub input: ShownPath,
    pub answers: ShownPath,
}

pub type Cases = BTreeMap<Day, Vec<Case>>;

impl Case {
    /// The user's own input.
    pub fn own(workspace: &Workspace, day: Day) -> Self {
        Self::named(workspace, day, "input")
    }

    pub fn named(workspace: &Workspace, day: Day, name: &str) -> Self {
        Self::new(day, &workspace.inputs(day), name.as_ref())
    }

    /// A case in `folder` whose answers file holds `answers`.
    #[cfg(test)]
    pub fn for_test(folder: &testing::Folder, name: &str, answers: &str) -> Self {
        folder.write(&format!("{name}.answers.toml"), answers);
        Self::new(Day::new(2023, 1), &ShownPath::default().join(folder.path("")), name.as_ref())
    }

    pub fn is_own(&self) -> bool {
        self.name == "input"
    }

    pub fn is_example(&self) -> bool {
        self.name.starts_with("example")
    }

    pub fn is_blank(&self) -> bool {
        input::is_blank(&self.input)
    }

    pub fn has_input(&self) -> bool {
        input::has_input(&self.input)
    }

    /// Advice for when a stored answer blocks the user and may itself be wrong.
    pub fn stored_answer_advice(&self, part: Part) -> String {
        let file = &self.answers;
        format!("if the stored answer is wrong, correct or delete `part{part}` in {file}")
    }

    /// The paths preserve a name that is not UTF-8.
    fn new(day: Day, folder: &ShownPath, name: &OsStr) -> Self {
        let path = |extension| folder.join(Path::new(name).with_added_extension(extension));
        let name = name.to_string_lossy().into_owned();
        Self { day, name, input: path("txt"), answers: path("answers.toml") }
    }
}

/// The days that a command is asked about.
#[derive(Clone, Copy)]
pub enum Filter {
    Year(u16),
    Day(Day),
}

impl Filter {
    pub fn matches(self, day: Day) -> bool {
        match self {
            Self::Year(year) => year == day.year,
            Self::Day(wanted) => wanted == day,
        }
    }
}

impl fmt::Display for Filter {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Year(year) => year.fmt(f),
            Self::Day(day) => day.fmt(f),
        }
    }
}

/// The inputs of each day that has a crate or an inputs folder, so that a missing crate or folder
/// is noticed. No filters means all days. A filter that matches no day is an error.
pub fn find(workspace: &Workspace, filters: &[Filter]) -> Result<Cases> {
    let wanted = |day| filters.is_empty() || filters.iter().any(|filter| filter.matches(day));
    let cases = find_where(workspace, wanted)?;
    for filter in filters {
        ensure!(cases.keys().any(|&day| filter.matches(day)), "no day here matches {filter}");
    }
    Ok(cases)
}

/// One day's inputs, sorted by name.
pub fn of_day(workspace: &Workspace, day: Day) -> Result<Vec<Case>> {
    Ok(find_where(workspace, |other| other == day)?.remove(&day).unwrap_or_default())
}

/// The input that `cargo run` would read by default.
pub fn default_of(cases: &[Case]) -> Option<&Case> {
    for folder in cases.iter().filter_map(|case| case.input.parent()).dedup() {
        if let Some(name) = input::default_input(folder) {
            return cases.iter().find(|case| *case.input == *folder.join(name));
        }
    }
    None
}

fn find_where(workspace: &Workspace, wanted: impl Fn(Day) -> bool) -> Result<Cases> {
    let mut cases: Cases =
        workspace.days.keys().filter(|&&day| wanted(day)).map(|&day| (day, Vec::new())).collect();
    let inputs = workspace.path("inputs");
    for name in workspace::list(&inputs)? {
        if let Ok(day) = name.to_string_lossy().parse()
            && wanted(day)
        {
            cases.entry(day).or_default().extend(in_folder(day, &inputs.join(name))?);
        }
    }
    Ok(cases)
}

fn in_folder(day: Day, folder: &ShownPath) -> Result<Vec<Case>> {
    fn without<'a>(file: &'a OsStr, extension: &str) -> Option<&'a OsStr> {
        Path::new(file)
            .file_stem()
            .filter(|_| Path::new(file).extension() == Some(extension.as_ref()))
    }

    let files = workspace::list(folder)?;
    let names: BTreeSet<_> = (files.iter())
        .filter_map(|file| {
            without(file, "txt").or_else(|| without(without(file, "toml")?, "answers"))
        })
        .collect();
    Ok(names.into_iter().map(|name| Case::new(day, folder, name)).collect())
}
