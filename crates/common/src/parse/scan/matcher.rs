//! Matches a line against a pattern's steps, by backtracking.
//!
//! A field that fails at an offset is never tried there again, so the search is not exponential.

use std::ops::RangeInclusive;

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

/// Whether the next list may be empty. A list first tries to leave an integer for each list that
/// follows it with only spaces and numbers in between.
#[derive(Clone, Copy, PartialEq)]
enum EmptyList {
    Allowed,
    Refused,
}

/// A step of the pattern, and the condition under which it is being tried.
#[derive(Clone, Copy)]
struct Goal {
    step: usize,
    empty_list: EmptyList,
}

impl Goal {
    fn next(self) -> Self {
        Self { step: self.step + 1, ..self }
    }

    fn with(self, empty_list: EmptyList) -> Self {
        Self { empty_list, ..self }
    }

    fn index(self) -> usize {
        2 * self.step + self.empty_list as usize
    }
}

/// A set of offsets for each goal. It allocates nothing until the first failure is added.
#[derive(Default)]
struct Failures(Vec<Vec<bool>>);

impl Failures {
    fn contains(&self, goal: Goal, at: usize) -> bool {
        self.0.get(goal.index()).and_then(|offsets| offsets.get(at)) == Some(&true)
    }

    fn insert(&mut self, goal: Goal, at: usize) {
        self.0.resize(self.0.len().max(goal.index() + 1), Vec::new());
        let offsets = &mut self.0[goal.index()];
        offsets.resize(offsets.len().max(at + 1), false);
        offsets[at] = true;
    }
}

struct Matcher<'a, 's> {
    text: &'a str,
    steps: &'s [Step<'s>],
    /// Whether a run of spaces must be as long as the pattern's.
    needs_full_gaps: bool,
    fields: Vec<&'a str>,
    /// The offsets at which each field has started and failed.
    failed_starts: Failures,
    /// The offsets at which each list has ended and failed. It has then failed at the end of every
    /// later integer of that list too, which keeps the search linear in the list's length.
    failed_list_ends: Failures,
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
            failed_starts: Failures::default(),
            failed_list_ends: Failures::default(),
            text_fails_from: vec![text.len() + 1; steps.len()],
            furthest: Mismatch::default(),
        }
    }

    fn run(mut self) -> Result<Vec<&'a str>, Mismatch> {
        let start = Goal { step: 0, empty_list: EmptyList::Allowed };
        if self.matches(start, 0) { Ok(self.fields) } else { Err(self.furthest) }
    }

    /// Whether the steps from the goal's on match the text from `at` on.
    fn matches(&mut self, mut goal: Goal, at: usize) -> bool {
        let rest = &self.text[at..];
        let token = self.steps[goal.step].token;
        if matches!(token, Token::Word(_) | Token::Field(Kind::Text | Kind::Character)) {
            goal = goal.with(EmptyList::Allowed);
        }
        match token {
            Token::End => rest.is_empty() || self.fail(goal, 0, at),
            Token::Word(word) if rest.starts_with(word) => {
                self.matches(goal.next(), at + word.len())
            }
            Token::Word(word) => {
                let same = word.chars().zip(rest.chars()).take_while(|(a, b)| a == b);
                let matched = same.map(|(c, _)| c.len_utf8()).sum();
                self.fail(goal, matched, at + matched)
            }
            Token::Spaces(count) => self.matches_spaces(goal, at, count),
            Token::Field(_) if self.failed_starts.contains(goal, at) => false,
            Token::Field(kind) => {
                let is_match = self.matches_field(goal, at, kind);
                if !is_match {
                    self.failed_starts.insert(goal, at);
                }
                is_match
            }
        }
    }

    fn matches_spaces(&mut self, goal: Goal, at: usize, count: usize) -> bool {
        let run = self.text[at..].bytes().take_while(|&byte| byte == b' ').count();
        let least = if self.needs_full_gaps { count } else { 1 };
        if run < least {
            if self.follows_gap_and_empty_list(goal) {
                // The gaps on both sides of an empty list are the same spaces.
                return self.matches(goal.next(), at);
            }
            return self.fail(goal, 0, at);
        }
        // The whole run is the gap, unless a `char` needs one of its spaces.
        let is_before_char =
            matches!(self.steps[goal.step + 1].token, Token::Field(Kind::Character));
        let shortest = if is_before_char { least } else { run };
        (shortest..=run).rev().any(|length| self.matches(goal.next(), at + length))
    }

    fn follows_gap_and_empty_list(&self, goal: Goal) -> bool {
        let [.., gap, list] = &self.steps[..goal.step] else { return false };
        matches!((gap.token, list.token), (Token::Spaces(_), Token::Field(Kind::List { .. })))
            && self.fields.last() == Some(&"")
    }

    fn matches_field(&mut self, goal: Goal, at: usize, kind: Kind) -> bool {
        let text = self.text;
        let end = match kind {
            Kind::Text => return self.matches_text(goal, at),
            Kind::Character => {
                return match text[at..].chars().next() {
                    Some(c) => self.try_field(goal, at, at + c.len_utf8()),
                    None => self.fail(goal, 0, at),
                };
            }
            Kind::List { signed } => return self.matches_list(goal, at, signed),
            Kind::Integer { signed } => numbers::integer_end(text, at, signed),
            Kind::Coordinates(count) => numbers::coordinates_end(text, at, count),
        };
        match end {
            Ok(end) => self.matches_number(goal, at, end),
            Err(missing) => self.fail(goal, 0, missing),
        }
    }

    /// Tries the shortest text first.
    fn matches_text(&mut self, goal: Goal, at: usize) -> bool {
        for end in at..self.text_fails_from[goal.step] {
            if self.text.is_char_boundary(end) && self.try_field(goal, at, end) {
                return true;
            }
        }
        self.text_fails_from[goal.step] = self.text_fails_from[goal.step].min(at);
        false
    }

    /// An empty list is the last resort, both here and in the lists that follow.
    fn matches_list(&mut self, goal: Goal, at: usize, signed: bool) -> bool {
        if self.matches_filled_list(goal.with(EmptyList::Refused), at, signed) {
            return true;
        }
        goal.empty_list == EmptyList::Allowed
            && (self.matches_filled_list(goal, at, signed)
                || self.try_ends(goal, at, at..=numbers::spaces_end(self.text, at)))
    }

    fn matches_filled_list(&mut self, goal: Goal, at: usize, signed: bool) -> bool {
        let has_failed = |end| self.failed_list_ends.contains(goal, end);
        for end in numbers::list_ends(self.text, at, signed, has_failed) {
            if self.try_ends(goal, at, end..=numbers::spaces_end(self.text, end)) {
                return true;
            }
            self.failed_list_ends.insert(goal, end);
        }
        false
    }

    /// A number takes all its digits, unless the pattern goes on with a digit, as in `"{}00"`.
    fn matches_number(&mut self, goal: Goal, at: usize, end: usize) -> bool {
        let is_digit = |c: char| c.is_ascii_digit();
        if self.steps[goal.step + 1].literal.starts_with(is_digit) {
            let first_digit = at + self.text[at..end].trim_end_matches(is_digit).len();
            if self.try_ends(goal, at, first_digit + 1..=end - 1) {
                return true;
            }
        }
        self.try_ends(goal, at, end..=numbers::whitespace_end(self.text, end))
    }

    /// Tries a field that starts at `at` with each of `ends`, in order.
    fn try_ends(&mut self, goal: Goal, at: usize, ends: RangeInclusive<usize>) -> bool {
        let text = self.text;
        ends.filter(|&end| text.is_char_boundary(end)).any(|end| self.try_field(goal, at, end))
    }

    fn try_field(&mut self, goal: Goal, at: usize, end: usize) -> bool {
        self.fields.push(&self.text[at..end]);
        let is_match = self.matches(goal.next(), end);
        if !is_match {
            self.fields.pop();
        }
        is_match
    }

    /// Records a mismatch, and returns false.
    fn fail(&mut self, Goal { step, .. }: Goal, matched: usize, at: usize) -> bool {
        self.furthest = self.furthest.max(Mismatch { step, matched, at });
        false
    }
}
