//! Decides whether a sentence states an answer, and how clearly.

use super::sentence::{Sentence, Value, is_number};

/// Early puzzles do not emphasise results. There, a result follows one of these words in a summary.
const BEFORE_A_RESULT: &[&str] =
    &["is", "be", "are", "of", "takes", "produces", "have", "has", "at"];
const SUMMARY_WORDS: &[&str] = &["this example", "above", "total", "takes"];
/// A sentence with one of these words is about the user's own input.
const NOT_THE_EXAMPLE: &[&str] = &["actual", "real"];

pub struct Statement {
    pub answer: String,
    pub clarity: Clarity,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Clarity {
    Plain,
    /// It is often a name from the story.
    EmphasisedWord,
    EmphasisedNumber,
    /// The text calls it the answer.
    Named,
}

impl Statement {
    /// Keeps the clearer statement. On a tie the later one wins, since results follow intermediate
    /// values.
    pub fn prefer_clearer(self, later: Self) -> Self {
        if later.clarity >= self.clarity { later } else { self }
    }
}

/// The answer in a sentence of running text.
pub fn conclusion(sentence: &Sentence) -> Option<Statement> {
    if sentence.contains(NOT_THE_EXAMPLE) {
        return None;
    }
    if let Some(statement) = named(sentence).or_else(|| emphasised(sentence)) {
        return Some(statement);
    }
    if !sentence.contains(SUMMARY_WORDS) || sentence.contains(&["your"]) {
        return None;
    }
    let values = sentence.values.iter().rev();
    values.filter(|value| sentence.precedes(value, BEFORE_A_RESULT)).find_map(plain)
}

/// The answer in a list item, which is usually its last value.
pub fn item_result(sentences: &[Sentence]) -> Option<Statement> {
    let emphasised = sentences.iter().filter_map(emphasised).reduce(Statement::prefer_clearer);
    emphasised.or_else(|| plain(sentences.last()?.values.last()?))
}

fn named(sentence: &Sentence) -> Option<Statement> {
    let is_named = |value: &&Value| sentence.precedes(value, &["answer is", "answer would be"]);
    let statement = plain(sentence.values.iter().find(is_named)?)?;
    sentence
        .contains(&["above", "this example"])
        .then_some(Statement { clarity: Clarity::Named, ..statement })
}

fn emphasised(sentence: &Sentence) -> Option<Statement> {
    let statements = sentence.values.iter().filter_map(|value| {
        let answer = result(value.emphasised.as_ref()?)?.to_owned();
        let has_digit = answer.contains(|c: char| c.is_ascii_digit());
        let clarity = if has_digit { Clarity::EmphasisedNumber } else { Clarity::EmphasisedWord };
        (has_digit || answer.len() > 1).then_some((value, Statement { answer, clarity }))
    });
    let (value, statement) = statements.clone().max_by_key(|(_, statement)| statement.clarity)?;
    // As in "**2** ones and **3** threes".
    let ends_a_series = sentence.precedes(value, &["and"]) && statements.count() > 1;
    (!ends_a_series).then_some(statement)
}

fn plain(value: &Value) -> Option<Statement> {
    // An unfinished solution often returns 0 or 1 by accident.
    let answer = result(&value.text).filter(|it| is_number(it) && !matches!(*it, "0" | "1"))?;
    Some(Statement { answer: answer.to_owned(), clarity: Clarity::Plain })
}

/// `text`, or the part after its last `=` if it is an equation. The result must be a single word.
fn result(text: &str) -> Option<&str> {
    // In the numerals of 2022-25, such as `1=0-2`, `=` and `-` are digits.
    let is_numeral = text.starts_with(['1', '2']) && text.chars().all(|c| "012=-".contains(c));
    let result = if is_numeral { text } else { text.rsplit('=').next()?.trim() };
    (!result.is_empty() && !result.contains(char::is_whitespace)).then_some(result)
}
