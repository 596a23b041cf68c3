//! Finds a page's examples, each with its own answers. It reads from the top, as a person does, and
//! gives each answer to the example that the text is about at that point.

mod lead;
mod sentence;
mod shape;
mod statement;

use common::Part;

use self::lead::{Lead, Reference};
use self::sentence::{Sentence, sentences};
use self::shape::Shape;
use self::statement::{Clarity, Statement};
use super::page::document::{Block, Kind, Page};

/// A text that could be an example input.
pub struct Candidate {
    pub text: String,
    /// The part whose text has it.
    pub part: Part,
    /// The part for which it is the one to try. Part 2 has one only if part 1's will not do.
    pub likeliest_for: Option<Part>,
    form: Form,
    shape: Shape,
    statements: [Option<Statement>; 2],
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Form {
    /// In a list item such as "`abc` gives `3`".
    Quoted,
    Preformatted,
}

/// A place in [`Reader::examples`].
type CandidateId = usize;

struct Reader {
    examples: Vec<Candidate>,
    /// Those that the text presents as inputs.
    inputs: Vec<CandidateId>,
    part: Part,
    /// What the text is about now, if that is clear.
    subject: Option<CandidateId>,
    /// Part 1's likeliest, which part 2 goes on with.
    main: Option<CandidateId>,
}

pub fn of(page: &Page) -> Vec<Candidate> {
    let (examples, inputs) = Default::default();
    let mut reader = Reader { examples, inputs, part: Part::One, subject: None, main: None };
    for (part, article) in Part::BOTH.into_iter().zip(&page.articles) {
        reader.part = part;
        reader.subject = reader.main.filter(|&id| reader.examples[id].form == Form::Preformatted);
        reader.read(article);
        reader.choose_likeliest();
    }
    reader.examples
}

impl Candidate {
    /// A part 2 that repeats part 1's answer is left out, since a copy of part 1 would match it.
    pub fn answer(&self, part: Part) -> Option<&str> {
        let [one, two] = self.statements.each_ref().map(|it| Some(it.as_ref()?.answer.as_str()));
        match part {
            Part::One => one,
            Part::Two => two.filter(|_| two != one),
        }
    }

    fn clarity(&self, part: Part) -> Option<Clarity> {
        self.answer(part).and(self.statements[slot(part)].as_ref()).map(|it| it.clarity)
    }

    /// Until then it may only illustrate a rule, and the real example may be yet to come.
    fn is_settled(&self) -> bool {
        self.clarity(Part::One) >= Some(Clarity::EmphasisedNumber)
    }
}

impl Reader {
    fn read(&mut self, article: &[Block]) {
        // A number among the rules, before any word of an example, is no answer.
        let mut has_begun = false;
        let mut lists_examples = false;
        let mut blocks = article.iter().peekable();
        while let Some(block) = blocks.next() {
            if block.kind == Kind::Preformatted {
                self.examples.push(self.example(block.text(), Form::Preformatted));
                continue;
            }
            let mut sentences = sentences(block);
            if blocks.peek().is_none() {
                // The closing question is about the user's own input.
                let is_clear = |it: Statement| it.clarity > Clarity::Plain;
                sentences.retain(|it| {
                    !it.says(&["?"]) && statement::conclusion(it).is_some_and(is_clear)
                });
            }
            let last_lead = sentences.iter().rposition(|it| lead::lead(it).is_some());
            let next = blocks.next_if(|next| next.kind == Kind::Preformatted);
            has_begun |= last_lead.is_some() || next.is_some();
            match next {
                Some(next) if block.depth > 0 => self.read_listed_block(&sentences, next),
                Some(next) => {
                    let start = last_lead.unwrap_or(sentences.len().saturating_sub(1));
                    self.read_prose(&sentences[..start]);
                    self.read_block(&sentences[start..], next);
                }
                None if block.kind == Kind::ListItem && lists_examples => {
                    self.read_item(&sentences)
                }
                None if block.kind != Kind::ListItem && has_begun => self.read_prose(&sentences),
                None => {}
            }
            if block.depth == 0 {
                // After a sentence with values, a list is the working for them.
                lists_examples = last_lead.and_then(|at| lead::lead(&sentences[at]))
                    == Some(Lead::Input)
                    && sentences.last().is_some_and(|last| last.values.is_empty());
            }
        }
    }

    fn read_prose(&mut self, sentences: &[Sentence]) {
        for sentence in sentences {
            self.follow_reference(sentence);
            self.credit(statement::conclusion(sentence));
        }
    }

    /// A preformatted block, after the `sentences` that lead to it.
    fn read_block(&mut self, sentences: &[Sentence], block: &Block) {
        sentences.iter().for_each(|sentence| self.follow_reference(sentence));
        let example = self.example(block.text(), Form::Preformatted);
        let lead = sentences.first().and_then(lead::lead);
        let Shape { has_caption, has_columns, .. } = example.shape;
        let is_input = match lead {
            _ if has_caption || has_columns || sentences.iter().any(lead::quotes_input) => false,
            Some(Lead::AnotherInput) => self.could_be_input(&example),
            Some(Lead::Input) => {
                self.could_be_input(&example)
                    && self.last_block().is_none_or(|last| last.shape.is_like(&example.shape))
            }
            // There is nothing to go back to before the first block.
            Some(Lead::Working) => {
                self.examples.is_empty() && sentences.iter().any(lead::introduces)
            }
            Some(Lead::Drawing) => false,
            None => {
                self.examples.is_empty()
                    && sentences.iter().any(|it| it.says(&["like", "following", "input"]))
            }
        };
        let mut earlier = self.main.into_iter().chain(self.inputs.first().copied());
        let repeated = earlier.find(|&id| {
            let Candidate { text, form, .. } = &self.examples[id];
            let is_within =
                has_caption && *form == Form::Preformatted && example.text.contains(text);
            *text == example.text || is_within
        });
        if is_input && repeated.is_none() && (self.part == Part::One || self.main.is_some()) {
            self.take_up(example);
        } else {
            // A whole example that is only shown worked out is part 1's.
            let worked = self.main.filter(|_| has_caption && lead == Some(Lead::AnotherInput));
            self.subject = repeated.or(worked).or(self.subject);
            self.examples.push(example);
        }
        sentences.iter().for_each(|sentence| self.credit(statement::conclusion(sentence)));
    }

    /// A preformatted block in a list, after the `sentences` that give its answer.
    fn read_listed_block(&mut self, sentences: &[Sentence], block: &Block) {
        let example = self.example(block.text(), Form::Preformatted);
        match statement::item_result(sentences).filter(|_| self.could_be_input(&example)) {
            Some(statement) => {
                self.take_up(example);
                self.credit(Some(statement));
            }
            None => self.examples.push(example),
        }
    }

    /// An item of a list of examples.
    fn read_item(&mut self, sentences: &[Sentence]) {
        let first = sentences.first().and_then(|sentence| sentence.values.first());
        let Some((input, statement)) = first.zip(statement::item_result(sentences)) else { return };
        let example = self.example(input.text.clone(), Form::Quoted);
        let is_working = input.emphasised.is_some() || input.text.contains(" = ");
        let fits = self.last_block().is_none_or(|last| {
            !last.is_settled() && statement.clarity > Clarity::Plain
                || last.shape.is_like(&example.shape) && last.shape.is_one_line
        });
        if fits && !is_working && input.text.len() > 2 && input.text != statement.answer {
            let outer = self.subject.filter(|&id| self.examples[id].form == Form::Preformatted);
            self.take_up(example);
            self.credit(Some(statement));
            self.subject = outer;
        }
    }

    fn follow_reference(&mut self, sentence: &Sentence) {
        self.subject = match lead::reference(sentence) {
            Some(Reference::First) => self.inputs.first().copied(),
            Some(Reference::Second) => self.inputs.get(1).copied(),
            Some(Reference::Last) => self.inputs.last().copied(),
            Some(Reference::Other) => None,
            None => self.subject,
        };
    }

    /// The preformatted input that a new text is compared with.
    fn last_block(&self) -> Option<&Candidate> {
        let last = &self.examples[self.subject.or(self.main).or(self.inputs.last().copied())?];
        Some(last).filter(|last| last.form == Form::Preformatted)
    }

    fn could_be_input(&self, example: &Candidate) -> bool {
        self.last_block().is_none_or(|last| {
            last.shape.is_like(&example.shape) || self.part == Part::One && !last.is_settled()
        })
    }

    fn example(&self, text: String, form: Form) -> Candidate {
        let shape = Shape::of(&text);
        let (part, statements) = (self.part, [None, None]);
        Candidate { text, part, likeliest_for: None, form, shape, statements }
    }

    /// Makes an input the subject.
    fn take_up(&mut self, input: Candidate) {
        self.subject = self.main.filter(|&id| self.examples[id].text == input.text);
        if self.subject.is_none() {
            self.subject = Some(self.examples.len());
            self.inputs.extend(self.subject);
            self.examples.push(input);
        }
    }

    fn credit(&mut self, statement: Option<Statement>) {
        if let Some(id) = self.subject {
            let old = &mut self.examples[id].statements[slot(self.part)];
            *old = old.take().into_iter().chain(statement).reduce(Statement::or_later);
        }
    }

    /// The last of those with the clearest answer, since a page goes from simple to complete.
    fn choose_likeliest(&mut self) {
        let clarity = |id: CandidateId| self.examples[id].clarity(self.part);
        let inputs = self.inputs.iter().copied();
        let mut best = inputs.max_by_key(|&id| (clarity(id), self.examples[id].form));
        match self.part {
            Part::One => self.main = best,
            Part::Two => best = best.filter(|&id| clarity(id) > self.main.and_then(clarity)),
        }
        if let Some(id) = best {
            self.examples[id].likeliest_for = Some(self.part);
        }
    }
}

fn slot(part: Part) -> usize {
    usize::from(part == Part::Two)
}

#[cfg(test)]
mod tests;
