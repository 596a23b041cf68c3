//! One request through the system's `curl`. A TLS crate would cost every first `verify` a minute
//! of CPU time to build.

use std::borrow::Cow;
use std::io::{ErrorKind, Read, Write};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;

use crate::process;

const MAX_BYTES: u64 = 16 << 20;

/// What curl writes after the body, a line each. Before 7.84 it has no `%header`, so a cut-off
/// download of unstated length goes unnoticed.
const FACTS: &str = r"\n%{http_code}\n%{content_type}\n%{http_version}\n%header{content-length}%header{transfer-encoding}";

pub struct Request<'a> {
    pub url: &'a str,
    pub is_loopback: bool,
    pub user_agent: &'a str,
    pub cookie: &'a str,
    /// With any field, the request is a POST.
    pub form: &'a [(&'a str, &'a str)],
    pub timeout: Duration,
}

pub struct Response {
    pub status: u16,
    pub content_type: String,
    /// Whether the protocol marks the body's end, so that curl would have noticed a cut.
    pub is_framed: bool,
    pub body: Vec<u8>,
}

impl Response {
    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.body)
    }
}

pub fn ensure_installed() -> Result<()> {
    start(process::command("curl").arg("--version"))?.wait_with_output()?;
    Ok(())
}

/// Redirects are not followed, and nothing is retried.
pub fn send(request: &Request) -> Result<Response> {
    let mut command = process::command("curl");
    // `--disable` skips the user's `.curlrc`, which could turn on redirects, retries or a trace.
    command.args(["--disable", "--silent", "--show-error", "--globoff", "--config", "-"]);
    command.args(["--write-out", FACTS]);
    command.arg("--max-time").arg(request.timeout.as_secs_f64().clamp(0.001, 86_400.0).to_string());
    if request.is_loopback {
        command.args(["--noproxy", "*"]);
    }
    let mut curl = start(&mut command)?;
    // On standard input, where other users cannot see the token as they can see arguments.
    let sent =
        curl.stdin.take().context("curl has no input")?.write_all(config(request).as_bytes());

    let mut output = Vec::new();
    let stdout = curl.stdout.take().context("curl has no output")?;
    // Closing the pipe at the limit stops curl.
    let read = stdout.take(MAX_BYTES + 1).read_to_end(&mut output);
    let done = curl.wait_with_output()?;
    ensure!(output.len() as u64 <= MAX_BYTES, "the reply is over the limit of 16 MiB");
    let cause = match done.status.code() {
        Some(0) => return response(&sent.and(read).map(|_| output)?),
        Some(28) => "the request timed out",
        Some(18 | 52 | 56) => "the connection was dropped",
        _ => "the request failed",
    };
    bail!("{cause} ({})", String::from_utf8_lossy(&done.stderr).lines().next().unwrap_or_default())
}

fn start(curl: &mut Command) -> Result<Child> {
    match curl.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn() {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            bail!("`curl` is needed to reach the site, and is not installed or not on the PATH")
        }
        curl => curl.context("cannot run curl"),
    }
}

fn config(request: &Request) -> String {
    let option = |name, value: &str| {
        format!("{name} = \"{}\"\n", value.replace('\\', r"\\").replace('"', "\\\""))
    };
    let mut config = option("url", request.url) + &option("user-agent", request.user_agent);
    config += &option("header", &format!("Cookie: {}", request.cookie));
    for (name, value) in request.form {
        config += &option("data-urlencode", &format!("{name}={value}"));
    }
    config
}

/// `output` is the body, and then the [`FACTS`].
fn response(output: &[u8]) -> Result<Response> {
    let lines = output.rsplitn(5, |&byte| byte == b'\n').collect_array();
    let [facts @ .., body]: [_; 5] = lines.context("curl did not say how the request went")?;
    let [framing, version, content_type, status] = facts.map(String::from_utf8_lossy);
    Ok(Response {
        status: status.trim().parse().context("the reply is not HTTP")?,
        content_type: content_type.to_ascii_lowercase(),
        is_framed: !version.starts_with('1') || !framing.is_empty(),
        body: body.to_vec(),
    })
}
