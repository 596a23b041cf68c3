//! One request through the system's `curl`. A TLS crate would cost every first `verify` a minute
//! of CPU time to build.

use std::io::{ErrorKind, Read, Write};
use std::process::Stdio;

use anyhow::{Context, Result, bail, ensure};

use super::Site;
use crate::child;

const MAX_BYTES: u64 = 16 << 20;

/// The response, headers first. Redirects are not followed, and nothing is retried.
pub fn send(site: &Site, url: &str, form: Option<&str>) -> Result<Vec<u8>> {
    let mut command = child::command("curl");
    // `--disable` skips the user's `.curlrc`, which could turn on redirects, retries or a trace.
    command.args(["--disable", "--silent", "--show-error", "--globoff", "--config", "-"]);
    command.args(["--include", "--suppress-connect-headers"]);
    command.arg("--max-time").arg(site.timeout.as_secs_f64().clamp(0.001, 86_400.0).to_string());
    if site.origin.is_loopback {
        command.args(["--noproxy", "*"]);
    }
    let mut curl =
        match command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn() {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                bail!("`curl` is needed to reach the site, and is not installed or not on the PATH")
            }
            curl => curl.context("cannot run curl")?,
        };

    // On standard input, where other users cannot see the token as they can see arguments.
    let mut config = option("url", url) + &option("user-agent", &site.user_agent);
    config += &option("header", &format!("Cookie: {}", site.token.cookie()));
    config.extend(form.map(|form| option("data-raw", form)));
    let sent = curl.stdin.take().context("curl has no input")?.write_all(config.as_bytes());

    let mut response = Vec::new();
    let stdout = curl.stdout.take().context("curl has no output")?;
    // Closing the pipe at the limit stops curl.
    let read = stdout.take(MAX_BYTES + 1).read_to_end(&mut response);
    let done = curl.wait_with_output()?;
    ensure!(response.len() as u64 <= MAX_BYTES, "the reply is over the limit of 16 MiB");
    let cause = match done.status.code() {
        Some(0) => return Ok(sent.and(read).map(|_| response)?),
        Some(28) => "the request timed out",
        Some(18 | 52 | 56) => "the connection was dropped",
        _ => "the request failed",
    };
    bail!("{cause} ({})", site.token.redact(String::from_utf8_lossy(&done.stderr).trim()))
}

fn option(name: &str, value: &str) -> String {
    format!("{name} = \"{}\"\n", value.replace('\\', r"\\").replace('"', "\\\""))
}
