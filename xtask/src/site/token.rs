//! The session token, from where the users of aoc-cli and aocd keep it.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use common::input;

use super::setting;

pub const VARIABLES: [&str; 2] = ["ADVENT_OF_CODE_SESSION", "AOC_SESSION"];

pub const HOW_TO_GET_ONE: &str = "log in to adventofcode.com, copy the `session` cookie from your \
    browser's developer tools, and save it in ~/.adventofcode.session or set AOC_SESSION";

/// Hex digits. It has no `Debug` or `Display`, so that it cannot be printed by accident.
pub struct Token(String);

impl Token {
    pub fn find() -> Result<Self> {
        for variable in VARIABLES {
            if let Some(pasted) = setting(variable) {
                return Self::parse(&pasted).context(variable);
            }
        }
        for file in files().iter().filter(|file| file.exists()) {
            let named = || file.display().to_string();
            let pasted = input::read_file(file).with_context(named)?;
            if !pasted.is_empty() {
                return Self::parse(&pasted).with_context(named);
            }
        }
        bail!("there is no session token: {HOW_TO_GET_ONE}")
    }

    pub fn cookie(&self) -> String {
        format!("session={}", self.0)
    }

    pub fn redact(&self, text: &str) -> String {
        text.replace(&self.0, "[token]")
    }

    fn parse(pasted: &str) -> Result<Self> {
        let pasted = pasted.trim();
        let digits = pasted.strip_prefix("session=").unwrap_or(pasted).trim();
        let is_hex = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
        ensure!(is_hex, "the session token must be only hex digits; {HOW_TO_GET_ONE}");
        Ok(Self(digits.to_owned()))
    }
}

fn files() -> Vec<PathBuf> {
    let home = env::home_dir();
    let in_home = |path| Some(home.as_ref()?.join(path));
    let config = if cfg!(windows) {
        setting("APPDATA").map(PathBuf::from)
    } else if cfg!(target_os = "macos") {
        in_home("Library/Application Support")
    } else {
        setting("XDG_CONFIG_HOME").map(PathBuf::from).or_else(|| in_home(".config"))
    };
    let aocd = setting("AOCD_CONFIG_DIR").or_else(|| setting("AOCD_DIR"));
    let files = [
        in_home(".adventofcode.session"),
        config.map(|config| config.join("adventofcode.session")),
        aocd.map(|folder| Path::new(&folder).join("token")),
        in_home(".config/aocd/token"),
    ];
    files.into_iter().flatten().collect()
}
