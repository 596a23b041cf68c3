//! The environment variables that say where and how the site is reached.

use std::env;
use std::time::Duration;

use anyhow::Result;

use super::origin::Origin;

/// An environment variable that is set and not blank.
pub fn setting(name: &str) -> Option<String> {
    let value = env::var_os(name)?.to_string_lossy().trim().to_owned();
    (!value.is_empty()).then_some(value)
}

pub fn origin() -> Result<Origin> {
    setting("AOC_BASE_URL").as_deref().unwrap_or("https://adventofcode.com").parse()
}

/// A setting for tests, which would be impolite to the real site and so holds only on loopback.
pub fn stand_in_setting(name: &str) -> Option<String> {
    setting(name).filter(|_| origin().is_ok_and(|origin| origin.is_loopback))
}

/// The time since 1970 at a stand-in for the site.
pub fn stand_in_clock() -> Option<Duration> {
    Some(Duration::from_secs(stand_in_setting("AOC_NOW")?.parse::<u32>().ok()?.into()))
}
