//! Updates the answers files once the site has accepted an answer.

use anyhow::{Context, Result};
use harness::{letters, output};
use itertools::Itertools;

use super::other_inputs::Mismatch;
use super::submission::Submission;
use crate::inputs::answers::{AnswerText, Answers};
use crate::workspace::Lock;

/// Stores the accepted answer. If the day prints it as an unreadable picture, that is stored
/// instead, so that `verify` passes.
pub fn store(submission: &Submission, lock: &Lock) -> Result<()> {
    let Submission { answer, own, part, printed, mismatches } = submission;
    let is_unread =
        |AnswerText(text): &AnswerText| is_picture(text) && letters::read(text).is_err();
    let stored = printed.as_ref().filter(|it| is_unread(it)).unwrap_or(answer);
    let updated = Answers::update(own, lock, |answers| {
        answers.set(*part, stored);
        if stored != answer {
            answers.add_comment(*part, &format!("reads as {}", answer.0));
        }
    });
    updated.with_context(|| format!("{answer} is right, but could not be stored"))?;
    output::print(format_args!("{answer} is the right answer. Stored in {}", own.answers))?;

    if printed.as_ref() != Some(stored) {
        output::note("note: `verify` will fail this part until your code returns that answer");
        return Ok(());
    }
    for Mismatch { case, likely, has_answer } in mismatches {
        // An error does not make the expected answer suspect: the example may just need options.
        if !has_answer {
            continue;
        }
        let message = match likely {
            None => {
                format!("its stored answer is probably wrong; {}", case.stored_answer_advice(*part))
            }
            Some(likely) => {
                Answers::update(case, lock, |answers| answers.remove_likely(*part, likely))?;
                format!("the likely answer {likely} was removed")
            }
        };
        output::note(format_args!("note: your code is correct, so for {}, {message}", case.input));
    }
    Ok(())
}

/// Whether `text` looks like a drawing: several rows of at most three characters. A few short lines
/// of digits or letters are more likely to be debug output.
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
    fn debug_output_is_not_taken_for_a_picture() {
        for picture in ["#.\n.#", "\n█ █\n █\n", &"01101\n".repeat(6)] {
            assert!(is_picture(picture), "{picture}");
        }
        for text in ["#.#", "8\n8", "step 1\n8", &"1\n".repeat(9), &"x = 12\n".repeat(6)] {
            assert!(!is_picture(text), "{text}");
        }
    }
}
