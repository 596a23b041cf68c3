//! What `run` says of a part.

use common::letters;
use common::support::output;
use console::Style;

use crate::days::Run;
use crate::days::verdict::Finding;
use crate::terminal;

pub struct News<'a> {
    pub run: &'a Run,
    pub finding: Finding,
    /// The stored or likely answer.
    pub expected: Option<String>,
    pub is_now_stored: bool,
    /// Parsing is shown once for each input.
    pub is_first: bool,
}

pub fn describe(News { run, finding, expected, is_now_stored, is_first }: News) -> String {
    let expected = expected.as_deref().map(in_full).unwrap_or_default();
    let remark = match finding {
        Finding::Right => format!("ok, expected {expected}"),
        Finding::Wrong => format!("wrong, expected {expected}"),
        Finding::Likely if is_now_stored => "ok, as the page says; now stored".to_owned(),
        Finding::Likely => "ok, as the page says".to_owned(),
        Finding::Unlikely => format!("differs from the page's likely answer, {expected}"),
        Finding::OtherOptions => format!("without your options, {expected} is expected"),
        Finding::Unchecked => "no answer is stored".to_owned(),
        Finding::Unwritten => String::new(),
        Finding::Excused => "failed, but no answer is stored for this part".to_owned(),
        Finding::Failed if expected.is_empty() => "failed".to_owned(),
        Finding::Failed => format!("failed, expected {expected}"),
    };
    let style = match finding {
        Finding::Right | Finding::Likely => Style::new().green(),
        Finding::Wrong | Finding::Failed => Style::new().red().bold(),
        _ => Style::new().yellow(),
    };
    let remark = terminal::paint(&remark, &style);
    let parse = is_first.then(|| format!("; parse {}", output::time(run.parse_time)));
    let time = output::time(run.time) + &parse.unwrap_or_default();
    match run.answer() {
        Ok(answer) if answer.contains('\n') => {
            let reading = letters::read(answer).unwrap_or_else(|_| "a picture".to_owned());
            format!("{reading}  ({time})  {remark}\n    {}", terminal::indented(answer))
        }
        Ok(answer) => format!("{}  ({time})  {remark}", terminal::indented(answer)),
        Err(failure) if finding == Finding::Unwritten => {
            terminal::paint(&failure.to_string(), &Style::new().dim())
        }
        Err(failure) => format!("{remark}: {failure}"),
    }
}

/// An expected answer. A picture of no known letters starts on a line of its own.
fn in_full(answer: &str) -> String {
    let start = if answer.contains('\n') { "\n" } else { "" };
    letters::read(answer).unwrap_or_else(|_| terminal::indented(&format!("{start}{answer}")))
}
