//! The requests for a day's input, page and answer, with rate limiting.

use std::sync::Once;
use std::time::Duration;
use std::{fmt, fs, thread};

use anyhow::{Context, Result, bail, ensure};
use harness::{Day, Part, output};

use super::clock;
use super::curl::{self, NotSent, Request, Response};
use super::page::Page;
use super::reply::{self, Reply};
use super::settings::{self, Origin, setting};
use super::token::{Token, TokenError};
use crate::workspace::{Lock, Workspace};

/// The site's author asks for a few seconds between requests.
const GAP: Duration = Duration::from_secs(3);

/// A client for one day of the site.
pub struct Site<'a> {
    pub workspace: &'a Workspace,
    pub day: Day,
    origin: Origin,
    token: Token,
    contact: Option<String>,
    timeout: Duration,
}

#[derive(Debug)]
pub struct NotUnlocked;

impl fmt::Display for NotUnlocked {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the site has no such day, or it is not unlocked yet (HTTP 404)")
    }
}

impl<'a> Site<'a> {
    /// Checks the token, the settings and curl. It makes no request.
    pub fn new(workspace: &'a Workspace, day: Day, timeout: Duration) -> Result<Self> {
        let (origin, contact) = (settings::origin()?, setting("AOC_CONTACT"));
        let is_one_line = contact.as_ref().is_none_or(|text| !text.contains(char::is_control));
        ensure!(is_one_line, "AOC_CONTACT must be one line of text");
        let token = Token::find()?;
        curl::ensure_installed()?;
        Ok(Self { workspace, day, origin, token, contact, timeout })
    }

    pub fn input(&self, lock: &Lock) -> Result<Vec<u8>> {
        reply::input(self.download("/input", lock)?)
    }

    /// The puzzle, and the answers that the account has given.
    pub fn page(&self, lock: &Lock) -> Result<Page> {
        reply::puzzle_page(self.read_page(&self.download("", lock)?)?)
    }

    /// Returns the verdict, and the page that it was read from.
    pub fn submit(&self, part: Part, answer: &str, lock: &Lock) -> Result<(Reply, Page)> {
        let form = [("level", &*part.to_string()), ("answer", answer)];
        match self.request("/answer", &form, lock).and_then(|response| self.read_page(&response)) {
            Ok(page) => Ok((reply::to_answer(&page), page)),
            Err(error) if error.is::<NotSent>() => Err(error),
            Err(error) if error.downcast_ref().is_some_and(|it: &TokenError| it.is_certain) => {
                Err(error)
            }
            Err(error) => bail!(
                "{error:#}\nThe answer may have counted, and was not sent again; \
                 `cargo xtask fetch {}` shows if it was right",
                self.day
            ),
        }
    }

    fn download(&self, path: &str, lock: &Lock) -> Result<Response> {
        let response = self.request(path, &[], lock)?;
        self.ensure_success(&response)?;
        ensure!(
            response.is_framed,
            "the download may have been cut off: it came with no length and no chunking, so \
             nothing marks its end. A proxy is the likely cause"
        );
        Ok(response)
    }

    fn read_page(&self, response: &Response) -> Result<Page> {
        self.ensure_success(response)?;
        // The page is shown and saved, so remove the token in case the server echoed it.
        Ok(Page::parse(&self.token.redact(&response.text())))
    }

    fn ensure_success(&self, response: &Response) -> Result<()> {
        let text = response.text();
        let logged_out = text.contains("[Log In]") || text.contains("Please log in to get your");
        match response.status {
            status if logged_out || (300..=400).contains(&status) => {
                bail!(self.token.rejected_error())
            }
            200 => Ok(()),
            404 => bail!(NotUnlocked),
            500 => bail!(self.token.possibly_expired_error()),
            status => bail!("the site answered HTTP {status}"),
        }
    }

    /// Holding the lock makes the gap between requests apply across commands too.
    fn request(&self, path: &str, form: &[(&str, &str)], _: &Lock) -> Result<Response> {
        let gap = if settings::test_setting("AOC_NO_GAP").is_some() { Duration::ZERO } else { GAP };
        let scratch = self.workspace.scratch()?;
        let stamp = scratch.join("last-request");
        let last = fs::read_to_string(&stamp).ok().and_then(|millis| millis.parse().ok());
        let wait = last.and_then(|last| clock::until(Duration::from_millis(last) + gap));
        thread::sleep(wait.unwrap_or_default().min(gap));
        let stamp_now = || fs::write(&stamp, clock::now().as_millis().to_string());
        stamp_now().with_context(|| format!("cannot write {}", stamp.display()))?;

        let response = curl::send(&Request {
            url: &format!("{}/{}/day/{}{path}", self.origin.url, self.day.year, self.day.number),
            is_loopback: self.origin.is_loopback,
            user_agent: &self.user_agent(),
            cookie: &self.token.cookie(),
            form,
            timeout: self.timeout,
            scratch: &scratch,
        });
        // Ignore a failure here, so that the response is not lost.
        let _ = stamp_now();
        match response {
            // An error from after the request was sent could quote it.
            Err(error) if !error.is::<NotSent>() => bail!(self.token.redact(&format!("{error:#}"))),
            response => response,
        }
    }

    fn user_agent(&self) -> String {
        static ASK: Once = Once::new();
        let tool = concat!("aoc-workspace-xtask/", env!("CARGO_PKG_VERSION"));
        let Some(contact) = &self.contact else {
            ASK.call_once(|| {
                output::note(
                    "note: set AOC_CONTACT to your email address or a URL. The site's author asks tools to send a contact",
                );
            });
            return tool.to_owned();
        };
        format!("{tool} ({contact})")
    }
}
