//! Matches a line against a pattern's steps, by backtracking.
//!
//! A field that fails at an offset is never tried there again, so the search is not exponential.

use super::numbers;
use super::pattern::{Kind, Step, Token};

/// The failure that got furthest through the pattern. A later one compares as greater.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mismatch {
    pub step: usize,
    /// How many bytes of that step's word did match.
    pub matched: usize,
    /// The offset in the line.
    pub at: usize,
}

/// The text of each field.
pub fn fields<'a>(text: &'a str, steps: &[Step]) -> Result<Vec<&'a str>, Mismatch> {
    // In `"{}  {}"` the two spaces probably tell columns from words, so one space is a last resort.
    let has_wide_gap = steps.iter().any(|step| matches!(step.token, Token::Spaces(2..)));
    if has_wide_gap && let Ok(fields) = Matcher::new(text, steps, true).run() {
        return Ok(fields);
    }
    Matcher::new(text, steps, false).run()
}

struct Matcher<'a, 's> {
    text: &'a str,
    steps: &'s [Step<'s>],
    /// Whether a run of spaces must be as long as the pattern's.
    needs_full_gaps: bool,
    fields: Vec<&'a str>,
    /// For each step, whether its field has failed at each offset. It grows only after a failure.
    failed: Vec<Vec<bool>>,
    /// For a text field, the first offset from which it has failed. It then fails at all later
    /// ones.
    text_fails_from: Vec<usize>,
    furthest: Mismatch,
}

impl<'a, 's> Matcher<'a, 's> {
    fn new(text: &'a str, steps: &'s [Step<'s>], needs_full_gaps: bool) -> Self {
        Self {
            text,
            steps,
            needs_full_gaps,
            fields: Vec::new(),
            failed: Vec::new(),
            text_fails_from: vec![text.len() + 1; steps.len()],
            furthest: Mismatch::default(),
        }
    }

    fn run(mut self) -> Result<Vec<&'a str>, Mismatch> {
        if self.matches(0, 0) { Ok(self.fields) } else { Err(self.furthest) }
    }

    /// Whether the steps from `step` on match the text from `at` on.
    fn matches(&mut self, step: usize, at: usize) -> bool {
        let rest = &self.text[at..];
        match self.steps[step].token {
            Token::End => rest.is_empty() || self.fail(step, 0, at),
            Token::Word(word) if rest.starts_with(word) => self.matches(step + 1, at + word.len()),
            Token::Word(word) => {
                let same = word.chars().zip(rest.chars()).take_while(|(a, b)| a == b);
                let matched = same.map(|(c, _)| c.len_utf8()).sum();
                self.fail(step, matched, at + matched)
            }
            Token::Spaces(count) => self.matches_spaces(step, at, count),
            Token::Field(_) if self.has_failed(step, at) => false,
            Token::Field(kind) => {
                let is_match = self.matches_field(step, at, kind);
                if !is_match {
                    self.failed.resize(self.steps.len(), Vec::new());
                    self.failed[step].resize(self.text.len() + 1, false);
                    self.failed[step][at] = true;
                }
                is_match
            }
        }
    }

    fn has_failed(&self, step: usize, at: usize) -> bool {
        self.failed.get(step).and_then(|offsets| offsets.get(at)) == Some(&true)
    }

    fn matches_spaces(&mut self, step: usize, at: usize, count: usize) -> bool {
        let run = self.text[at..].bytes().take_while(|&byte| byte == b' ').count();
        let least = if self.needs_full_gaps { count } else { 1 };
        if run < least {
            // The gaps on both sides of an empty list are the same spaces.
            let follows_list =
                step > 0 && matches!(self.steps[step - 1].token, Token::Field(Kind::List { .. }));
            if follows_list && run == 0 && self.text[..at].ends_with(' ') {
                return self.matches(step + 1, at);
            }
            return self.fail(step, 0, at);
        }
        // The whole run is the gap, unless a `char` needs one of its spaces.
        let is_before_char = matches!(self.steps[step + 1].token, Token::Field(Kind::Character));
        let shortest = if is_before_char { least } else { run };
        (shortest..=run).rev().any(|length| self.matches(step + 1, at + length))
    }

    fn matches_field(&mut self, step: usize, at: usize, kind: Kind) -> bool {
        let text = self.text;
        let end = match kind {
            Kind::Text => return self.matches_text(step, at),
            Kind::Character => {
                return match text[at..].chars().next() {
                    Some(c) => self.try_field(step, at, at + c.len_utf8()),
                    None => self.fail(step, 0, at),
                };
            }
            Kind::List { signed } => {
                let ends = numbers::list_ends(text, at, signed);
                return ends.into_iter().any(|end| self.try_padded_field(step, at, end));
            }
            Kind::Integer { signed } => numbers::integer_end(text, at, signed),
            Kind::Coordinates(count) => numbers::coordinates_end(text, at, count),
        };
        match end {
            Ok(end) => self.matches_number(step, at, end),
            Err(missing) => self.fail(step, 0, missing),
        }
    }

    /// Tries the shortest text first.
    fn matches_text(&mut self, step: usize, at: usize) -> bool {
        for end in at..self.text_fails_from[step] {
            if self.text.is_char_boundary(end) && self.try_field(step, at, end) {
                return true;
            }
        }
        self.text_fails_from[step] = self.text_fails_from[step].min(at);
        false
    }

    /// A number takes all its digits, unless the pattern goes on with a digit, as in `"{}00"`.
    fn matches_number(&mut self, step: usize, at: usize, end: usize) -> bool {
        let is_digit = |c: char| c.is_ascii_digit();
        if self.steps[step + 1].literal.starts_with(is_digit) {
            let first_digit = at + self.text[at..end].trim_end_matches(is_digit).len();
            if (first_digit + 1..end).any(|shorter| self.try_field(step, at, shorter)) {
                return true;
            }
        }
        self.try_padded_field(step, at, end)
    }

    /// Tries a field that ends at `end`, or in the whitespace after it.
    fn try_padded_field(&mut self, step: usize, at: usize, end: usize) -> bool {
        let text = self.text;
        let ends = end..=numbers::whitespace_end(text, end);
        ends.filter(|&end| text.is_char_boundary(end)).any(|end| self.try_field(step, at, end))
    }

    fn try_field(&mut self, step: usize, at: usize, end: usize) -> bool {
        self.fields.push(&self.text[at..end]);
        let is_match = self.matches(step + 1, end);
        if !is_match {
            self.fields.pop();
        }
        is_match
    }

    /// Records a mismatch, and returns false.
    fn fail(&mut self, step: usize, matched: usize, at: usize) -> bool {
        self.furthest = self.furthest.max(Mismatch { step, matched, at });
        false
    }
}
