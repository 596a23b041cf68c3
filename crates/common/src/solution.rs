use std::any::type_name;
use std::fmt::{self, Display};

use anyhow::{Result, bail};

use crate::picture::Picture;
use crate::{Day, Grid};

/// One day's puzzle. `Self` holds the day's own command-line options, and is a unit struct when
/// there are none. [`run`](crate::run) makes a program of it.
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

    /// Reads the text, which has `\n` between its lines and no line end after the last.
    fn parse<'a>(&self, text: &'a str) -> Result<Self::Input<'a>>;

    /// Answers part 1.
    fn part1(&self, input: &Self::Input<'_>) -> Result<Answer>;

    /// Answers part 2, whether or not part 1 has run.
    fn part2(&self, input: &Self::Input<'_>) -> Result<Answer>;

    /// Draws the puzzle for `--show` and `--png`: both parts, or the one that `--part` picks.
    fn picture(&self, _input: &Self::Input<'_>, _part: Option<Part>) -> Result<Picture> {
        bail!("{} has no picture; `Solution::picture` adds one", Self::DAY)
    }
}

/// What a part returns. Anything that prints converts with `.into()`, and a `Grid<bool>` becomes a
/// drawing.
///
/// ```
/// # use common::{Answer, Grid};
/// let lit = Grid::from_fn(3, 2, |point| point.x == point.y);
/// assert_eq!(Answer::from(lit), Answer::from("#..\n.#."));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// The answer, which may span several lines.
    Value(String),
    /// The part is still to be solved.
    Unwritten,
    /// There is no such part, as on an event's last day.
    Absent,
}

impl<T: Display> From<T> for Answer {
    fn from(value: T) -> Self {
        let text = value.to_string();
        // An `impl` for the grid would overlap this one, and `T` may borrow, so it has no `TypeId`.
        // Going by its name finds the grid behind any pointer too.
        if type_name::<T>().contains(type_name::<Grid<bool>>()) {
            let drawing = text.replace("true", "#").replace("false", ".");
            // A type that holds a grid may print words of its own.
            if drawing.chars().all(|c| "#.\n".contains(c)) {
                return Self::Value(drawing);
            }
        }
        Self::Value(text)
    }
}

/// One of a puzzle's two questions. It prints as `1` or `2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Part {
    /// Part 1
    #[value(name = "1")]
    One = 1,
    /// Part 2
    #[value(name = "2")]
    Two = 2,
}

impl Part {
    /// Both parts, in order.
    pub const BOTH: [Self; 2] = [Self::One, Self::Two];
}

impl Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (*self as u8).fmt(f)
    }
}
