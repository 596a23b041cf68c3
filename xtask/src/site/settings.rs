//! The environment variables that say where and how the site is reached.

use std::env;
use std::net::IpAddr;
use std::str::FromStr;

use anyhow::{Error, Result, ensure};

/// An environment variable that is set and not blank.
pub fn setting(name: &str) -> Option<String> {
    let value = env::var_os(name)?.to_string_lossy().trim().to_owned();
    (!value.is_empty()).then_some(value)
}

pub fn origin() -> Result<Origin> {
    setting("AOC_BASE_URL").as_deref().unwrap_or("https://adventofcode.com").parse()
}

/// A setting for tests. It applies only to a loopback server, never to the real site.
pub fn test_setting(name: &str) -> Option<String> {
    setting(name).filter(|_| origin().is_ok_and(|origin| origin.is_loopback))
}

/// Where requests go. Plain HTTP, which exposes the token, is allowed only on loopback.
pub struct Origin {
    pub url: String,
    pub is_loopback: bool,
}

impl FromStr for Origin {
    type Err = Error;

    fn from_str(url: &str) -> Result<Self> {
        let url = url.trim_end_matches('/');
        let (scheme, authority) = url.split_once("://").unwrap_or_default();
        let host = match authority.rsplit_once(':') {
            Some((host, port)) if port.parse::<u16>().is_ok() => host,
            _ => authority,
        };
        let address =
            host.strip_prefix('[').and_then(|host| host.strip_suffix(']')).unwrap_or(host);
        let is_loopback =
            host == "localhost" || address.parse().is_ok_and(|ip: IpAddr| ip.is_loopback());
        let is_plain = |c: char| c.is_ascii_alphanumeric() || ".-:[]".contains(c);
        ensure!(
            !host.is_empty()
                && authority.chars().all(is_plain)
                && (scheme == "https" || scheme == "http" && is_loopback),
            "AOC_BASE_URL must be https://HOST[:PORT]; plain http is for loopback only"
        );
        Ok(Self { url: url.to_owned(), is_loopback })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plain_http_is_for_loopback_only() {
        for url in ["http://127.0.0.1:80/", "http://localhost", "http://[::1]:8080", "http://[::1]"]
        {
            assert!(url.parse::<Origin>().unwrap().is_loopback, "{url}");
        }
        assert!(!"https://example.invalid".parse::<Origin>().unwrap().is_loopback);
        for url in [
            "http://example.invalid",
            "http://127.0.0.1.example.invalid",
            "http://localhost@example.invalid",
            "http://127.0.0.1:80@example.invalid",
            "http://example.invalid/127.0.0.1",
            "ftp://127.0.0.1",
            "127.0.0.1",
            "https://",
            "https://a\nb",
        ] {
            assert!(url.parse::<Origin>().is_err(), "{url}");
        }
    }
}
