//! Keeps what the site said of an answer, and tells the user.

use anyhow::{Context, Result, bail};
use common::letters;
use common::support::output;
use itertools::Itertools;

use super::submission::Submission;
use crate::inputs::answers::Answers;
use crate::site::Reply;
use crate::site::clock;
use crate::site::guesses::{self, Guesses};
use crate::terminal::{indented, one_line};
use crate::workspace::Lock;

impl Submission<'_> {
    pub fn settle(&self, reply: Reply, mut guesses: Guesses, lock: &Lock) -> Result<()> {
        let (day, part, answer) = (self.case.day, self.part, one_line(&self.answer));
        match reply {
            Reply::Right | Reply::Finished => {
                let day_agrees = (self.store(lock))
                    .with_context(|| format!("{answer} is right, but is not stored"))?;
                let shown = &self.case.answers;
                output::print(format_args!("{answer} is the right answer. Stored in {shown}"))?;
                if !day_agrees {
                    output::note(
                        "note: `verify` will fail this part until the day gives that answer",
                    );
                }
                for other in self.failing.iter().filter(|_| day_agrees) {
                    output::note(format_args!(
                        "note: the day is right on your input, so the stored answer of {} is suspect; {}",
                        one_line(&other.name),
                        other.way_past(part)
                    ));
                }
                Ok(())
            }
            Reply::Wrong { bound, wait, is_someone_elses } => {
                let hint =
                    bound.map(|bound| format!(": it is {}", bound.name())).unwrap_or_default();
                let verdict = format!("{answer} is not the right answer{hint}");
                guesses.add(part, &self.answer, bound, wait.map(|wait| clock::now() + wait));
                guesses
                    .write(self.workspace, day, lock)
                    .with_context(|| format!("{verdict}, but is not remembered"))?;
                let wait =
                    wait.map(|wait| format!("; wait {} to try again", clock::in_words(wait)));
                let account = is_someone_elses.then(|| {
                    format!(
                        "\nThe site says that it is right for someone else, so input.txt and the token \
                         may be from different accounts. To send it again, delete its entry in {}",
                        guesses::path(self.workspace, day)
                    )
                });
                bail!("{verdict}{}{}", wait.unwrap_or_default(), account.unwrap_or_default())
            }
            Reply::TooSoon { left } => {
                let words = left.map_or("a while".to_owned(), clock::in_words);
                let verdict = format!(
                    "too soon after your last answer, so {answer} was not judged; wait {words}"
                );
                if let Some(left) = left {
                    guesses.wait_until(clock::now() + left);
                    guesses.write(self.workspace, day, lock).with_context(|| verdict.clone())?;
                }
                bail!(verdict)
            }
            Reply::WrongLevel => bail!(
                "part {part} is already solved, or not yet open, so {answer} was not judged; \
                 `cargo xtask fetch {day}` stores what is solved"
            ),
            Reply::Unknown(text) => bail!(
                "the site gave an unknown reply, so see the puzzle's page before you try again: {}",
                indented(&text)
            ),
        }
    }

    /// Stores what lets `verify` pass, and tells whether the day gives it. That is the answer,
    /// unless the day prints it with spaces around, or as a picture that cannot be read.
    fn store(&self, lock: &Lock) -> Result<bool> {
        let stored = match self.printed.as_ref().map(|printed| printed.0.as_str()) {
            Some(printed) if printed.trim() == self.answer => printed,
            Some(printed) if is_picture(printed) && letters::read(printed).is_err() => printed,
            _ => &self.answer,
        };
        Answers::update(&self.case, lock, |answers| {
            answers.set(self.part, &stored.into());
            if stored.trim() != self.answer {
                answers.annotate(self.part, &format!("reads as {}", self.answer));
            }
        })?;
        Ok(self.printed == Some(stored.into()))
    }
}

/// Whether `text` is rows of a few kinds of mark. Digits and letters can be ink, but a few short
/// lines of them are likelier to be left over from debugging.
fn is_picture(text: &str) -> bool {
    let rows = text.trim().lines().collect_vec();
    let marks = text.chars().filter(|c| !c.is_whitespace()).unique().collect_vec();
    let is_large = rows.len() >= 5 && rows.iter().any(|row| row.len() >= 5);
    rows.len() > 1 && marks.len() <= 3 && (is_large || !marks.iter().any(|c| c.is_alphanumeric()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn debugging_lines_are_no_picture() {
        for picture in ["#.\n.#", "\n█ █\n █\n", &"01101\n".repeat(6)] {
            assert!(is_picture(picture), "{picture}");
        }
        for text in ["#.#", "8\n8", "step 1\n8", &"1\n".repeat(9), &"x = 12\n".repeat(6)] {
            assert!(!is_picture(text), "{text}");
        }
    }
}
