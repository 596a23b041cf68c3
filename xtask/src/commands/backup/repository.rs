//! A temporary clone of the backup.
//!
//! It is bare, and files go in and out as raw objects. So no ignore rule, filter or line-ending
//! setting can affect them. Each run clones afresh, so a killed run leaves nothing to repair.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{BufRead, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use tempfile::TempDir;

use super::address;
use super::git::Git;
use crate::terminal;
use crate::workspace::create_folder;
use crate::workspace::last_backup::{BlobId, CommitId, Tree};

pub const BRANCH: &str = "refs/heads/main";
const COMMITTER: &str = "xtask <xtask@example.invalid>";

const NOT_BARE: &str = "that folder is not a bare repository. Create one in a new folder with \
    `git init --bare NEW_PATH`, and run `cargo xtask backup NEW_PATH`";

/// A push that overrides each `push.*` setting that could make it fail, or send something else.
#[rustfmt::skip]
const PUSH: &[&str] = &[
    "-c", "push.pushOption=", "-c", "push.negotiate=false",
    "push", "--quiet", "--no-verify", "--no-signed", "--no-follow-tags", "--recurse-submodules=no",
];

pub type Contents = BTreeMap<BlobId, Vec<u8>>;

pub struct Repository {
    folder: TempDir,
    /// The full names, such as [`BRANCH`], of the branches that were cloned.
    pub branches: Vec<String>,
    /// The files on the backup's branch.
    pub tree: Tree,
    /// That branch's latest commit, if it exists.
    pub head: Option<CommitId>,
    /// All of its commits.
    pub history: BTreeSet<CommitId>,
}

impl Repository {
    /// Clones `url` below `parent`, which it empties first.
    pub fn download(url: &str, parent: &Path) -> Result<Self> {
        let _ = fs::remove_dir_all(parent);
        create_folder(parent)?;
        let mut clone = Self {
            folder: TempDir::new_in(parent)?,
            branches: Vec::new(),
            tree: Tree::new(),
            head: None,
            history: BTreeSet::new(),
        };
        let args = ["clone", "--quiet", "--bare", "--no-local", "--template=", "--", url, "."];
        let cloned = Git::new(clone.folder.path(), &args).bytes();
        ensure!(cloned.is_ok() || !is_ordinary_folder(url), NOT_BARE);
        cloned.context("cannot reach the backup")?;

        let branches = clone.git(&["for-each-ref", "--format=%(refname)", "refs/heads"]).text()?;
        clone.branches = branches.lines().map_into().collect();
        if branches.lines().contains(&BRANCH) {
            clone.read_main()?;
        }
        Ok(clone)
    }

    /// Git takes a push to a folder whose `main` is not checked out, so a backup may already be in
    /// one.
    pub fn ensure_bare_if_new(&self, url: &str) -> Result<()> {
        ensure!(self.has_main() || !is_ordinary_folder(url), NOT_BARE);
        Ok(())
    }

    pub fn has_main(&self) -> bool {
        self.head.is_some()
    }

    /// Unlike a [`Tree`], this includes symlinks and submodules.
    pub fn names_on(&self, branch: &str) -> Result<Vec<String>> {
        let names = self.git(&["ls-tree", "-r", "-z", "--name-only", branch]).text()?;
        Ok(names.split_terminator('\0').map_into().collect())
    }

    /// The contents of those `ids` that are anywhere in the backup's history.
    pub fn contents<'a>(&self, ids: impl Iterator<Item = &'a BlobId>) -> Result<Contents> {
        let requests = ids.unique().map(|id| format!("{id}\n")).join("");
        let output = self.git(&["cat-file", "--batch"]).stdin(requests.as_bytes())?.bytes()?;
        let mut contents = Contents::new();
        let mut rest = &output[..];
        // Each reply is either `ID missing`, or `ID TYPE SIZE` and then the bytes and a newline.
        while let Some(header) = (&mut rest).lines().next().transpose()? {
            if let Some((id, _, size)) = header.split(' ').collect_tuple() {
                let bytes = rest.split_off(..size.parse()?).context("git's output is cut off")?;
                contents.insert(id.to_owned(), bytes.to_vec());
                rest.split_off_first();
            }
        }
        Ok(contents)
    }

    /// Adds or replaces `files` in one commit. Git rejects it if the backup has changed meanwhile.
    pub fn send(&mut self, files: &[(&str, &[u8])], url: &str) -> Result<()> {
        let mut script = Vec::new();
        writeln!(script, "commit {BRANCH}\ncommitter {COMMITTER} now")?;
        let message = commit_message(&files.iter().map(|file| file.0).collect_vec());
        writeln!(script, "data {}\n{message}", message.len())?;
        if self.has_main() {
            writeln!(script, "from {BRANCH}^0")?;
        }
        for (name, bytes) in files {
            let name = name.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n");
            writeln!(script, "M 100644 inline \"{name}\"\ndata {}", bytes.len())?;
            script.extend_from_slice(bytes);
        }
        self.git(&["fast-import", "--quiet", "--date-format=now"]).stdin(&script)?.bytes()?;
        let push = self.git(&[PUSH, &["--", url, &format!("{BRANCH}:{BRANCH}")]].concat());
        let advice = if is_ordinary_folder(url) { NOT_BARE } else { "try again" };
        push.bytes()
            .context(format!("cannot push to the backup, so nothing was sent; {advice}"))?;
        self.read_main()
    }

    fn read_main(&mut self) -> Result<()> {
        let commits = self.git(&["rev-list", BRANCH]).text()?;
        self.head = commits.lines().next().map(str::to_owned);
        self.history = commits.lines().map_into().collect();
        self.tree.clear();
        for entry in self.git(&["ls-tree", "-r", "-z", BRANCH]).text()?.split('\0') {
            // This leaves out symlinks and submodules, which have no contents to restore.
            if let Some((about, name)) = entry.split_once('\t')
                && let Some(("100644" | "100755", _, id)) = about.split(' ').collect_tuple()
            {
                self.tree.insert(name.to_owned(), id.to_owned());
            }
        }
        Ok(())
    }

    pub fn has_xtask_commit(&self, filter: &[&str]) -> Result<bool> {
        self.has_commit(&[&[&*format!("--committer={COMMITTER}")], filter].concat())
    }

    /// `filter` is the arguments of `git rev-list`.
    pub fn has_commit(&self, filter: &[&str]) -> Result<bool> {
        Ok(!self.git(&[&["rev-list", "--max-count=1"], filter].concat()).bytes()?.is_empty())
    }

    fn git(&self, args: &[&str]) -> Git {
        Git::new(
            self.folder.path(),
            &[&["--git-dir=.", "-c", "core.ignoreCase=false"], args].concat(),
        )
    }
}

/// Whether `url` is a folder, but not a bare repository.
fn is_ordinary_folder(url: &str) -> bool {
    let path = address::as_path(url);
    path.is_dir() && (path.ends_with(".git") || !path.join("HEAD").exists())
}

fn commit_message(names: &[&str]) -> String {
    let names = names.iter().map(|name| terminal::indented(name)).collect_vec();
    match &names[..] {
        [name] => format!("Back up {name}\n"),
        _ => format!("Back up {} files\n\n{}\n", names.len(), names.join("\n")),
    }
}
