//! Recognises an answer that is not worth a guess.

use anyhow::{Result, bail, ensure};
use harness::{Part, input};

use crate::inputs::answers::{AnswerText, Answers};
use crate::inputs::case::Case;
use crate::inputs::guesses::Guesses;

/// Refuses an answer that is known to be wrong, or looks like a mistake.
pub fn ensure_worth_sending(
    answer: &AnswerText,
    own: &Case,
    part: Part,
    guesses: &Guesses,
    force: bool,
) -> Result<()> {
    let is_input = input::read_file(&own.input).is_ok_and(|text| text.trim() == answer.0);
    let problem = match read_if_unanswered(own, part)?.get(Part::One) {
        _ if force => None,
        Some(part1) if part1 == *answer => Some("is the answer to part 1"),
        _ if answer.0 == "0" => Some("looks like a placeholder"),
        _ if is_input => Some("is your whole input"),
        _ if is_float(&answer.0) => Some("is not a whole number"),
        _ => is_debug_print(&answer.0).then_some("looks like a debug print of the value"),
    };
    if let Some(problem) = problem {
        bail!("{answer} {problem}; use --force to send it anyway");
    }
    guesses.ensure_not_known_wrong(part, answer)
}

/// Whether this looks like a printed float. `12e4` does not count, since it may be a hex password.
fn is_float(answer: &str) -> bool {
    matches!(answer, "NaN" | "inf" | "-inf" | "-0")
        || answer.parse::<f64>().is_ok() && (answer.contains('.') || answer.contains("e-"))
}

/// Whether this looks like `{:?}` output for an option, a list, a struct or a string.
fn is_debug_print(answer: &str) -> bool {
    answer == "None" || answer.ends_with([')', ']', '}', '"', '\''])
}

pub fn ensure_not_an_example(own: &Case, cases: &[Case]) -> Result<()> {
    let text_of = |case: &Case| input::read_file(&case.input).unwrap_or_default();
    let text = text_of(own);
    for example in cases.iter().filter(|case| case.is_example()) {
        ensure!(
            text.is_empty() || text != text_of(example),
            "{} has the same text as {}; put your own input there, or use --force",
            own.input,
            example.input
        );
    }
    Ok(())
}

pub fn read_if_unanswered(case: &Case, part: Part) -> Result<Answers> {
    let answers = Answers::read(case)?;
    if let Some(stored) = answers.get(part) {
        bail!(
            "part {part} is already stored as {stored}; remove it from {} to submit",
            case.answers
        );
    }
    Ok(answers)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_debug_print_is_taken_for_one() {
        for print in ["Some(8)", "Ok(8)", "None", "[1, 2]", "(1, 2)", "P { x: 1 }", "\"ab\"", "'a'"]
        {
            assert!(is_debug_print(print), "{print}");
        }
        for other in ["8", "1,2", "2=-0", "Some", "NONE"] {
            assert!(!is_debug_print(other), "{other}");
        }
    }

    #[test]
    fn only_a_float_is_taken_for_one() {
        for float in ["NaN", "inf", "-inf", "-0", "6.999999999", "-7.0", "1e-7", "1.5e21"] {
            assert!(is_float(float), "{float}");
        }
        for other in ["7", "-7", "007", "1,2,3", "2=-0", "1.2.3", "12e4", "infinity", "a.b"] {
            assert!(!is_float(other), "{other}");
        }
    }
}
