//! Asks the user before sending against a likely answer.

use std::io::{self, IsTerminal};

use anyhow::{Result, ensure};
use harness::output;

use super::submission::Submission;

/// On a terminal, asks whether to go on although the day does not give a likely answer. Returns
/// whether it asked.
pub fn confirm(submission: &Submission, force: bool) -> Result<bool> {
    // A likely answer is only a guess, so it must not stop a script.
    let is_terminal = io::stdin().is_terminal() && io::stderr().is_terminal();
    if force || submission.mismatches.is_empty() || !is_terminal {
        return Ok(false);
    }
    output::note(format_args!("Send {} anyway? Type y to send.", submission.answer));
    let reply = io::stdin().lines().next().transpose()?.unwrap_or_default();
    ensure!(reply.trim().eq_ignore_ascii_case("y"), "you did not answer y");
    Ok(true)
}
