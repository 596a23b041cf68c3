//! What the site's responses mean. These functions are pure.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use common::input;
use itertools::Itertools;

use super::response::Response;
use super::token::HOW_TO_GET_ONE;

/// The site's reply to an answer.
#[derive(Debug, PartialEq)]
pub enum Reply {
    Right,
    Wrong {
        bound: Option<Bound>,
        wait: Option<Duration>,
    },
    TooSoon {
        left: Option<Duration>,
    },
    /// The part is already solved, or the one before it is not.
    WrongLevel,
    Unknown(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bound {
    TooHigh,
    TooLow,
}

impl Bound {
    pub const BOTH: [Self; 2] = [Self::TooHigh, Self::TooLow];

    pub fn name(self) -> &'static str {
        match self {
            Self::TooHigh => "too high",
            Self::TooLow => "too low",
        }
    }
}

pub fn input(response: Response) -> Result<Vec<u8>> {
    check_status(&response)?;
    let text = input::decode(response.body.clone())?;
    input::check(&text).context("the download is no input")?;
    let is_page =
        ["</html>", "</body>", "</h1>", "</article>"].iter().any(|tag| text.contains(tag));
    ensure!(!is_page, "the download is an HTML page, not an input");
    ensure!(response.is_framed || response.body.ends_with(b"\n"), "the download was cut off");
    Ok(response.body)
}

pub fn solved(response: &Response) -> Result<Vec<String>> {
    check_status(response)?;
    let page = response.text();
    let paragraphs = page.split("<p>Your puzzle answer was").skip(1);
    let answer = |paragraph| {
        let code = between(between(paragraph, "", "</p>")?, "<code>", "</code>")?;
        Some(plain_text(code))
    };
    paragraphs.map(answer).collect::<Option<_>>().context("the puzzle's page has an unknown form")
}

pub fn verdict(response: &Response) -> Result<Reply> {
    check_status(response)?;
    let page = response.text();
    let Some(article) = between(&page, "<article", "</article>") else {
        return Ok(unknown(&plain_text(&page)));
    };
    let text = plain_text(article.split_once('>').map_or(article, |(_, inside)| inside));
    let text = text.split_whitespace().join(" ");
    // The site quotes the guess, which could hold any marker.
    let said = text.split("(You guessed").next().unwrap_or_default();
    Ok(if said.contains("That's not the right answer") {
        let names = |bound: &Bound| said.contains(&format!("your answer is {}", bound.name()));
        let wait = between(&said.to_lowercase(), "please wait ", "minute").and_then(minutes);
        Reply::Wrong { bound: Bound::BOTH.into_iter().find(names), wait }
    } else if said.contains("That's the right answer") {
        Reply::Right
    } else if said.contains("You gave an answer too recently") {
        Reply::TooSoon { left: between(said, "You have ", " left to wait").and_then(time_left) }
    } else if said.contains("You don't seem to be solving the right level") {
        Reply::WrongLevel
    } else {
        unknown(&text)
    })
}

fn check_status(response: &Response) -> Result<()> {
    let text = response.text();
    let logged_out = text.contains("[Log In]") || text.contains("Please log in to get your");
    match response.status {
        status if logged_out || (300..400).contains(&status) => {
            bail!("the site refused your session token, which may have expired; {HOW_TO_GET_ONE}")
        }
        200 => Ok(()),
        404 => bail!("the site has no such day, or it is not unlocked yet (HTTP 404)"),
        status @ (400 | 500) => {
            bail!(
                "the site answered HTTP {status}, often the sign of a bad or expired session token"
            )
        }
        status => bail!("the site answered HTTP {status}"),
    }
}

fn unknown(text: &str) -> Reply {
    Reply::Unknown(text.split_whitespace().join(" ").chars().take(300).collect())
}

/// Such as `one` or `5`.
fn minutes(count: &str) -> Option<Duration> {
    let words = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    let spelled = (1..).zip(words).find(|&(_, word)| word == count.trim()).map(|(count, _)| count);
    Some(Duration::from_mins(spelled.or(count.trim().parse::<u16>().ok())?.into()))
}

/// Such as `3m 30s`.
fn time_left(text: &str) -> Option<Duration> {
    let units = [('h', 3600), ('m', 60), ('s', 1)];
    let seconds = |word: &str| {
        let (count, unit) =
            units.iter().find_map(|&(end, unit)| Some((word.strip_suffix(end)?, unit)))?;
        Some(Duration::from_secs(u64::from(count.parse::<u16>().ok()?) * unit))
    };
    text.split(' ').map(seconds).sum()
}

fn between<'a>(text: &'a str, before: &str, after: &str) -> Option<&'a str> {
    Some(text.split_once(before)?.1.split_once(after)?.0)
}

/// HTML without its tags, and with its entities decoded.
fn plain_text(html: &str) -> String {
    let mut pieces = html.split('<');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    text.extend(pieces.filter_map(|piece| Some(piece.split_once('>')?.1)));

    let mut pieces = text.split('&');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let decoded = piece.split_once(';').and_then(|(name, rest)| Some((entity(name)?, rest)));
        let (c, rest) = decoded.unwrap_or(('&', piece));
        plain.push(c);
        plain.push_str(rest);
    }
    plain
}

fn entity(name: &str) -> Option<char> {
    let named = [("amp", '&'), ("lt", '<'), ("gt", '>'), ("quot", '"'), ("apos", '\'')];
    let Some(number) = name.strip_prefix('#') else {
        return named.into_iter().find(|&(known, _)| known == name).map(|(_, c)| c);
    };
    let (digits, radix) = number.strip_prefix(['x', 'X']).map_or((number, 10), |hex| (hex, 16));
    char::from_u32(u32::from_str_radix(digits, radix).ok()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ok(body: &str) -> Response {
        Response { status: 200, is_framed: true, body: body.into() }
    }

    #[test]
    fn verdicts_go_by_whole_markers() {
        let seconds = |count| Some(Duration::from_secs(count));
        let wrong = |bound, wait| Reply::Wrong { bound, wait };
        for (article, reply) in [
            ("That&apos;s the right answer! <a href=\"/\">Back</a>", Reply::Right),
            (
                "That's not the right answer; your answer is too low.  Please wait one minute.",
                wrong(Some(Bound::TooLow), seconds(60)),
            ),
            (
                "That's not the right answer; your answer is too high, please wait 5 minutes.",
                wrong(Some(Bound::TooHigh), seconds(300)),
            ),
            (
                "That's not the right answer, but the right answer for someone else.",
                wrong(None, None),
            ),
            (
                "That's not the right answer. (You guessed <code>your answer is too low</code>.)",
                wrong(None, None),
            ),
            (
                "That's not the right answer. Please wait 99999999999999999999 minutes",
                wrong(None, None),
            ),
            (
                "You gave an answer too recently.  You have 3m 30s left to wait.",
                Reply::TooSoon { left: seconds(210) },
            ),
            ("You gave an answer too recently", Reply::TooSoon { left: None }),
            ("You don't seem to be solving the right level.", Reply::WrongLevel),
            ("Some <em>other</em>\n news", Reply::Unknown("Some other news".to_owned())),
        ] {
            let page = format!(
                "<p>That's the right answer</p><main><article><p>{article}</p></article></main>"
            );
            assert_eq!(verdict(&ok(&page)).unwrap(), reply);
        }
    }

    #[test]
    fn solved_answers_are_read_in_order_and_decoded() {
        let page = "<p><code>1</code></p><p>Your puzzle answer was <code>a&amp;lt;  &#x27;&#34;&b</code>.</p>\
                    <p>Your puzzle answer was <code>42</code>.</p>";
        assert_eq!(solved(&ok(page)).unwrap(), ["a&lt;  '\"&b", "42"]);
        assert!(solved(&ok("<p>Your puzzle answer was lost.</p><code>7</code>")).is_err());
    }
}
