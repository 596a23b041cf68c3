//! Tries the day on its examples and other inputs, before its answer is sent.

use anyhow::{Result, bail, ensure};
use harness::output;

use crate::days::{Need, Plan, Runner, Status};
use crate::inputs::answers::AnswerText;
use crate::inputs::case::Case;

/// Another input, on which the day does not return the stored or likely answer.
pub struct Mismatch {
    pub case: Case,
    /// `None` if the expected answer is a stored one.
    pub likely: Option<AnswerText>,
    pub has_answer: bool,
}

/// Runs the part on another input, and notes any mismatch. Failing a stored answer is an error
/// unless `force` is set.
pub fn check(runner: &Runner, plan: &Plan, force: bool) -> Result<Option<Mismatch>> {
    let result = runner.execute(plan).pop();
    let Some(result) = result.filter(|it| !matches!(it.status(), Status::Ok | Status::Likely))
    else {
        return Ok(None);
    };
    let failure_message = match (&result.answer, &result.likely) {
        (Ok(answer), Some(_)) => format!("{} returns {answer}", result.subject()),
        (Err(failure), _) => format!("{}: {failure}", result.subject()),
        _ => result.failure_message().unwrap_or_default(),
    };
    if !force && result.step.need == Need::Required {
        ensure!(
            result.contradicts_stored(),
            "{failure_message}\nadd --force to send the answer anyway"
        );
        bail!("{failure_message}\n{}; or add --force", plan.case.stored_answer_advice(result.part));
    }
    let likely = result.likely.as_ref().map(|it| format!("; the page's likely answer is {it}"));
    output::note(format_args!("note: {failure_message}{}", likely.unwrap_or_default()));
    Ok(Some(Mismatch {
        case: plan.case.clone(),
        has_answer: result.answer.is_ok(),
        likely: result.likely,
    }))
}
