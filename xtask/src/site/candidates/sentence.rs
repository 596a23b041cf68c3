//! Splits a block into sentences, and a sentence into its words and values.

use std::collections::HashSet;

use itertools::Itertools;

use crate::site::page::document::{Block, Span, text_of};

/// The placeholder for a value in a sentence's words.
const VALUE: &str = "_";

#[derive(Default)]
pub struct Sentence {
    /// In lower case. A punctuation mark is a word too.
    words: Vec<String>,
    pub values: Vec<Value>,
}

/// Inline code, or an emphasised number.
pub struct Value {
    pub text: String,
    /// Its emphasised suffix, such as the 5 in `2 + 3 = 5`.
    pub emphasised: Option<String>,
    /// Its index in the sentence's words.
    at: usize,
}

pub fn sentences(block: &Block) -> Vec<Sentence> {
    let mut sentences = Vec::new();
    let mut sentence = Sentence::default();
    // A value inside a longer emphasised phrase does not count as emphasised.
    let has_words = |span: &&Span| span.code.is_none() && span.text.contains(char::is_alphabetic);
    let phrases: HashSet<_> =
        block.spans.iter().filter(has_words).filter_map(|span| span.emphasis).collect();
    let runs = block
        .spans
        .chunk_by(|a, b| a.code == b.code && (a.code.is_some() || a.emphasis == b.emphasis));
    for run in runs {
        let text = text_of(run);
        if run[0].code.is_some() || run[0].emphasis.is_some() && is_number(&text) {
            let last = run.chunk_by(|a, b| a.emphasis == b.emphasis).next_back();
            let emphasised =
                last.filter(|run| run[0].emphasis.is_some_and(|id| !phrases.contains(&id)));
            sentence.values.push(Value {
                text,
                emphasised: emphasised.map(text_of),
                at: sentence.words.len(),
            });
            sentence.words.push(VALUE.to_owned());
            continue;
        }
        for (_, word) in
            &text.to_lowercase().chars().chunk_by(|c| (!c.is_alphanumeric()).then_some(*c))
        {
            let word: String = word.filter(|c| !c.is_whitespace()).collect();
            let is_last = matches!(&*word, "." | "?" | "!");
            if !word.is_empty() {
                sentence.words.push(word);
            }
            if is_last {
                sentences.push(std::mem::take(&mut sentence));
            }
        }
    }
    sentences.push(sentence);
    sentences.retain(|sentence| sentence.words.len() > 1 || !sentence.values.is_empty());
    sentences
}

pub fn is_number(text: &str) -> bool {
    text.parse::<i128>().is_ok()
}

impl Sentence {
    /// Whether it has one of the `phrases`, in which `_` is any value.
    pub fn contains(&self, phrases: &[&str]) -> bool {
        (1..=self.words.len()).any(|end| ends_with(&self.words[..end], phrases))
    }

    /// Whether one of the `phrases` comes just before `value`.
    pub fn precedes(&self, value: &Value, phrases: &[&str]) -> bool {
        ends_with(&self.words[..value.at], phrases)
    }
}

fn ends_with(words: &[String], phrases: &[&str]) -> bool {
    phrases.iter().any(|phrase| {
        let mut words = words.iter().rev();
        phrase.rsplit(' ').all(|word| words.next().is_some_and(|ours| ours == word))
    })
}
