//! What the names of a repository's files say about whether it is a backup.

use std::path::Path;

use super::private_files::is_in_day_folder;

pub fn is_manifest(name: &str) -> bool {
    Path::new(name).ends_with("Cargo.toml") && !is_in_day_folder(name)
}

/// Other people's folders may be named like a day's, but do not have these.
pub fn is_answers_file(name: &str) -> bool {
    is_in_day_folder(name) && name.ends_with(".answers.toml")
}

/// Whether a new repository or an ordinary backup could have this file.
pub fn is_expected(name: &str) -> bool {
    let is_text = [".txt", ".md", ".toml", ".html"].iter().any(|end| name.ends_with(end));
    name.starts_with('.')
        || is_readme_or_licence(name)
        || matches!(name, "notes.md" | "timings.json")
        || is_in_day_folder(name) && is_text
}

/// Git hosts offer to create these in a new repository.
pub fn is_readme_or_licence(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let (stem, extension) = name.split_once('.').unwrap_or((&name, ""));
    matches!(stem, "readme" | "license" | "licence" | "unlicense" | "copying")
        && matches!(extension, "" | "md" | "txt" | "rst")
}
