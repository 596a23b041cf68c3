//! Times the days in rounds. Each round is a new process, and the days take turns, so the spread of
//! a day's rounds shows how noisy the machine is.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use harness::{Day, Part, input, output};
use itertools::Itertools;

use super::sample::{FirstCall, Sample};
use crate::calendar;
use crate::days::{PartResult, Plan, Purpose, Request, Runner, Status};
use crate::inputs::answers::Answers;
use crate::inputs::case::{self, Case, Cases};
use crate::inputs::timings::Timing;
use crate::terminal;
use crate::workspace::Workspace;

const ROUNDS: usize = 15;
/// A day that has taken this long stops after fewer rounds, but never fewer than three.
const TIME_BUDGET: Duration = Duration::from_secs(5);
const MIN_ROUNDS: usize = 3;

/// Parsing, part 1, part 2 and their total. A part without an answer has no time.
pub type StageTimes = [Option<Duration>; 4];

/// The result for one day. The times are from the median round.
pub struct Measured {
    pub day: Day,
    pub stars: usize,
    pub times: StageTimes,
    /// Set if any of the times is that of a first call.
    pub first_call: Option<FirstCall>,
    pub timing: Timing,
}

struct Rounds<'a> {
    plan: Plan<'a>,
    rounds: Vec<Vec<PartResult<'a>>>,
    spent: Duration,
}

pub fn all(runner: &Runner, cases: &Cases, timeout: Option<Duration>) -> Vec<Result<Measured>> {
    let request = Request::new(Purpose::Bench, timeout);
    let mut days = Vec::new();
    for (day, day_cases) in cases {
        match case::default_of(day_cases) {
            Some(case) => days.push(Plan::new(case, day_cases, &request).map(Rounds::new)),
            None => output::note(format_args!("{day} has no input to time")),
        }
    }
    let bar = terminal::progress_bar(ROUNDS * days.len());
    for (_, index) in (0..ROUNDS).cartesian_product(0..days.len()) {
        if let Ok(rounds) = &mut days[index]
            && let Err(error) = rounds.add(runner)
        {
            days[index] = Err(error);
        }
        bar.inc(1);
    }
    bar.finish_and_clear();
    days.into_iter().map(|rounds| rounds?.summarise(runner)).collect()
}

impl<'a> Rounds<'a> {
    fn new(plan: Plan<'a>) -> Self {
        Self { plan, rounds: Vec::new(), spent: Duration::ZERO }
    }

    /// A wrong answer is an error, since its time would be misleading.
    fn add(&mut self, runner: &Runner) -> Result<()> {
        if self.rounds.len() >= MIN_ROUNDS && self.spent > TIME_BUDGET {
            return Ok(());
        }
        let started = Instant::now();
        let results = runner.execute(&self.plan);
        self.spent += started.elapsed();
        for result in &results {
            // In other templates, a part returns `None` until it is solved.
            let is_unsolved = result.status() == Status::NotFound && result.stored.is_none();
            if !is_unsolved && let Some(failure_message) = result.failure_message() {
                bail!(failure_message);
            }
        }
        self.rounds.push(results);
        Ok(())
    }

    fn summarise(self, runner: &Runner) -> Result<Measured> {
        let (workspace, day) = (runner.workspace, self.plan.case.day);
        let samples = self.rounds.iter().map(|results| stage_samples(results)).collect_vec();
        let first_calls = [0, 1, 2].map(|stage| {
            FirstCall::of(&samples.iter().filter_map(|round| round[stage]).collect_vec())
        });
        let total = |times: &StageTimes| times[3].unwrap_or_default();
        let mut rounds = samples.iter().map(|round| stage_times(round, first_calls)).collect_vec();
        rounds.sort_by_key(total);
        let median = &rounds[rounds.len() / 2];
        let totals = rounds.iter().map(total);
        Ok(Measured {
            day,
            stars: stars(workspace, day)?,
            times: *median,
            first_call: first_calls.into_iter().flatten().next(),
            timing: Timing {
                input: self.plan.case.name.clone(),
                bytes: input::read_file(&self.plan.case.input)?.len() as u64,
                args: self.plan.args.clone(),
                total_ns: total(median).as_nanos() as u64,
                noise_ns: noise(totals, total(median)).as_nanos() as u64,
            },
        })
    }
}

/// The width of the range around the median that holds half of the rounds. Outliers do not widen
/// it.
fn noise(totals: impl Iterator<Item = Duration>, median: Duration) -> Duration {
    let distances = totals.map(|total| total.abs_diff(median)).sorted().collect_vec();
    2 * distances[distances.len() / 2]
}

/// One star for each stored answer to the user's own input. An event's last star has no answer, and
/// counts once all the others are stored.
fn stars(workspace: &Workspace, day: Day) -> Result<usize> {
    let stored = |day| Answers::read(&Case::own(workspace, day)).map(|own| own.parts());
    let is_solved = |day| stored(day).is_ok_and(|parts| parts.starts_with(calendar::parts(day)));
    if calendar::parts(day) == [Part::One] && calendar::days_of(day.year).all(is_solved) {
        return Ok(Part::BOTH.len());
    }
    Ok(stored(day)?.len())
}

/// Those of parsing, part 1 and part 2.
fn stage_samples(results: &[PartResult]) -> [Option<Sample>; 3] {
    let parse = results.first().map(|result| Sample::of(result, |times| times.parse));
    let [one, two] = Part::BOTH.map(|part| {
        let result = results.iter().find(|result| result.part == part && result.answer.is_ok())?;
        Some(Sample::of(result, |times| times.part))
    });
    [parse, one, two]
}

fn stage_times(samples: &[Option<Sample>; 3], first_calls: [Option<FirstCall>; 3]) -> StageTimes {
    let [parse, one, two] = [0, 1, 2].map(|stage| Some(samples[stage]?.time(first_calls[stage])));
    [parse, one, two, Some([parse, one, two].iter().flatten().sum())]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_disturbed_round_is_not_noise_even_among_three() {
        let noise = |totals: &[u64]| {
            noise(totals.iter().map(|&it| Duration::from_secs(it)), Duration::from_secs(100))
                .as_secs()
        };
        assert_eq!(noise(&[98, 100, 900]), 4);
        assert_eq!(noise(&[90, 97, 99, 100, 102, 104, 900]), 6);
    }
}
