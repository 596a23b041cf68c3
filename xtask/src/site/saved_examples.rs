//! A day's `example*.txt`, and the one way in which a block of the page becomes one.

use anyhow::{Context, Result};
use common::support::{atomic, output};
use common::{Day, Part, input};

use crate::inputs::answers::Answers;
use crate::inputs::case::{self, Case};
use crate::site::candidates::Candidate;
use crate::terminal;
use crate::workspace::{self, Lock, Workspace};

/// The examples as they were on the disk when it was read.
pub struct SavedExamples<'a> {
    workspace: &'a Workspace,
    day: Day,
    texts: Vec<(Case, String)>,
}

impl<'a> SavedExamples<'a> {
    pub fn read(workspace: &'a Workspace, day: Day) -> Result<Self> {
        let cases = case::of_day(workspace, day)?.into_iter().filter(Case::is_example);
        let with_text = |case: Case| input::read_file(&case.input).ok().map(|text| (case, text));
        Ok(Self { workspace, day, texts: cases.filter_map(with_text).collect() })
    }

    /// `example.txt`, whether or not it is there.
    pub fn first(&self) -> Case {
        Case::named(self.workspace, self.day, "example")
    }

    pub fn unused(&self) -> Result<Case> {
        let named = |number| Case::named(self.workspace, self.day, &format!("example{number}"));
        let is_unused = |case: &Case| !case.has_input() && case.answers.symlink_metadata().is_err();
        (2..u16::MAX).map(named).find(is_unused).context("there are too many examples")
    }

    pub fn holding(&self, example: &Candidate) -> Option<&Case> {
        let found = self.texts.iter().find(|(_, text)| text.trim_end() == example.text.trim_end());
        found.map(|(case, _)| case)
    }

    /// Whether one of them has an answer for `part`, stored or likely.
    pub fn mention(&self, part: Part) -> bool {
        let mut all = self.texts.iter().flat_map(|(case, _)| Answers::read(case));
        all.any(|answers| answers.mentions(part))
    }

    /// Writes `example` to `case`, with its likely answers.
    pub fn save(&self, example: &Candidate, case: &Case, lock: &Lock) -> Result<()> {
        workspace::create_folder(&self.workspace.inputs(self.day))?;
        atomic::write(&case.input, format!("{}\n", example.text).as_bytes())?;
        output::print(format_args!("Saved {}", case.input))?;
        self.suggest(example, case, &Part::BOTH, lock)
    }

    /// Adds the likely answers of `parts` to the `case` that holds `example`, where it has none.
    pub fn suggest(
        &self,
        example: &Candidate,
        case: &Case,
        parts: &[Part],
        lock: &Lock,
    ) -> Result<()> {
        for (part, answer) in parts.iter().filter_map(|&part| Some((part, example.answer(part)?))) {
            if Answers::update(case, lock, |answers| answers.suggest(part, &answer.into()))? {
                let [name, answer] = [&case.name, answer].map(terminal::one_line);
                output::print(format_args!("In {name}.txt, part {part} is likely {answer}"))?;
            }
        }
        Ok(())
    }
}
