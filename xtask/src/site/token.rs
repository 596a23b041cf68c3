//! Finds the session token, in the same places as aoc-cli and aocd.

use std::path::{Path, PathBuf};
use std::{env, fmt};

use anyhow::{Context, Result, bail, ensure};
use harness::input;

use super::settings::setting;
use crate::process::TOKEN_VARIABLES;

const HOW_TO_GET_ONE: &str =
    "log in to adventofcode.com, copy the `session` cookie from your browser's developer tools";

/// It has no `Debug` or `Display`, so that it cannot be printed by accident.
pub struct Token {
    digits: String,
    source: Source,
}

enum Source {
    Variable(&'static str),
    File(PathBuf),
}

/// The site did not accept the token.
#[derive(Debug)]
pub struct TokenError {
    /// False if the cause may be a server error instead.
    pub is_certain: bool,
    message: String,
}

impl Token {
    pub fn find() -> Result<Self> {
        for variable in TOKEN_VARIABLES {
            if let Some(pasted) = setting(variable) {
                return Self::parse(&pasted, Source::Variable(variable));
            }
        }
        for file in files().into_iter().filter(|file| file.exists()) {
            let pasted = input::read_file(&file).with_context(|| file.display().to_string())?;
            if !pasted.is_empty() {
                return Self::parse(&pasted, Source::File(file));
            }
        }
        bail!(
            "there is no session token: {HOW_TO_GET_ONE}, and save it in ~/.adventofcode.session or set AOC_SESSION"
        )
    }

    pub fn cookie(&self) -> String {
        format!("session={}", self.digits)
    }

    pub fn redact(&self, text: &str) -> String {
        // A real token is much longer. Hiding a short one could garble the puzzle's own words.
        if self.digits.len() < 8 { text.to_owned() } else { text.replace(&self.digits, "[token]") }
    }

    pub fn rejected_error(&self) -> TokenError {
        let message =
            format!("the site refused the session token {}", self.source.describe_with_advice());
        TokenError { is_certain: true, message }
    }

    pub fn possibly_expired_error(&self) -> TokenError {
        let message = format!(
            "the site answered HTTP 500, which often means an expired session token. Your token is {}",
            self.source.describe_with_advice()
        );
        TokenError { is_certain: false, message }
    }

    /// Uses only the first word, since aocd writes a note after the token.
    fn parse(pasted: &str, source: Source) -> Result<Self> {
        let pasted = pasted.trim();
        let mut words = pasted.strip_prefix("session=").unwrap_or(pasted).split_whitespace();
        let digits = words.next().unwrap_or_default().to_owned();
        let is_hex = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
        ensure!(
            is_hex,
            "a session token has only hex digits. The invalid one is {}",
            source.describe_with_advice()
        );
        Ok(Self { digits, source })
    }
}

impl Source {
    fn describe_with_advice(&self) -> String {
        match self {
            Self::Variable(name) => format!(
                "from the variable {name}. To renew it, {HOW_TO_GET_ONE}, and set {name} to that. \
                 Or unset {name}, which takes priority over any token file"
            ),
            Self::File(path) => {
                format!(
                    "from {}. To renew it, {HOW_TO_GET_ONE}, and save it in that file",
                    path.display()
                )
            }
        }
    }
}

impl fmt::Display for TokenError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for TokenError {}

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
    // A shell leaves a `~` in quotes as it is, and aocd expands it.
    let expand_tilde = |path: PathBuf| match path.strip_prefix("~") {
        Ok(rest) => Some(home.as_ref()?.join(rest)),
        Err(_) => Some(path),
    };
    let files = [
        in_home(".adventofcode.session"),
        config.map(|config| config.join("adventofcode.session")),
        aocd.map(|folder| Path::new(&folder).join("token")).and_then(expand_tilde),
        in_home(".config/aocd/token"),
    ];
    files.into_iter().flatten().collect()
}
