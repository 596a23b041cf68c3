//! What a failed download leaves in place of an input.

use itertools::Itertools;

/// Whether `text` is only an error message that the site sends instead of an input.
pub fn is_refusal(text: &str) -> bool {
    const SENTENCES: [&str; 4] = [
        "Puzzle inputs differ by user.",
        "Please log in to get your puzzle input.",
        "Please don't repeatedly request this endpoint before it unlocks!",
        "The calendar countdown is synchronized with the server time; the link will be enabled on \
         the calendar the instant this puzzle becomes available.",
    ];
    let words = text.split_whitespace().join(" ");
    let rest = SENTENCES.iter().fold(words.clone(), |rest, sentence| rest.replace(sentence, ""));
    !words.is_empty() && rest.trim().is_empty()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_sites_own_words_are_a_refusal() {
        let log_in = "Puzzle inputs differ by user.  Please log in to get your puzzle input.\n";
        assert!(is_refusal(log_in));
        for text in ["", "please log in", &format!("{log_in}1721\n979")] {
            assert!(!is_refusal(text), "{text}");
        }
    }
}
