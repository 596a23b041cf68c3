//! Finds the days' inputs and their answers files.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use common::{Day, input};

use crate::filter::Filter;
use crate::workspace::Workspace;

/// `NAME.txt` and `NAME.answers.toml`, either of which may be missing.
pub struct Case {
    pub day: Day,
    pub name: String,
    pub input: PathBuf,
    pub answers: PathBuf,
}

pub type Cases = BTreeMap<Day, Vec<Case>>;

impl Case {
    /// The user's own input.
    pub fn own(workspace: &Workspace, day: Day) -> Self {
        Self::new(day, &workspace.inputs(day), "input")
    }

    /// Whether the input is there with nothing in it, as `new` leaves the example.
    pub fn is_blank(&self) -> bool {
        input::read_file(&self.input).is_ok_and(|text| text.is_empty())
    }

    fn new(day: Day, folder: &Path, name: &str) -> Self {
        Self {
            day,
            name: name.to_owned(),
            input: folder.join(format!("{name}.txt")),
            answers: folder.join(format!("{name}.answers.toml")),
        }
    }
}

/// Each day that has a crate or an inputs folder, so that neither can go missing unnoticed.
/// No filters means all days, and a filter that matches none is an error.
pub fn find(workspace: &Workspace, filters: &[Filter]) -> Result<Cases> {
    let wanted = |day| filters.is_empty() || filters.iter().any(|filter| filter.matches(day));
    let mut cases: Cases =
        workspace.days.keys().filter(|&&day| wanted(day)).map(|&day| (day, Vec::new())).collect();
    let inputs = workspace.root.join("inputs");
    for name in list(&inputs)? {
        if let Ok(day) = name.parse()
            && wanted(day)
        {
            cases.entry(day).or_default().extend(in_folder(day, &inputs.join(name))?);
        }
    }
    for filter in filters {
        ensure!(cases.keys().any(|&day| filter.matches(day)), "no day here matches {filter}");
    }
    Ok(cases)
}

fn in_folder(day: Day, folder: &Path) -> Result<Vec<Case>> {
    let files = list(folder)?;
    let names: BTreeSet<_> = (files.iter())
        .filter_map(|file| file.strip_suffix(".txt").or(file.strip_suffix(".answers.toml")))
        .collect();
    Ok(names.into_iter().map(|name| Case::new(day, folder, name)).collect())
}

/// Leaves out hidden files, which editors and file managers scatter.
fn list(folder: &Path) -> Result<Vec<String>> {
    let names = fs::read_dir(folder).and_then(|entries| {
        entries.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned())).collect()
    });
    let mut names: Vec<String> = match names {
        Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
        names => names.with_context(|| format!("cannot list {}", folder.display()))?,
    };
    names.retain(|name| !name.starts_with('.'));
    Ok(names)
}
