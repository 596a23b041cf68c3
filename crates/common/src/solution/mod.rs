//! What makes a crate a day: the `Solution` trait, and the macro that implements it.
#![cfg_attr(doc, warn(missing_docs))]

mod macros;
#[doc(hidden)]
pub mod support;

use std::process::ExitCode;

use anyhow::Result;
use harness::cli::{self, Parsed, Program, Solver};
use harness::draw::Scene;
use harness::{Answer, Day, Part};

use crate::picture::Picture;

/// One day's puzzle. Most days implement it through [`solution!`](crate::solution!).
///
/// `Self` holds the day's own command-line options, and is a unit struct if there are none.
/// [`run`](crate::run) turns it into a program.
///
/// ```
/// use anyhow::Result;
/// use common::{Answer, Day, Solution, parse};
///
/// #[derive(clap::Args)]
/// struct Puzzle;
///
/// impl Solution for Puzzle {
///     const DAY: Day = Day::new(2018, 1);
///     type Input<'a> = Vec<i64>;
///
///     fn parse(&self, text: &str) -> Result<Vec<i64>> {
///         parse::signed(text)
///     }
///
///     fn part1(&self, changes: &Vec<i64>) -> Result<Answer> {
///         Ok(changes.iter().sum::<i64>().into())
///     }
///
///     fn part2(&self, _changes: &Vec<i64>) -> Result<Answer> {
///         Ok(Answer::Unwritten)
///     }
/// }
///
/// assert_eq!(Puzzle.part1(&Puzzle.parse("+4\n-9")?)?, Answer::from(-5));
/// # anyhow::Ok(())
/// ```
pub trait Solution: clap::Args {
    /// Which puzzle this is. It also names the day's folder in `inputs`.
    const DAY: Day;

    /// The puzzle's title, shown beside the day.
    const TITLE: &str = "";

    /// The parsed input, which may borrow from the text. Work that both parts need can live
    /// here too, in a [`OnceCell`](std::cell::OnceCell).
    type Input<'a>;

    /// Parses the text, which has `\n` between its lines and no newline after the last.
    fn parse<'a>(&self, text: &'a str) -> Result<Self::Input<'a>>;

    /// Answers part 1.
    fn part1(&self, input: &Self::Input<'_>) -> Result<Answer>;

    /// Answers part 2, whether or not part 1 has run.
    fn part2(&self, input: &Self::Input<'_>) -> Result<Answer>;

    /// Draws the puzzle for `--show` and `--png`: both parts, or the one that `--part` picks.
    fn picture(&self, _input: &Self::Input<'_>, _part: Option<Part>) -> Result<Picture> {
        Err(support::no_picture())
    }
}

/// Runs a day as a program. This is the whole of a day's `main`.
pub fn run<S: Solution + 'static>() -> ExitCode {
    // The command line sees only trait objects, so an edit to a day recompiles little.
    cli::run(Program {
        day: S::DAY,
        title: S::TITLE,
        add_options: S::augment_args,
        solver: |matches| Ok(Box::new(WithOptions(S::from_arg_matches(matches)?))),
    })
}

struct WithOptions<S>(S);

impl<S: Solution> Solver for WithOptions<S> {
    fn parse<'a>(&'a self, text: &'a str) -> Result<Box<dyn Parsed + 'a>> {
        Ok(Box::new(WithInput { solution: &self.0, input: self.0.parse(text)? }))
    }
}

struct WithInput<'a, S: Solution> {
    solution: &'a S,
    input: S::Input<'a>,
}

impl<S: Solution> Parsed for WithInput<'_, S> {
    fn solve(&self, part: Part) -> Result<Answer> {
        match part {
            Part::One => self.solution.part1(&self.input),
            Part::Two => self.solution.part2(&self.input),
        }
    }

    fn scene(&self, part: Option<Part>) -> Result<Scene> {
        self.solution.picture(&self.input, part).map(Picture::into_scene)
    }
}
