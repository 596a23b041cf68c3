//! The client of adventofcode.com.

mod curl;
mod origin;
mod reply;
mod response;
mod token;

use std::time::Duration;
use std::{env, fs, thread};

use anyhow::{Context, Result, anyhow, ensure};
use common::{Day, Part};

use crate::calendar;
use crate::runner::Timeout;
use crate::workspace::{Lock, Workspace};
use origin::Origin;
use response::Response;
use token::Token;

pub use reply::{Bound, Reply};
pub use token::VARIABLES as TOKEN_VARIABLES;

/// The site's author asks for a few seconds between requests.
const GAP: Duration = Duration::from_secs(3);

pub struct Site<'a> {
    workspace: &'a Workspace,
    origin: Origin,
    token: Token,
    user_agent: String,
    timeout: Duration,
    gap: Duration,
}

impl<'a> Site<'a> {
    /// Reads the settings, and makes no request.
    pub fn new(workspace: &'a Workspace, Timeout { timeout }: Timeout) -> Result<Self> {
        let origin = setting("AOC_BASE_URL")
            .as_deref()
            .unwrap_or("https://adventofcode.com")
            .parse::<Origin>()?;
        let contact =
            setting("AOC_CONTACT").map(|contact| format!(" ({contact})")).unwrap_or_default();
        ensure!(!contact.contains(char::is_control), "AOC_CONTACT must be one plain line");
        let user_agent = format!("aoc-workspace-xtask/{}{contact}", env!("CARGO_PKG_VERSION"));
        let hurry = origin.is_loopback && setting("AOC_NO_GAP").is_some();
        let gap = if hurry { Duration::ZERO } else { GAP };
        Ok(Self { workspace, origin, token: Token::find()?, user_agent, timeout, gap })
    }

    pub fn input(&self, day: Day, lock: &Lock) -> Result<Vec<u8>> {
        reply::input(self.request(day, "/input", None, lock)?)
    }

    /// The answers of the parts that the account has solved, in order.
    pub fn solved(&self, day: Day, lock: &Lock) -> Result<Vec<String>> {
        reply::solved(&self.request(day, "", None, lock)?)
    }

    pub fn submit(&self, day: Day, part: Part, answer: &str, lock: &Lock) -> Result<Reply> {
        let form = format!("level={part}&answer={}", url_encode(answer));
        let response = self.request(day, "/answer", Some(&form), lock).map_err(|error| {
            anyhow!("{error:#}; the answer was not sent again, and `cargo xtask fetch {day}` shows if it counted")
        })?;
        // An unknown reply is shown, and a page could quote the request.
        let body = self.token.redact(&response.text()).into_bytes();
        reply::verdict(&Response { body, ..response })
    }

    /// The lock keeps the gap between the requests of separate commands too.
    fn request(&self, day: Day, page: &str, form: Option<&str>, _: &Lock) -> Result<Response> {
        let stamp = self.workspace.scratch("last-request")?;
        let last = fs::read_to_string(&stamp).ok().and_then(|millis| millis.parse().ok());
        let wait = last.and_then(|last| calendar::until(Duration::from_millis(last) + self.gap));
        thread::sleep(wait.unwrap_or_default().min(self.gap));
        let stamp_now = || fs::write(&stamp, calendar::now().as_millis().to_string());
        stamp_now().with_context(|| format!("cannot write {}", stamp.display()))?;

        let url = format!("{}/{}/day/{}{page}", self.origin.url, day.year, day.number);
        let response = curl::send(self, &url, form);
        // A reply in hand must not be lost to a failure here.
        let _ = stamp_now();
        Response::parse(&response?)
    }
}

/// An environment variable that is set and not blank.
fn setting(name: &str) -> Option<String> {
    let value = env::var_os(name)?.to_string_lossy().trim().to_owned();
    (!value.is_empty()).then_some(value)
}

fn url_encode(text: &str) -> String {
    let encode = |byte: u8| match byte {
        b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' | b'-' | b'.' | b'_' => {
            char::from(byte).to_string()
        }
        _ => format!("%{byte:02X}"),
    };
    text.bytes().map(encode).collect()
}
