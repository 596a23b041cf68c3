//! The backup's address. It is kept in the workspace's git config, which `git clean` leaves alone.

use std::fmt;
use std::path::{self, Path};

use anyhow::{Context, Result, ensure};
use harness::output;

use super::git::Git;
use super::privacy::Privacy;
use crate::terminal;

pub struct Address<'a> {
    pub url: String,
    /// `url` after the user's `insteadOf` aliases.
    pub expanded: String,
    remembered: Option<String>,
    root: &'a Path,
    config_key: String,
}

impl<'a> Address<'a> {
    /// The `given` address, or else the remembered one. `root` is the workspace's.
    pub fn choose(root: &'a Path, given: Option<&str>) -> Result<Self> {
        // One repository may hold several workspaces, so the key names the folder.
        let prefix = Git::new(root, &["rev-parse", "--show-prefix"]).text();
        let prefix = prefix.context("cannot read the workspace's git repository")?;
        let config_key = format!("backup.{}inputs.url", prefix.trim_end());
        let stored = Git::new(root, &["config", "--local", "--get", &config_key]);
        let stored = stored.may_find_nothing().text()?;
        let remembered = stored.strip_suffix('\n').map(str::to_owned);
        let url = match given {
            Some(given) => absolute(given)?,
            None => remembered.clone().context(
                "this workspace has no backup yet; create an empty private repository, and run \
                 `cargo xtask backup URL`",
            )?,
        };
        // This does not use the network.
        let expanded = Git::new(root, &["ls-remote", "--get-url", "--", &url]).text()?;
        let expanded = expanded.trim_end().to_owned();
        ensure_not_a_remote(root, &expanded)?;
        ensure_outside(root, &expanded)?;
        Ok(Self { url, expanded, remembered, root, config_key })
    }

    pub fn remember(&self, privacy: Privacy) -> Result<()> {
        if self.remembered.as_ref() == Some(&self.url) {
            return Ok(());
        }
        let set = Git::new(self.root, &["config", "--local", &self.config_key, &self.url]);
        set.bytes().context("the backup is done, but cannot remember its address")?;
        if let Some(old) = &self.remembered {
            output::note(format_args!(
                "note: the remembered address has changed from {} to {self}. `cargo xtask backup` \
                 now updates only the new one",
                without_login(old)
            ));
        }
        if privacy == Privacy::Unknown {
            output::note(
                "note: could not check whether the repository is private, so check that on your \
                 git host",
            );
        }
        Ok(())
    }
}

impl fmt::Display for Address<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&without_login(&self.url))
    }
}

/// Leaves out a URL's password, and its user name too, since that may be a token.
fn without_login(url: &str) -> String {
    let mut shown = url.to_owned();
    if let Some((scheme, rest)) = url.split_once("://")
        && let Some((login, _)) = rest.split('/').next().and_then(|host| host.rsplit_once('@'))
    {
        shown = format!("{scheme}://{}", &rest[login.len() + 1..]);
    }
    terminal::indented(&shown)
}

/// The folder that `url` names, if it is on this machine.
pub fn as_path(url: &str) -> &Path {
    Path::new(url.strip_prefix("file://").unwrap_or(url))
}

fn ensure_not_a_remote(root: &Path, url: &str) -> Result<()> {
    let remotes = Git::new(root, &["remote", "--verbose"]).text()?;
    for (name, rest) in remotes.lines().filter_map(|line| line.split_once('\t')) {
        // A line ends in ` (fetch)` or ` (push)`.
        let remote = rest.rsplit_once(" (").map_or(rest, |(remote, _)| remote);
        ensure!(
            identity(root, remote) != identity(root, url),
            "that address is this workspace's remote {name:?}, so it could publish your inputs; \
             nothing was sent. Use a separate, private repository"
        );
    }
    Ok(())
}

fn ensure_outside(root: &Path, url: &str) -> Result<()> {
    let top = Git::new(root, &["rev-parse", "--show-toplevel"]).text()?;
    let top = Path::new(top.trim_end_matches('\n')).canonicalize()?;
    // The path itself may not exist, since git also tries it with `.git` added.
    let folder = as_path(url).ancestors().find_map(|folder| folder.canonicalize().ok());
    ensure!(
        !folder.is_some_and(|folder| folder.starts_with(top)),
        "the backup is inside this workspace's repository, where `git add` could publish it and \
         `git clean` could delete it; nothing was sent. Move it out, and run \
         `cargo xtask backup NEW_PATH`"
    );
    Ok(())
}

/// A later run may start in another folder, so a relative path would not do.
fn absolute(given: &str) -> Result<String> {
    if given.contains(':') {
        return Ok(given.to_owned());
    }
    // On Windows, git does not understand a canonical path.
    let path = if cfg!(windows) { path::absolute(given) } else { Path::new(given).canonicalize() };
    let path = path.with_context(|| format!("{given:?} is neither a URL nor a folder"))?;
    Ok(path.to_string_lossy().into_owned())
}

/// What the spellings of one repository's address have in common: the host and the path.
fn identity(root: &Path, url: &str) -> String {
    let (has_scheme, rest) = url.split_once("://").map_or((false, url), |(_, rest)| (true, rest));
    let place = if let Ok(folder) = root.join(rest).canonicalize() {
        folder.to_string_lossy().replace('\\', "/")
    } else {
        let (host, path) =
            rest.split_once(if has_scheme { '/' } else { ':' }).unwrap_or((rest, ""));
        let host = host.rsplit_once('@').map_or(host, |(_user, host)| host);
        let host = host.split_once(':').map_or(host, |(host, _port)| host);
        format!("{}/{}", host.trim_start_matches("www."), path.trim_start_matches('/'))
            .to_lowercase()
    };
    place.trim_end_matches('/').trim_end_matches(".git").trim_end_matches('/').to_owned()
}

#[cfg(test)]
mod tests {
    use testing::Folder;

    use super::*;

    #[test]
    fn every_spelling_of_an_address_is_the_same_repository() {
        let folder = Folder::default();
        let of = |url: &str| identity(&folder.path(""), url);
        for url in [
            "https://example.com/me/aoc",
            "https://me:secret@www.example.com/Me/AoC.git/",
            "git@example.com:me/aoc.git",
            "ssh://git@example.com:22/me/aoc",
        ] {
            assert_eq!(of(url), "example.com/me/aoc");
        }
        assert_eq!(of("git@example.com:me/aoc-inputs.git"), "example.com/me/aoc-inputs");

        folder.write("aoc/.git/HEAD", "");
        for url in ["./aoc/", "aoc/.git", &format!("file://{}", folder.path("aoc").display())] {
            assert_eq!(of(url), of("aoc"));
        }
    }
}
