//! Asks the backup's host whether anyone can read the repository.

use std::process::Stdio;

use anyhow::{Result, bail};

use crate::process;

const TIMEOUT_SECONDS: &str = "5";

/// The status and type of the reply with which a host starts a clone.
const READABLE: &str = "200 application/x-git-upload-pack-advertisement";

#[derive(Clone, Copy, PartialEq)]
pub enum Privacy {
    /// The backup is a folder, or its host turned away a request with no login.
    Private,
    Unknown,
}

/// `url` is the address that git uses, after `insteadOf`.
pub fn ensure_not_public(url: &str) -> Result<Privacy> {
    let Some(url) = web_address(url) else { return Ok(Privacy::Private) };
    // Git would log in through `.netrc` or `http.extraHeader`, and so would curl through `.curlrc`.
    let mut curl = process::command("curl");
    curl.args(["--disable", "--silent", "--globoff", "--max-time", TIMEOUT_SECONDS]);
    // A renamed repository redirects.
    curl.args(["--location", "--write-out", "%{stderr}%{http_code} %{content_type}"]);
    curl.arg(format!("{}/info/refs?service=git-upload-pack", url.trim_end_matches('/')));
    let reply = curl.stdout(Stdio::null()).output().map(|done| done.stderr).unwrap_or_default();
    let reply = String::from_utf8_lossy(&reply).to_ascii_lowercase();
    if reply.starts_with(READABLE) {
        bail!(
            "anyone can read that repository without logging in, so nothing was sent. Make it \
             private on your git host, and run this command again"
        );
    }
    match reply.split(' ').next() {
        Some("401" | "403" | "404") => Ok(Privacy::Private),
        _ => Ok(Privacy::Unknown),
    }
}

/// Where a visitor would find the repository, or `None` for a folder.
fn web_address(url: &str) -> Option<String> {
    let (scheme, host, path) = match url.split_once("://") {
        Some(("file", _)) => return None,
        Some((scheme, rest)) => {
            let (host, path) = rest.split_once('/').unwrap_or((rest, ""));
            (scheme, host, path)
        }
        None => {
            // This is `HOST:PATH`, where the host may be an IPv6 address in brackets.
            let colon = url.find("]:").map(|bracket| bracket + 1).or(url.find(':'))?;
            let (host, path) = (&url[..colon], &url[colon + 1..]);
            let is_drive = host.len() == 1 && path.starts_with(['/', '\\']);
            if is_drive || host.contains(['/', '\\']) {
                return None;
            }
            ("ssh", host, path.trim_start_matches('/'))
        }
    };
    let host = host.rsplit_once('@').map_or(host, |(_login, host)| host);
    if matches!(scheme, "http" | "https") {
        return Some(format!("{scheme}://{host}/{path}"));
    }
    let with_port = host.rsplit_once(':').filter(|_| !host.ends_with(']'));
    let host = with_port.map_or(host, |(host, _ssh_port)| host);
    Some(format!("https://{host}/{path}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_host_is_asked_without_the_login_or_sshs_port_and_a_folder_is_not_asked() {
        for (url, expected) in [
            ("https://example.com/@me/a.git", "https://example.com/@me/a.git"),
            ("https://me:p@ss@example.com:3000/me/a", "https://example.com:3000/me/a"),
            ("http://token@[::1]:3000/me/a", "http://[::1]:3000/me/a"),
            ("ssh://git@example.com:2222/me/a.git", "https://example.com/me/a.git"),
            ("git+ssh://example.com/me/a", "https://example.com/me/a"),
            ("ssh://git@[::1]:2222/me/a", "https://[::1]/me/a"),
            ("git@example.com:me/a.git", "https://example.com/me/a.git"),
            ("example.com:/me/a", "https://example.com/me/a"),
            ("git@[::1]:me/a", "https://[::1]/me/a"),
            ("g:me/a", "https://g/me/a"),
        ] {
            assert_eq!(web_address(url).as_deref(), Some(expected));
        }
        for folder in
            ["/a", "/a:b/c", "file:///a", r"E:\backup", "E:/backup", r"\\?\E:\a", r"\\a\b"]
        {
            assert_eq!(web_address(folder), None, "{folder}");
        }
    }
}
