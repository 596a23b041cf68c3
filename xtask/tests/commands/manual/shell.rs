//! Runs the manual's shell commands.

use std::env;

use testing::{Done, Finish};

use crate::scratch::{Scratch, has};

const PRELUDE: &str = r#"
set -e
cargo() { if [ "$1" = xtask ]; then shift; "$XTASK" "$@"; else "$CARGO" "$@"; fi; }
export -f cargo
"#;

/// A scratch workspace whose user has set up git. `None` if git, bash or cargo is missing.
pub fn with_git() -> Option<Scratch> {
    let scratch = Scratch::new().filter(|_| has("git") && has("bash"))?;
    scratch.write("home/.gitconfig", "[user]\nname = Test\nemail = test@example.invalid\n");
    scratch.write(".gitignore", scratch.read(".gitignore").unwrap() + "/home\n");
    Some(scratch)
}

/// Runs `script` in `folder` of the workspace, and stops at the first command that fails.
pub fn run(scratch: &Scratch, folder: &str, script: &str) -> Done {
    let mut shell = scratch.command("bash", "-c");
    shell.arg(format!("{PRELUDE}{script}")).current_dir(scratch.path(folder));
    // Under a git hook, these would point at the real repository.
    for (name, _) in env::vars_os() {
        if name.as_encoded_bytes().starts_with(b"GIT_") {
            shell.env_remove(name);
        }
    }
    shell.env("GIT_CONFIG_NOSYSTEM", "1").env("LC_ALL", "C");
    shell.env("XTASK", env!("CARGO_BIN_EXE_xtask")).finish()
}
