//! Finds a part's example and its answer, by how the puzzles are usually written. The answer is the
//! last value that is emphasised. The example is the first input that is introduced, unless a fuller
//! one follows before that answer.

use super::document::{Block, Kind, text_of};

/// Words of the sentence before a block that introduce an input, and a fuller one.
const INTRODUCING: [&str; 3] = ["example", "suppose", "consider"];
const FULLER: [&str; 6] = [
    "larger example",
    "another example",
    "given this example",
    "suppose",
    "consider this",
    "complete example",
];
/// Words that go back to an input, before a block that shows the working.
const GOING_BACK: [&str; 4] = ["above", "in this example", "same", "step"];

/// A text that could be an example input.
pub struct Example {
    pub text: String,
    /// Which block of the article it is in.
    at: usize,
    /// An item of a list gives its own answer.
    answer: Option<String>,
}

/// Every preformatted block, and the items of a list such as "`abc` gives `3`".
pub fn examples(article: &[Block]) -> Vec<Example> {
    let has_block = article.iter().any(|block| block.kind == Kind::Preformatted);
    let example = |(at, block): (usize, &Block)| match block.kind {
        Kind::Preformatted => {
            let item =
                article[..at].last().filter(|item| block.depth > 0 && item.kind == Kind::ListItem);
            Some(Example {
                text: block.text(),
                at,
                answer: item.and_then(|item| emphasised_value(item).or_else(|| last_number(item))),
            })
        }
        Kind::ListItem => {
            let [text, .., last] = &block.codes()[..] else { return None };
            let answer =
                emphasised_value(block).or_else(|| last_word(last).filter(|_| !has_block))?;
            // A shorter one, or one that a block follows, is a name or a step of the working.
            let leads_to_block = article
                .get(at + 1)
                .is_some_and(|next| next.kind == Kind::Preformatted && next.depth > 0);
            let is_input = text.len() > answer.len() && !leads_to_block;
            is_input.then(|| Example { text: text.clone(), at, answer: Some(answer) })
        }
        _ => None,
    };
    article.iter().enumerate().filter_map(example).collect()
}

pub fn likeliest_example(article: &[Block]) -> Option<Example> {
    let mut examples = examples(article);
    let answer_at = last_answer(article).map_or(article.len(), |(at, _)| at);
    let is_block = |example: &Example| article[example.at].kind == Kind::Preformatted;
    let gives_the_answer = |example: &Example| {
        example.answer.is_some() && example.at == answer_at + usize::from(is_block(example))
    };
    let follows = |example: &Example, words: &[&str]| {
        let sentence = sentence_before(article, example.at);
        let says = |words: &[&str]| words.iter().any(|words| sentence.contains(words));
        is_block(example) && example.at < answer_at && says(words) && !says(&GOING_BACK)
    };
    let first_mention =
        article.iter().position(|block| block.text().to_lowercase().contains("example"));
    let best = (examples.iter().position(gives_the_answer))
        .or_else(|| examples.iter().rposition(|example| follows(example, &FULLER)))
        .or_else(|| examples.iter().position(|example| follows(example, &INTRODUCING)))
        .or_else(|| {
            examples
                .iter()
                .position(|example| is_block(example) && Some(example.at) > first_mention)
        })
        .or((!examples.is_empty()).then_some(0));
    best.map(|best| examples.swap_remove(best))
}

/// The answer that the article gives for `example`, or for an example of an earlier part.
pub fn likely_answer(article: &[Block], example: Option<&Example>) -> Option<String> {
    example.and_then(|example| example.answer.clone()).or_else(|| Some(last_answer(article)?.1))
}

/// With its block. A number is likelier than a word, which is often a name from the story. Early
/// puzzles do not emphasise it, and there it is the last number before the closing question.
fn last_answer(article: &[Block]) -> Option<(usize, String)> {
    let prose = || article.iter().enumerate().filter(|(_, block)| block.kind != Kind::Preformatted);
    (prose().filter_map(|(at, block)| Some((at, emphasised_value(block)?))))
        .max_by_key(|(_, value)| has_digit(value))
        .or_else(|| prose().rev().skip(1).find_map(|(at, block)| Some((at, last_number(block)?))))
}

/// The last code or number that is emphasised by itself.
fn emphasised_value(block: &Block) -> Option<String> {
    let runs = block
        .spans
        .chunk_by(|a, b| a.emphasis == b.emphasis)
        .filter(|run| run[0].emphasis.is_some());
    let values =
        runs.filter(|run| run.iter().all(|span| span.code.is_some()) || is_number(&text_of(run)));
    values.filter_map(|run| last_word(&text_of(run))).max_by_key(|value| has_digit(value))
}

fn last_number(block: &Block) -> Option<String> {
    block.codes().iter().filter_map(|code| last_word(code)).rfind(|word| is_number(word))
}

/// In lower case.
fn sentence_before(article: &[Block], at: usize) -> String {
    let text = article[..at].last().map(Block::text).unwrap_or_default().to_lowercase();
    text.rsplit(". ").next().unwrap_or_default().to_owned()
}

fn is_number(text: &str) -> bool {
    text.parse::<i128>().is_ok()
}

fn has_digit(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

/// The result, of a sum such as `2 + 3 = 5`.
fn last_word(text: &str) -> Option<String> {
    Some(text.split_whitespace().last()?.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::page::Page;

    #[test]
    fn each_way_of_giving_an_example_is_read() {
        let ask = "<p><em>What about <code>2020</code> toys?</em></p>";
        for (html, text, answer) in [
            // A diagram comes first, and the working after.
            (
                "<pre>d</pre><p>For example:</p><pre>a</pre><p>In the example above:</p><pre>w</pre><p>So <code>1 + 2 = <em>3</em></code>, for <code><em>Bob</em></code>.</p>",
                "a",
                "3",
            ),
            (
                "<p>An example:</p><pre>a</pre><p><em>1</em></p><p>A larger example:</p><pre>b</pre><p>It has <em>2</em>.</p>",
                "b",
                "2",
            ),
            (
                "<p>For example:</p><pre>w</pre><ul><li><code>a+b</code> is <code><em>4</em></code></li><li><code>c+d</code> is <code><em>5</em></code></li></ul>",
                "c+d",
                "5",
            ),
            (
                "<ul><li><code>abc</code> has <code>6</code></li><li><code>de</code> has <code>7</code></li></ul>",
                "de",
                "7",
            ),
            ("<pre>d</pre><ul><li><p>This has <code>8</code>:</p><pre>a</pre></li></ul>", "a", "8"),
            (
                "<pre>d</pre><p>Take an example. Look:</p><pre>a</pre><p>It has <code>9</code> of <code>x</code>.</p>",
                "a",
                "9",
            ),
        ] {
            let article = &Page::parse(&format!("<article>{html}{ask}</article>")).articles[0];
            let example = likeliest_example(article).unwrap();
            assert_eq!(
                (&*example.text, &*likely_answer(article, Some(&example)).unwrap()),
                (text, answer),
                "{html}"
            );
        }
    }
}
