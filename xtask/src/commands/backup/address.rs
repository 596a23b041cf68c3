//! The backup's address. It is kept in the workspace's git config, which `git clean` leaves alone.

use std::path::{self, Path};

use anyhow::{Context, Result, ensure};

use super::git::Git;

pub struct Address<'a> {
    pub url: String,
    root: &'a Path,
    config_key: String,
    is_remembered: bool,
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
        let stored = stored.strip_suffix('\n');
        let url = match given {
            Some(given) => absolute(given)?,
            None => stored.map(str::to_owned).context(
                "this workspace has no backup yet; create an empty private repository, and run \
                 `cargo xtask backup URL`",
            )?,
        };
        let address = Self { is_remembered: stored == Some(&url), url, root, config_key };
        address.ensure_not_a_remote()?;
        Ok(address)
    }

    pub fn remember(&self) -> Result<()> {
        if !self.is_remembered {
            let set = Git::new(self.root, &["config", "--local", &self.config_key, &self.url]);
            set.bytes().context("the backup is done, but cannot remember its address")?;
        }
        Ok(())
    }

    fn ensure_not_a_remote(&self) -> Result<()> {
        // Both commands expand the user's `insteadOf` aliases, and neither uses the network.
        let url = Git::new(self.root, &["ls-remote", "--get-url", "--", &self.url]).text()?;
        let remotes = Git::new(self.root, &["remote", "--verbose"]).text()?;
        let backup = identity(self.root, url.trim_end());
        for (name, rest) in remotes.lines().filter_map(|line| line.split_once('\t')) {
            // A line ends in ` (fetch)` or ` (push)`.
            let remote = rest.rsplit_once(" (").map_or(rest, |(remote, _)| remote);
            ensure!(
                identity(self.root, remote) != backup,
                "that address is this workspace's remote {name:?}, so it could publish your inputs; \
                 nothing was sent. Use a separate, private repository"
            );
        }
        Ok(())
    }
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
