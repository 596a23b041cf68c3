//! Finds the examples on a puzzle page, and their answers. A block is an example if it looks like
//! the user's input. Where that is not enough, the surrounding words decide. The page is read from
//! the top, and each answer is assigned to the example that is being discussed at that point.

mod sentence;
mod shape;
mod statement;

use harness::Part;

use self::sentence::{Sentence, sentences};
use self::shape::Shape;
use self::statement::{Clarity, Statement};
use super::page::document::{Block, Kind, Page};

/// Words that introduce an example.
const INTRODUCING: &[&str] = &["example", "examples", "suppose", "consider"];
/// Words that refer to an earlier example.
const CONTINUING: &[&str] = &["above", "in this example", "first example", "same", "again"];
/// Words that move on to a new example.
const ANOTHER: &[&str] = &["longer example", "larger example", "another example"];

/// Inline code shorter than this is usually a name or an intermediate result, not an example.
const SHORTEST_IN_A_SENTENCE: usize = 5;

/// A text that could be an example input.
pub struct Candidate {
    pub text: String,
    /// The part in whose text it appears.
    pub part: Part,
    /// The part for which this is the best example. Part 2 has one only if it differs from part
    /// 1's.
    pub likeliest_for: Option<Part>,
    /// True for a `<pre>` block, and false for inline code such as `abc` in "`abc` gives `3`".
    is_block: bool,
    statements: [Option<Statement>; 2],
}

/// An index into [`Reader::candidates`].
type CandidateId = usize;

struct Reader<'a> {
    input: &'a Shape,
    /// Whether examples are recognised by their similarity to the input, or only by wording.
    matches_by_shape: bool,
    part: Part,
    candidates: Vec<Candidate>,
    /// The candidates that are considered examples.
    examples: Vec<CandidateId>,
    /// The example that is being discussed, if that is clear.
    subject: Option<CandidateId>,
    /// Part 1's best example, which part 2 usually reuses.
    main: Option<CandidateId>,
}

/// `input` is the user's own input, and may be empty.
pub fn of(page: &Page, input: &str) -> Vec<Candidate> {
    let input = Shape::of(input);
    let by_shape = Reader::read_page(page, &input, true);
    if by_shape.main.is_some() {
        return by_shape.candidates;
    }
    // Nothing looks like the input, so the wording alone decides.
    Reader::read_page(page, &input, false).candidates
}

impl Candidate {
    /// Ignores a part 2 answer that equals part 1's, since a copy of the part 1 code would match
    /// it.
    pub fn answer(&self, part: Part) -> Option<&str> {
        let [one, two] = self.statements.each_ref().map(|it| Some(it.as_ref()?.answer.as_str()));
        match part {
            Part::One => one,
            Part::Two => two.filter(|_| two != one),
        }
    }

    /// Whether `text` is this example, ignoring whitespace, which editors and users change.
    pub fn is(&self, text: &str) -> bool {
        let [ours, theirs] = [&self.text, text].map(|it| it.split_whitespace().collect::<String>());
        ours == theirs
    }

    fn clarity(&self, part: Part) -> Option<Clarity> {
        self.answer(part).and(self.statements[part as usize - 1].as_ref()).map(|it| it.clarity)
    }
}

impl<'a> Reader<'a> {
    fn read_page(page: &Page, input: &'a Shape, matches_by_shape: bool) -> Self {
        let mut reader = Self {
            input,
            matches_by_shape,
            part: Part::One,
            candidates: Vec::new(),
            examples: Vec::new(),
            subject: None,
            main: None,
        };
        for (part, article) in Part::BOTH.into_iter().zip(&page.articles) {
            reader.read(part, article);
        }
        reader
    }

    fn read(&mut self, part: Part, article: &[Block]) {
        self.part = part;
        self.subject = self.main.filter(|&id| self.candidates[id].is_block);
        // Numbers that come before any mention of an example are part of the rules, not answers.
        let mut has_seen_example = false;
        let mut lists_examples = false;
        let mut blocks = article.iter().peekable();
        while let Some(block) = blocks.next() {
            if block.kind == Kind::Preformatted {
                self.read_block(&[], false, block);
                continue;
            }
            let mut sentences = sentences(block);
            if blocks.peek().is_none() {
                // The closing question, and what leads up to it, is about the user's own input.
                let mut is_asking = false;
                sentences.retain(|it| {
                    is_asking |= it.contains(&["?", "your"]);
                    !is_asking || it.contains(&["example"]) && !it.contains(&["?"])
                });
            }
            let lead = sentences
                .iter()
                .rposition(|it| it.contains(INTRODUCING) || it.contains(CONTINUING));
            let next = blocks.next_if(|next| next.kind == Kind::Preformatted);
            has_seen_example |= lead.is_some() || next.is_some();
            match next {
                Some(next) => {
                    let (prose, lead) =
                        sentences.split_at(lead.unwrap_or(sentences.len().saturating_sub(1)));
                    self.read_prose(prose);
                    self.read_block(lead, block.depth > 0, next);
                }
                None if block.kind == Kind::ListItem && lists_examples => {
                    self.read_item(&sentences)
                }
                None if block.kind != Kind::ListItem && has_seen_example => {
                    self.read_prose(&sentences)
                }
                None => {}
            }
            if block.depth == 0 {
                // A list that follows a sentence with values shows how those values were
                // calculated.
                lists_examples = lead.is_some_and(|at| introduces(&sentences[at]))
                    && sentences.last().is_some_and(|last| last.values.is_empty());
            }
        }
        self.choose_likeliest();
    }

    fn read_prose(&mut self, sentences: &[Sentence]) {
        for sentence in sentences {
            self.follow(sentence);
            self.assign_answer(statement::conclusion(sentence));
        }
    }

    /// Reads a `<pre>` block. `lead` holds the sentences that introduce it.
    fn read_block(&mut self, lead: &[Sentence], is_in_list: bool, block: &Block) {
        lead.iter().for_each(|sentence| self.follow(sentence));
        let text = block.text();
        // A list item states its answer before its example.
        let listed = statement::item_result(lead).filter(|_| is_in_list);
        let is_introduced = lead.first().is_some_and(introduces) || listed.is_some();
        let continues =
            lead.first().is_some_and(|it| it.contains(CONTINUING)) && !self.candidates.is_empty();
        let is_new = match self.subject.or(self.main).map(|id| &self.candidates[id]) {
            _ if is_introduced || continues => is_introduced,
            Some(last) if last.is_block => {
                // It is new if it looks more like the input, or if part 2 shows a larger one.
                let [ours, theirs] = [&text, &last.text].map(|it| Shape::of(it).kinds.len());
                ours > theirs
                    || ours == theirs && self.part == Part::Two && text.len() > last.text.len()
            }
            _ => self.matches_by_shape,
        };
        if is_introduced && lead.iter().any(|it| it.contains(ANOTHER)) {
            self.subject = None;
        }
        let is_example = is_new && self.could_be_input(&text);
        self.add(text, true, is_example);
        self.assign_answer(listed.filter(|_| is_example));
        lead.iter().for_each(|sentence| self.assign_answer(statement::conclusion(sentence)));
    }

    /// An item of a list of examples, such as "`abc` gives `3`".
    fn read_item(&mut self, sentences: &[Sentence]) {
        let first = sentences.first().and_then(|sentence| sentence.values.first());
        let Some((value, statement)) = first.zip(statement::item_result(sentences)) else { return };
        if self.could_be_input(&value.text) && value.text != statement.answer {
            let outer = self.subject.filter(|&id| self.candidates[id].is_block);
            self.add(value.text.clone(), false, true);
            self.assign_answer(Some(statement));
            self.subject = outer;
        }
    }

    /// Switches to the example that `sentence` names, or quotes as in "Suppose it is `1,2,3`".
    fn follow(&mut self, sentence: &Sentence) {
        let is_quoted = |text: &&String| {
            text.len() >= SHORTEST_IN_A_SENTENCE && self.input.kinds == Shape::of(text).kinds
        };
        if sentence.contains(&["first example"]) {
            self.subject = self.examples.first().copied();
        } else if sentence.contains(&["second example"]) {
            self.subject = self.examples.get(1).copied();
        } else if sentence.contains(&["large example", "larger example", "last example"]) {
            self.subject = self.examples.last().copied();
        } else if sentence.contains(&["examples above", "above examples", "third example"]) {
            self.subject = None;
        } else if introduces(sentence)
            && self.examples.is_empty()
            && let Some(text) = sentence.values.iter().map(|value| &value.text).find(is_quoted)
        {
            self.add(text.clone(), false, true);
        }
    }

    fn could_be_input(&self, text: &str) -> bool {
        let shape = Shape::of(text);
        if self.matches_by_shape {
            return shape.is_like(self.input);
        }
        // Compare with the first example instead of the input. A later one may have more kinds of
        // character.
        let first = self.examples.first().map(|&id| Shape::of(&self.candidates[id].text));
        first.is_none_or(|first| shape.is_like(&first) || first.is_like(&shape))
            && !shape::is_annotated(text)
            && !shape.is_drawing_of(self.input)
    }

    /// Adds a candidate. A new or repeated example becomes the current subject.
    fn add(&mut self, text: String, is_block: bool, is_example: bool) {
        if let Some(&id) = self.examples.iter().find(|&&id| self.candidates[id].is(&text)) {
            self.subject = Some(id);
            return;
        }
        if is_example {
            self.subject = Some(self.candidates.len());
            self.examples.extend(self.subject);
        }
        let (part, statements) = (self.part, [None, None]);
        self.candidates.push(Candidate { text, part, likeliest_for: None, is_block, statements });
    }

    fn assign_answer(&mut self, statement: Option<Statement>) {
        let (Some(id), Some(new)) = (self.subject, statement) else { return };
        let slot = &mut self.candidates[id].statements[self.part as usize - 1];
        *slot = Some(match slot.take() {
            Some(old) => old.prefer_clearer(new),
            None => new,
        });
    }

    /// Picks the last example with the clearest answer, since a page goes from simple to complete
    /// examples.
    fn choose_likeliest(&mut self) {
        let part = self.part;
        let clarity = |id: CandidateId| self.candidates[id].clarity(part);
        let examples = self.examples.iter().copied();
        let mut best = examples.max_by_key(|&id| (clarity(id), self.candidates[id].is_block));
        match part {
            Part::One => self.main = best,
            Part::Two => best = best.filter(|&id| clarity(id) > self.main.and_then(clarity)),
        }
        if let Some(id) = best {
            self.candidates[id].likeliest_for = Some(part);
        }
    }
}

fn introduces(sentence: &Sentence) -> bool {
    sentence.contains(INTRODUCING) && !sentence.contains(CONTINUING)
}

#[cfg(test)]
mod tests;
