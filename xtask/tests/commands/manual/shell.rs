//! Runs the manual's shell commands.

use testing::{Done, Finish};

use crate::scratch::{Scratch, has, is_installed, note_skipped};

const PRELUDE: &str = r#"
set -e
cargo() { if [ "$1" = xtask ]; then shift; "$XTASK" "$@"; else "$CARGO" "$@"; fi; }
[ -z "$BASH_VERSION" ] || export -f cargo
"#;

/// A scratch workspace whose user has set up git. `None` if git, bash or cargo is missing.
pub fn with_git() -> Option<Scratch> {
    let scratch = Scratch::new().filter(|_| has("git") && has("bash"))?;
    scratch.write("home/.gitconfig", "[user]\nname = Test\nemail = test@example.invalid\n");
    scratch.write(".gitignore", scratch.read(".gitignore").unwrap() + "/home\n");
    Some(scratch)
}

/// Bash and zsh. GitHub's runners have zsh only on macOS, so bash stands in for it, even in CI.
pub fn both() -> [&'static str; 2] {
    if is_installed("zsh") {
        return ["bash", "zsh"];
    }
    note_skipped("checks that need zsh");
    ["bash"; 2]
}

/// Runs `script` in `folder` of the workspace, and stops at the first command that fails.
pub fn run(scratch: &Scratch, folder: &str, script: &str) -> Done {
    run_with("bash", scratch, folder, script)
}

pub fn run_with(shell: &str, scratch: &Scratch, folder: &str, script: &str) -> Done {
    let mut shell = scratch.command(shell, "-c");
    shell.arg(format!("{PRELUDE}{script}")).current_dir(scratch.path(folder));
    shell.env("LC_ALL", "C").env("XTASK", env!("CARGO_BIN_EXE_xtask")).finish()
}
