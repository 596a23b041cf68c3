use std::io::{self, IsTerminal};

use anyhow::{Result, bail, ensure};
use console::Style;
use harness::{Day, Part, letters, output};

use super::default_day::{self, Effect};
use super::options::{DayAndPart, Selection};
use crate::days::{Mode, Need, PartResult, Plan, Purpose, Request, Runner, Status};
use crate::inputs::answers::{AnswerText, Answers};
use crate::inputs::case::{self, Case};
use crate::inputs::guesses::Guesses;
use crate::terminal;
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    day: DayAndPart,
    #[command(flatten)]
    selection: Selection,
}

/// The state of one `run` command.
struct DayRun<'a> {
    runner: &'a Runner<'a>,
    request: Request<'a>,
    cases: &'a [Case],
    /// The wrong answers for the input that is being solved.
    guesses: Option<Guesses>,
    results: Vec<PartResult<'a>>,
    /// Set if the day exited with its help or a usage error. It would do so for every input.
    ended_by_options: Option<Status>,
}

pub fn execute(workspace: &Workspace, args: &Args) -> Result<()> {
    let target = args.day.target()?;
    let day = target.day_or_default(workspace, Effect::Harmless)?;
    // The day edited last is only a guess, so running it must not confirm it for `submit`.
    let is_chosen = target.day()?.is_some() || default_day::of_current_folder(workspace).is_some();
    if is_chosen && workspace.days.contains_key(&day) {
        default_day::remember(workspace, day);
    }
    let cases = case::of_day(workspace, day)?;
    let named = args.selection.named(day, &cases)?;
    let runner = &Runner::build(workspace, [day], Mode::Interactive)?;
    if let Some(failure) = runner.build_failure(day) {
        bail!("{day} cannot run: {failure}");
    }

    let mut day_run = DayRun {
        runner,
        request: args.selection.request(Purpose::Run, target.part, None),
        cases: &cases,
        guesses: None,
        results: Vec::new(),
        ended_by_options: None,
    };
    match named {
        Some(case) => day_run.solve(case)?,
        None => day_run.solve_usual_inputs(day)?,
    }
    ensure!(day_run.ended_by_options != Some(Status::BadOptions), "{day} rejected these options");
    for part in Part::BOTH {
        let results = || day_run.results.iter().filter(|result| result.part == part);
        ensure!(!day_run.has_failed(part), "part {part} of {day} fails");
        ensure!(
            results().any(|result| result.answer.is_ok())
                || !results().any(PartResult::is_allowed_failure),
            "part {part} of {day} fails on every input"
        );
    }
    Ok(())
}

impl<'a> DayRun<'a> {
    /// Runs the examples, and then the user's own input or else the sample.
    fn solve_usual_inputs(&mut self, day: Day) -> Result<()> {
        // The day prints its help before reading any input, so an empty example is enough.
        let wants_help =
            self.request.extra_args.iter().any(|word| word == "--help" || word == "-h");
        let mut has_example = false;
        for example in self.cases.iter().filter(|case| case.is_example()) {
            if wants_help || example.has_input() || !Answers::read(example)?.parts().is_empty() {
                self.solve(example)?;
                has_example = true;
            } else {
                output::note(format_args!("note: {} is empty", example.input));
            }
        }
        let default = case::default_of(self.cases).filter(|case| !case.is_example());
        if let Some(case) = default {
            self.solve(case)?;
        }
        if !default.is_some_and(Case::is_own) && self.ended_by_options.is_none() {
            let own = Case::own(self.runner.workspace, day).input;
            let missing =
                format!("{own} is missing or empty; run `cargo xtask fetch {day}` to download it");
            ensure!(has_example || default.is_some(), "there is no example to run, and {missing}");
            output::note(format_args!("note: {missing}"));
        }
        self.note_inputs_left_out(default);
        Ok(())
    }

    /// `verify` and `submit` check those too, so the user should know of them.
    fn note_inputs_left_out(&self, default: Option<&Case>) {
        let mut names = Vec::new();
        for case in self.cases.iter().filter(|case| !case.is_example() && !case.is_own()) {
            let has_run = default.is_some_and(|default| default.name == case.name);
            // A malformed file fails those commands as well.
            let has_no_answer = Answers::read(case).is_ok_and(|it| it.parts().is_empty());
            if !has_run && !has_no_answer {
                names.push(terminal::one_line(&case.name));
            }
        }
        if !names.is_empty() && self.ended_by_options.is_none() {
            output::note(format_args!(
                "note: these have stored answers, but run only with --input NAME: {}",
                names.join(", ")
            ));
        }
    }

    /// Shows each part as soon as it is done.
    fn solve(&mut self, case: &'a Case) -> Result<()> {
        if self.ended_by_options.is_some() {
            return Ok(());
        }
        let mut plan = Plan::new(case, self.cases, &self.request)?;
        self.guesses = self.guesses_for(case);
        // A part that has just failed an example is not worth a long run on the real input.
        let mut skipped = Vec::new();
        for step in &mut plan.steps {
            if step.need != Need::Skipped && !case.is_example() && self.has_failed(step.part) {
                step.need = Need::Skipped;
                skipped.push(step.part);
            }
        }

        let mut reported_results = Vec::new();
        let runner = self.runner;
        let on_result = &mut |result: PartResult<'a>| {
            let status = result.status();
            if !self.request.extra_args.is_empty()
                && matches!(status, Status::BadOptions | Status::PrintedHelp)
            {
                self.ended_by_options = Some(status);
            } else if self.request.part.is_some() || status != Status::Absent {
                reported_results.push(self.report_result(&result, reported_results.is_empty()));
                // A failure on the other part's example does not count towards "fails on every
                // input".
                if result.answer.is_ok() || !result.step.is_for_other_part {
                    self.results.push(result);
                }
            }
        };
        runner.execute_with(&plan, on_result, &|part| note_slow_example(&plan, part));
        reported_results.into_iter().collect::<Result<()>>()?;
        let why = format!(
            "not run, since your code fails an example; use `--input {}` to run it anyway",
            case.name
        );
        let why = terminal::paint(&why, &Style::new().dim());
        skipped.into_iter().try_for_each(|part| show(case, part, &why))
    }

    /// The guesses apply only to what `submit` would run.
    fn guesses_for(&self, case: &Case) -> Option<Guesses> {
        if !case.is_own() || !self.request.extra_args.is_empty() {
            return None;
        }
        let note =
            |error| output::note(format_args!("note: cannot check for wrong answers: {error:#}"));
        Guesses::read(self.runner.workspace, case.day).map_err(note).ok()
    }

    /// Prints a part's result, and stores it if it matches a likely answer.
    fn report_result(&self, result: &PartResult, is_first: bool) -> Result<()> {
        let PartResult { case, part, .. } = *result;
        let matches_likely =
            result.status() == Status::Likely && self.request.extra_args.is_empty();
        let is_stored = if matches_likely { self.store_likely_answer(result) } else { Ok(false) };
        let remark = self.remark(result, matches!(is_stored, Ok(true)));
        show(case, part, &describe(result, &remark, is_first))?;
        if self.fails(result) && result.contradicts_stored() {
            output::note(format_args!("note: {}", case.stored_answer_advice(part)));
        }
        is_stored.map(drop)
    }

    /// Returns false if the user changed the likely answer while the day ran.
    fn store_likely_answer(&self, result: &PartResult) -> Result<bool> {
        Answers::update(result.case, &self.runner.workspace.lock()?, |answers| {
            match answers.likely(result.part) {
                Some(likely) if result.likely.as_ref() == Some(&likely) => {
                    answers.set(result.part, &likely);
                    true
                }
                _ => false,
            }
        })
    }

    fn remark(&self, result: &PartResult, is_now_stored: bool) -> String {
        if let (Some(guesses), Ok(answer), None) = (&self.guesses, &result.answer, &result.stored)
            && let Err(reason) = guesses.ensure_not_known_wrong(result.part, answer)
        {
            return terminal::paint(&reason.to_string(), &Style::new().red());
        }
        let expected = result.stored.as_ref().or(result.likely.as_ref());
        let expected = expected.map(format_expected).unwrap_or_default();
        let remark = match result.status() {
            Status::Ok => format!("ok, expected {expected}"),
            Status::Likely if is_now_stored => "ok, matches the page; now stored".to_owned(),
            Status::Likely => "ok, matches the page".to_owned(),
            Status::DiffersFromLikely => {
                format!("differs from the page's likely answer, {expected}")
            }
            Status::Unrecorded => "no answer is stored".to_owned(),
            Status::Timeout => format!(
                "this example may not apply to this part (use `--input {} --part {}` to wait for it)",
                terminal::one_line(&result.case.name),
                result.part
            ),
            _ if result.is_allowed_failure() => {
                "failed, but no answer is stored for this part".to_owned()
            }
            _ if !self.fails(result) => format!("without your options, {expected} is expected"),
            _ if result.answer.is_ok() => format!("wrong, expected {expected}"),
            _ if result.stored.is_none() => "failed".to_owned(),
            _ => format!("failed, expected {expected}"),
        };
        let style = match result.status() {
            Status::Ok | Status::Likely => Style::new().green(),
            _ if self.fails(result) => Style::new().red().bold(),
            _ => Style::new().yellow(),
        };
        terminal::paint(&remark, &style)
    }

    /// With extra options, a different or missing answer is not a failure.
    fn fails(&self, result: &PartResult) -> bool {
        match result.status() {
            Status::Wrong => self.request.extra_args.is_empty(),
            status => status.fails() && !result.is_allowed_failure(),
        }
    }

    fn has_failed(&self, part: Part) -> bool {
        self.results.iter().any(|result| result.part == part && self.fails(result))
    }
}

/// A correct part may never end on an example that is not meant for it.
fn note_slow_example(plan: &Plan, part: Part) {
    // An animation takes several seconds, and the note would be printed over it.
    let is_animated = plan.args.iter().any(|word| word == "--animate");
    if plan.case.is_example() && !is_animated && io::stderr().is_terminal() {
        output::note(format_args!(
            "note: part {part} is still running on {}. To skip to your own input, press Ctrl-C and \
             run `cargo xtask run {} --input input`",
            terminal::one_line(&plan.case.name),
            plan.case.day
        ));
    }
}

/// Parsing is shown with the first result for each input.
fn describe(result: &PartResult, remark: &str, is_first: bool) -> String {
    let parse = is_first.then(|| format!("; parse {}", output::time(result.times.parse)));
    let time = output::time(result.times.part) + &parse.unwrap_or_default();
    match &result.answer {
        Ok(AnswerText(picture)) if picture.contains('\n') => {
            let reading = letters::read(picture).unwrap_or_else(|_| "a picture".to_owned());
            format!("{reading}  ({time})  {remark}\n    {}", terminal::indented(picture))
        }
        Ok(AnswerText(answer)) => format!("{}  ({time})  {remark}", terminal::indented(answer)),
        Err(failure) if result.status().fails() => format!("{remark}: {failure}"),
        Err(unwritten) => terminal::paint(&unwritten.to_string(), &Style::new().dim()),
    }
}

/// A picture that is not readable letters starts on its own line.
fn format_expected(answer: &AnswerText) -> String {
    let text = answer.canonical();
    terminal::indented(&if text.contains('\n') { format!("\n{text}") } else { text })
}

fn show(case: &Case, part: Part, message: &str) -> Result<()> {
    output::print(format_args!("{:<8} part {part}: {message}", terminal::one_line(&case.name)))
}
