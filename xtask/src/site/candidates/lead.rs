//! Tells from a sentence which example the text goes on to speak of.

use super::sentence::Sentence;

const INTRODUCING: &[&str] = &["example", "examples", "suppose", "consider", "instance"];

/// The first of these that a sentence says decides.
const LEADS: [(&[&str], Lead); 6] = [
    (&["above"], Lead::Working),
    (&["larger example", "longer example", "another example"], Lead::AnotherInput),
    (
        &[
            "in this example",
            "first example",
            "same",
            "step",
            "again",
            "earlier",
            "before",
            "previous",
        ],
        Lead::Working,
    ),
    (
        &["draw", "drawing", "marked", "numbered", "corresponds", "view", "you scan", "resulting"],
        Lead::Drawing,
    ),
    (
        &[
            "second example",
            "new example",
            "complete example",
            "complex example",
            "given this example",
            "suppose",
            "consider this",
            "consider the following",
        ],
        Lead::AnotherInput,
    ),
    (INTRODUCING, Lead::Input),
];

const REFERENCES: [(&[&str], Reference); 4] = [
    (&["first example"], Reference::First),
    (&["second example"], Reference::Second),
    (&["large example", "larger example", "last example", "final example"], Reference::Last),
    (&["examples above", "above examples", "third example", "fourth example"], Reference::Other),
];

const BEFORE_AN_INPUT: &[&str] =
    &["given", "input", "is", "are", "was", "were", "string", "program", "data", "with"];

/// Anything shorter in a sentence is more often a name, or a number of the working.
const SHORTEST_QUOTED_INPUT: usize = 5;

/// What follows a sentence.
#[derive(Clone, Copy, PartialEq)]
pub enum Lead {
    /// An input, unless the page has given one that looks different.
    Input,
    AnotherInput,
    /// The working for an input that came before.
    Working,
    /// A picture of an input, which no solver could read.
    Drawing,
}

/// To an example that came before.
pub enum Reference {
    First,
    Second,
    Last,
    /// One that cannot be told, or several.
    Other,
}

pub fn lead(sentence: &Sentence) -> Option<Lead> {
    LEADS.into_iter().find(|(phrases, _)| sentence.says(phrases)).map(|(_, lead)| lead)
}

pub fn reference(sentence: &Sentence) -> Option<Reference> {
    REFERENCES.into_iter().find(|(phrases, _)| sentence.says(phrases)).map(|(_, it)| it)
}

pub fn introduces(sentence: &Sentence) -> bool {
    sentence.says(INTRODUCING)
}

/// As in "Suppose the list is `1,2,3`". A block after that is its working.
pub fn quotes_input(sentence: &Sentence) -> bool {
    introduces(sentence)
        && lead(sentence) != Some(Lead::Working)
        && sentence.values.iter().any(|value| {
            value.text.len() >= SHORTEST_QUOTED_INPUT
                && sentence.says_before(value, BEFORE_AN_INPUT)
        })
}
