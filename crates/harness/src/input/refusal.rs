//! What a failed download leaves in place of an input.

const LOG_IN: &str =
    "this is the site's log-in message, not a puzzle input; log in and download again";
const TOO_EARLY: &str =
    "this is the site's not-yet-unlocked message; download again once the day unlocks";

/// Each of the site's sentences, the words that are enough to recognise it, and what it means.
const SENTENCES: [(&str, &str, &str); 4] = [
    ("Puzzle inputs differ by user.", "puzzle inputs differ by user", LOG_IN),
    ("Please log in to get your puzzle input.", "please log in", LOG_IN),
    (
        "Please don't repeatedly request this endpoint before it unlocks!",
        "repeatedly request this endpoint",
        TOO_EARLY,
    ),
    (
        "The calendar countdown is synchronized with the server time; the link will be enabled on \
         the calendar the instant this puzzle becomes available.",
        "calendar countdown is synchronized",
        TOO_EARLY,
    ),
];

/// These count only as the whole text, since an input may start with a number.
const HTTP_ERRORS: [&str; 6] = [
    "404 Not Found",
    "500 Internal Server Error",
    "Internal Server Error",
    "502 Bad Gateway",
    "503 Service Unavailable",
    "504 Gateway Timeout",
];

/// Whether `text` is only an error message, so that nothing is lost by replacing it.
pub fn is_refusal(text: &str) -> bool {
    let mut rest = text.split_whitespace().collect::<Vec<_>>().join(" ");
    for (sentence, ..) in SENTENCES {
        rest = rest.replace(sentence, "");
    }
    is_http_error(text) || !text.trim().is_empty() && rest.trim().is_empty()
}

/// The error for `text`, if it has a refusal, even with more after it. `head` is its start, in
/// lower case.
pub(super) fn explain(text: &str, head: &str) -> Option<&'static str> {
    if is_http_error(text) {
        return Some("this is an HTTP error message, not a puzzle input; download again");
    }
    SENTENCES.iter().find(|(_, words, _)| head.contains(words)).map(|&(.., meaning)| meaning)
}

fn is_http_error(text: &str) -> bool {
    HTTP_ERRORS.contains(&text.trim())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::check;

    #[test]
    fn a_day_refuses_every_text_that_fetch_replaces() {
        for text in SENTENCES.map(|(sentence, ..)| sentence).into_iter().chain(HTTP_ERRORS) {
            assert!(is_refusal(text) && check(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_text_with_anything_else_is_not_replaced() {
        let log_in = "Puzzle inputs differ by user.  Please log in to get your puzzle input.\n";
        assert!(is_refusal(log_in));
        for text in ["", "please log in", &format!("{log_in}1721\n979")] {
            assert!(!is_refusal(text), "{text}");
        }
        for text in ["404", "404 7\n12", "404 Not Found\n12"] {
            assert!(!is_refusal(text) && check(text).is_ok(), "{text}");
        }
    }
}
