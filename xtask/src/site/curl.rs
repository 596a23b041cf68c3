//! Makes one request with the system's `curl`. An HTTP crate with TLS would add 20 to 40 CPU
//! seconds to the first build.

use std::borrow::Cow;
use std::io::{ErrorKind, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{fmt, fs};

use anyhow::{Context, Error, Result, anyhow, bail, ensure};

use crate::process;

const MAX_BYTES: u64 = 16 << 20;

/// Makes curl end its standard error with the proxy's status and the time that it took to connect.
const WRITE_OUT: &str = r"%{stderr}\n%{http_connect} %{time_connect}";

/// The exit codes with which curl gives up before it sends a request: it cannot resolve a name or
/// connect, or the TLS or proxy handshake fails.
const NOT_CONNECTED: [i32; 13] = [5, 6, 7, 35, 51, 58, 59, 60, 77, 82, 83, 91, 97];
const TIMED_OUT: i32 = 28;

/// The curl that comes with Windows ignores `CURL_CA_BUNDLE`.
const CERTIFICATE_ADVICE: &str = if cfg!(windows) {
    "Add your own certificates to Windows' certificate store"
} else {
    "For your own certificates, set CURL_CA_BUNDLE"
};

/// The request never left this machine.
#[derive(Debug)]
pub struct NotSent(String);

impl fmt::Display for NotSent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "cannot connect to the site, so nothing was sent ({})\nxtask does not read `.curlrc`. \
             For a proxy, set HTTPS_PROXY. {CERTIFICATE_ADVICE}",
            self.0
        )
    }
}

pub struct Request<'a> {
    pub url: &'a str,
    pub is_loopback: bool,
    pub user_agent: &'a str,
    pub cookie: &'a str,
    /// With any field, the request is a POST.
    pub form: &'a [(&'a str, &'a str)],
    pub timeout: Duration,
    /// Where the response's headers may be kept for a moment.
    pub scratch: &'a Path,
}

pub struct Response {
    pub status: u16,
    pub content_type: String,
    /// Whether a length or chunking marks the end of the body, so that curl would notice a
    /// truncated one.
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
    // Over HTTP/2, curl reports success for a reply without a length that was cut off.
    command.arg("--http1.1");
    let headers = tempfile::NamedTempFile::new_in(request.scratch)?.into_temp_path();
    command.arg("--dump-header").arg(&headers).arg("--suppress-connect-headers");
    command.args(["--write-out", WRITE_OUT]);
    command.arg("--max-time").arg(request.timeout.as_secs_f64().clamp(0.001, 86_400.0).to_string());
    if request.is_loopback {
        command.args(["--noproxy", "*"]);
    }
    let mut curl = start(&mut command)?;
    // The token goes on standard input, since other users can see a process's arguments.
    let sent =
        curl.stdin.take().context("curl has no input")?.write_all(config(request).as_bytes());

    let mut output = Vec::new();
    let stdout = curl.stdout.take().context("curl has no output")?;
    // Closing the pipe at the limit stops curl.
    let read = stdout.take(MAX_BYTES + 1).read_to_end(&mut output);
    let done = curl.wait_with_output()?;
    ensure!(output.len() as u64 <= MAX_BYTES, "the reply is over the limit of 16 MiB");
    if !done.status.success() {
        return Err(failure(done.status.code(), &String::from_utf8_lossy(&done.stderr)));
    }
    sent.and(read)?;
    let headers = fs::read(&headers).context("cannot read the response's headers")?;
    response(&String::from_utf8_lossy(&headers), output)
}

fn failure(exit_code: Option<i32>, stderr: &str) -> Error {
    let message = stderr.lines().next().unwrap_or_default();
    let last_line = stderr.lines().next_back().unwrap_or_default();
    let (proxy_status, connect_time) = last_line.split_once(' ').unwrap_or_default();
    let has_proxy_refused = proxy_status.parse().is_ok_and(|status: u16| status >= 300);
    let cause = match exit_code {
        Some(code) if has_proxy_refused || NOT_CONNECTED.contains(&code) => None,
        Some(TIMED_OUT) if connect_time.parse() == Ok(0.0) => None,
        Some(TIMED_OUT) => Some("the request timed out"),
        Some(18 | 52 | 56) => Some("the connection was dropped"),
        _ => Some("the request failed"),
    };
    match cause {
        Some(cause) => anyhow!("{cause} ({message})"),
        None => anyhow!(NotSent(message.to_owned())),
    }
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

/// `headers` may have interim responses before the real one, and trailers after it.
fn response(headers: &str, body: Vec<u8>) -> Result<Response> {
    let headers = headers.to_ascii_lowercase().replace('\r', "");
    let block = headers.split("\n\n").filter(|block| block.starts_with("http/")).last();
    let block = block.context("the reply is not HTTP")?;
    let header = |name: &str| {
        block.lines().find_map(|line| Some(line.strip_prefix(name)?.strip_prefix(':')?.trim()))
    };
    let status = block.split_whitespace().nth(1).and_then(|status| status.parse().ok());
    let is_framed = header("content-length").is_some_and(|length| length.parse() == Ok(body.len()))
        || header("transfer-encoding").is_some_and(|codings| codings.ends_with("chunked"));
    Ok(Response {
        status: status.context("the reply is not HTTP")?,
        content_type: header("content-type").unwrap_or_default().to_owned(),
        is_framed,
        body,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_final_headers_mark_the_end_of_a_body() {
        for (headers, is_framed) in [
            ("HTTP/2 200 \r\n\r\n", false),
            ("HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\n", true),
            ("HTTP/1.1 200 OK\nTransfer-Encoding: Chunked\n\nX-Sum: 1\n", true),
            ("HTTP/1.1 103 -\r\nContent-Length: 2\r\n\r\nHTTP/1.1 200 OK\r\n\r\n", false),
            ("HTTP/1.1 200 OK\r\nTransfer-Encoding: identity\r\nContent-Length: x\r\n\r\n", false),
        ] {
            let response = response(headers, b"ab".to_vec()).unwrap();
            assert_eq!((response.status, response.is_framed), (200, is_framed), "{headers}");
        }
    }

    #[test]
    fn a_request_counts_as_not_sent_only_if_curl_never_got_through() {
        for (code, facts, is_not_sent) in [
            (60, "000 0.010000", true),
            (56, "403 0.010000", true),
            (28, "000 0.000000", true),
            (28, "200 0.010000", false),
            (56, "200 0.010000", false),
            (28, "", false),
        ] {
            let error = failure(Some(code), &format!("curl: why\n\n{facts}"));
            assert_eq!(error.is::<NotSent>(), is_not_sent, "{code} {facts}");
        }
    }
}
