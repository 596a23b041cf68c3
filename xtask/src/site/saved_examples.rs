//! Saves blocks of the page as a day's `example*.txt`.

use anyhow::{Context, Result};
use harness::{Day, Part, input};
use itertools::iproduct;

use super::candidates::Candidate;
use crate::inputs::answers::{self, Answers};
use crate::inputs::case::{self, Case};
use crate::terminal::one_line;
use crate::workspace::{self, Lock, Workspace};

pub struct SavedExamples<'a> {
    /// Messages for the user about what was saved.
    pub messages: Vec<String>,
    workspace: &'a Workspace,
    day: Day,
    candidates: &'a [Candidate],
}

impl<'a> SavedExamples<'a> {
    pub fn new(workspace: &'a Workspace, day: Day, candidates: &'a [Candidate]) -> Self {
        Self { messages: Vec::new(), workspace, day, candidates }
    }

    pub fn find_saved(&self, candidate: &Candidate) -> Result<Option<Case>> {
        let has_same_text =
            |case: &Case| input::read_file(&case.input).is_ok_and(|it| candidate.is(&it));
        Ok(self.all()?.find(has_same_text))
    }

    /// Whether `example.txt` has anything in it.
    pub fn has_first(&self) -> bool {
        self.first().has_input()
    }

    /// Adds the examples and likely answers of `new_parts`. It does not restore what the user
    /// removed from an earlier part.
    pub fn fill(&mut self, new_parts: &[Part], lock: &Lock) -> Result<()> {
        if let Some(main) = self.likeliest(Part::One).filter(|_| !self.first().has_input()) {
            self.save(main, &self.first(), lock)?;
        }
        for candidate in self.candidates {
            if let Some(case) = self.find_saved(candidate)? {
                let parts = if case.answers.exists() { new_parts } else { &Part::BOTH };
                self.add_likely_answers(candidate, &case, parts, lock)?;
            }
        }
        if new_parts.contains(&Part::Two) { self.ensure_part_2_example(lock) } else { Ok(()) }
    }

    /// Saves the block that the user chose. It replaces `example.txt` only if the user has not
    /// edited that file or stored an answer for it.
    pub fn choose(&mut self, chosen: &Candidate, lock: &Lock) -> Result<()> {
        let first = self.first();
        let text = input::read_file(&first.input).unwrap_or_default();
        let is_unedited =
            |it: &Candidate| it.text.lines().map(str::trim_end).eq(text.lines().map(str::trim_end));
        let replaces_first = Answers::read(&first)?.parts().is_empty()
            && (!first.has_input()
                || chosen.part == Part::One && self.candidates.iter().any(is_unedited));
        if let Some(case) = self.find_saved(chosen)? {
            self.messages.push(format!("Saved {}", case.input));
            self.add_likely_answers(chosen, &case, &Part::BOTH, lock)?;
        } else if replaces_first {
            // Remove the likely answers of the block that is being replaced.
            Answers::update(&first, lock, |answers| {
                for (candidate, part) in iproduct!(self.candidates, Part::BOTH) {
                    if let Some(answer) = candidate.answer(part) {
                        answers.remove_likely(part, &answer.into());
                    }
                }
            })?;
            self.save(chosen, &first, lock)?;
        } else {
            self.save(chosen, &self.next_free_name()?, lock)?;
        }
        self.ensure_part_2_example(lock)
    }

    /// Makes sure that some example has part 2's likely answer, even if the user changed part 1's
    /// example.
    fn ensure_part_2_example(&mut self, lock: &Lock) -> Result<()> {
        let source = self.likeliest(Part::Two).or(self.likeliest(Part::One));
        let source = source.filter(|it| it.answer(Part::Two).is_some());
        let Some(source) = source else { return Ok(()) };
        if self.all()?.any(|case| answers::is_example_for(&case, Part::Two)) {
            return Ok(());
        }
        // Treat the user's `example.txt` as part 1's example, unless its answer differs.
        let answers = Answers::read(&self.first())?;
        let part1 = answers.get(Part::One).or(answers.likely(Part::One));
        let first_is_same_example = source.likeliest_for == Some(Part::One)
            && part1.is_none_or(|part1| Some(part1) == source.answer(Part::One).map(Into::into));
        match self.find_saved(source)?.or(first_is_same_example.then(|| self.first())) {
            Some(case) => self.add_likely_answers(source, &case, &[Part::Two], lock),
            None => self.save(source, &self.next_free_name()?, lock),
        }
    }

    fn save(&mut self, candidate: &Candidate, case: &Case, lock: &Lock) -> Result<()> {
        workspace::write(&case.input, format!("{}\n", candidate.text))?;
        self.messages.push(format!("Saved {}", case.input));
        self.add_likely_answers(candidate, case, &Part::BOTH, lock)
    }

    /// Adds the likely answers of `parts` to `case`, where it has none.
    fn add_likely_answers(
        &mut self,
        candidate: &Candidate,
        case: &Case,
        parts: &[Part],
        lock: &Lock,
    ) -> Result<()> {
        for &part in parts {
            if let Some(answer) = candidate.answer(part).map(Into::into)
                && Answers::update(case, lock, |answers| answers.add_likely(part, &answer))?
            {
                self.messages.push(format!(
                    "In {}.txt, part {part} is likely {answer}",
                    one_line(&case.name)
                ));
            }
        }
        Ok(())
    }

    fn likeliest(&self, part: Part) -> Option<&'a Candidate> {
        self.candidates.iter().find(|candidate| candidate.likeliest_for == Some(part))
    }

    fn all(&self) -> Result<impl Iterator<Item = Case>> {
        Ok(case::of_day(self.workspace, self.day)?.into_iter().filter(Case::is_example))
    }

    /// `example.txt`, which may not exist yet.
    fn first(&self) -> Case {
        Case::named(self.workspace, self.day, "example")
    }

    fn next_free_name(&self) -> Result<Case> {
        let named = |number| Case::named(self.workspace, self.day, &format!("example{number}"));
        let is_unused = |case: &Case| !case.has_input() && case.answers.symlink_metadata().is_err();
        (2..u16::MAX).map(named).find(is_unused).context("there are too many examples")
    }
}
