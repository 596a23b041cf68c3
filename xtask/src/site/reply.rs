//! What the site's responses mean. These functions are pure.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use harness::input;
use humantime::parse_duration;

use super::curl::Response;
use super::page::Page;
use crate::inputs::guesses::Bound;
use crate::terminal::one_line;

/// The site's reply to an answer.
#[derive(Debug, PartialEq)]
pub struct Reply {
    pub verdict: Verdict,
    /// How long the site will refuse further answers.
    pub wait: Option<Duration>,
}

#[derive(Debug, PartialEq)]
pub enum Verdict {
    /// Also used when the event's last star is awarded.
    Right,
    Wrong {
        bound: Option<Bound>,
        /// Whether it is right for another account's input.
        is_for_another_account: bool,
    },
    TooSoon,
    /// The part is already solved, or the one before it is not.
    WrongLevel,
    Unknown(String),
}

pub fn input(response: Response) -> Result<Vec<u8>> {
    let text = input::decode(response.body.clone())?;
    input::check(&text).context("the download is not a puzzle input")?;
    let text = text.to_ascii_lowercase();
    let is_page = response.content_type.contains("html")
        || ["</html>", "</body>", "</h1>", "</article>"].iter().any(|tag| text.contains(tag));
    ensure!(!is_page, "the download is an HTML page, not an input");
    Ok(response.body)
}

/// Rejects a page with no puzzle. A network's sign-in page also has status 200, and may have an
/// article.
pub fn puzzle_page(page: Page) -> Result<Page> {
    let has_code = page.articles.iter().flatten().any(|block| !block.codes().is_empty());
    ensure!(
        has_code || !page.articles.is_empty() && page.html.contains("day-desc"),
        "the page has no puzzle, so your network may want you to sign in first. It says: {}",
        one_line(&page.main_text())
    );
    Ok(page)
}

/// The answers of the parts that the account has solved, in order.
pub fn solved(page: &Page) -> Result<Vec<String>> {
    (page.outside_articles.iter())
        .filter(|block| block.text().starts_with("Your puzzle answer was"))
        .map(|block| {
            block.codes().into_iter().next().context("the puzzle's page has an unexpected format")
        })
        .collect()
}

pub fn to_answer(page: &Page) -> Reply {
    let text = page.main_text();
    // The site quotes the submitted answer, which could contain any of these phrases.
    let verdict_text =
        text.split("(You guessed").next().filter(|_| !page.articles.is_empty()).unwrap_or_default();
    let verdict = if verdict_text.contains("That's not the right answer") {
        let names =
            |bound: &Bound| verdict_text.contains(&format!("your answer is {}", bound.name()));
        let is_for_another_account = verdict_text.contains("right answer for someone else");
        Verdict::Wrong { bound: Bound::BOTH.into_iter().find(names), is_for_another_account }
    } else if verdict_text.contains("That's the right answer")
        || verdict_text.contains("You've finished every puzzle")
    {
        Verdict::Right
    } else if verdict_text.contains("You gave an answer too recently") {
        Verdict::TooSoon
    } else if verdict_text.contains("You don't seem to be solving the right level") {
        Verdict::WrongLevel
    } else {
        Verdict::Unknown(text.chars().take(300).collect())
    };
    let left =
        between(verdict_text, "You have ", " left to wait").and_then(|it| parse_duration(it).ok());
    let wait =
        left.or_else(|| minutes(between(&verdict_text.to_lowercase(), "please wait ", "minute")?));
    // A wait of a day or more must be a parsing mistake, and would block the user.
    Reply { verdict, wait: wait.filter(|&wait| wait < Duration::from_hours(24)) }
}

/// Such as `one` or `5`.
fn minutes(count: &str) -> Option<Duration> {
    let words = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    let spelled = (1..).zip(words).find(|&(_, word)| word == count.trim()).map(|(count, _)| count);
    Some(Duration::from_mins(spelled.or(count.trim().parse::<u16>().ok())?.into()))
}

fn between<'a>(text: &'a str, before: &str, after: &str) -> Option<&'a str> {
    Some(text.split_once(before)?.1.split_once(after)?.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_verdict_needs_the_sites_whole_phrase() {
        let seconds = |count| Some(Duration::from_secs(count));
        let reply = |verdict, wait| Reply { verdict, wait };
        let wrong =
            |bound, wait| reply(Verdict::Wrong { bound, is_for_another_account: false }, wait);
        for (article, reply) in [
            ("That&apos;s the right answer! <a href=\"/\">Back</a>", reply(Verdict::Right, None)),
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
                reply(Verdict::Wrong { bound: None, is_for_another_account: true }, None),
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
                reply(Verdict::TooSoon, seconds(210)),
            ),
            ("You&apos;ve finished every puzzle of this year", reply(Verdict::Right, None)),
            ("You gave an answer too recently", reply(Verdict::TooSoon, None)),
            ("You don't seem to be solving the right level.", reply(Verdict::WrongLevel, None)),
            (
                "Some <em>other</em>\n news",
                reply(Verdict::Unknown("Some other news".to_owned()), None),
            ),
        ] {
            let page = format!(
                "<p>That's the right answer</p><main><article><p>{article}</p></article></main>"
            );
            assert_eq!(to_answer(&Page::parse(&page)), reply);
        }
    }

    #[test]
    fn solved_answers_are_read_in_order_and_decoded() {
        let page = "<p><code>1</code></p><p>Your puzzle answer was <code>a&amp;lt;  &#x27;&#34;&b</code>.</p>\
                    <p>Your puzzle answer was <code>42</code>.</p>";
        assert_eq!(solved(&Page::parse(page)).unwrap(), ["a&lt;  '\"&b", "42"]);
        assert!(solved(&Page::parse("<p>Your puzzle answer was lost.</p><code>7</code>")).is_err());
    }
}
