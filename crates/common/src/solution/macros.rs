//! The macro that makes a day out of plain functions.
//!
//! `solution!` passes its arguments to `__read_arguments!`, which sorts them. `__define_puzzle!`
//! then writes the items, and uses `__call!` for each function. Leaving out the conversions of
//! return values, `solution!(parse, part1, |list| part2(list.clone()))` expands to this:
//!
//! ```text
//! pub struct Puzzle(());                 // holds the day's options
//!
//! impl Solution for Puzzle {
//!     type Input<'a> = Input<'a, Self>;  // a boxed closure, which owns the parsed value
//!
//!     fn parse<'a>(&self, text: &'a str) -> Result<Self::Input<'a>> {
//!         let parsed = parse(text)?;
//!         Ok(Input::new(move |puzzle, task| match task {
//!             Task::Solve(Part::One, answer) => *answer = part1(&parsed),
//!             Task::Solve(Part::Two, answer) => *answer = { let list = &parsed; part2(list.clone()) },
//!             Task::Draw(..) => {}
//!         }))
//!     }
//!
//!     fn part1(&self, input: &Self::Input<'_>) -> Result<Answer> {
//!         input.solve(self, Part::One)   // and likewise `part2` and `picture`
//!     }
//! }
//! ```

/// Makes a day out of plain functions. It defines `Puzzle`, which `main.rs` runs, and implements
/// [`Solution`](crate::Solution) for it. The day is taken from the package's name.
///
/// ```
/// common::solution!(parse, part1, part2);
///
/// fn parse(text: &str) -> anyhow::Result<Vec<u64>> {
///     common::parse::unsigned(text)
/// }
///
/// fn part1(weights: &[u64]) -> u64 {
///     weights.iter().sum()
/// }
///
/// fn part2(weights: &[u64]) -> Option<u64> {
///     weights.iter().copied().max()
/// }
/// # fn main() {}
/// ```
///
/// `parse` returns a value or a `Result`, and the parts take that value by reference. Without
/// `parse`, they take the text. A part returns anything printable, an [`Answer`](crate::Answer), or
/// an `Option` or `Result` of either.
///
/// These settings may follow the functions, in any order:
///
/// | Setting | Meaning |
/// | --- | --- |
/// | `options = Options` | The parts take `&Options`, a `clap::Args` struct, as a second argument |
/// | `picture = draw` | `draw` takes the parsed input, and returns a [`Picture`](crate::picture::Picture) or a `Result` of one |
/// | `final_newline = true` | The text has a `\n` after its last line |
/// | `title = "…"` | The puzzle's title, which is shown beside the day |
///
/// A closure adapts a function of another shape. It takes the input, then the options, and for a
/// picture then the value of `--part`. It may leave off the later ones. Its body is inlined, so `?`
/// passes an error to the day, but `return` and `-> Type` do not compile.
#[macro_export]
macro_rules! solution {
    ($($arguments:tt)*) => {
        $crate::__read_arguments!([] [] [] $($arguments)*,);
    };
}

/// Moves one argument at a time into three lists: the functions, the type of the options, and the
/// other settings. A path is stored as `(path)`, and a closure as
/// `(closure [first] [second] => body)`.
#[doc(hidden)]
#[macro_export]
macro_rules! __read_arguments {
    // Settings. The function after `picture =` is read like any other.
    ($functions:tt [] $settings:tt options = $type:ty, $($rest:tt)*) => {
        $crate::__read_arguments!($functions [$type] $settings $($rest)*);
    };
    ([$($done:tt)*] $options:tt $settings:tt picture = $($rest:tt)*) => {
        $crate::__read_arguments!([$($done)* picture] $options $settings $($rest)*);
    };
    ($functions:tt $options:tt [$($done:tt)*] $name:ident = $value:expr, $($rest:tt)*) => {
        $crate::__read_arguments!($functions $options [$($done)* $name: $value,] $($rest)*);
    };

    // Closures, without type annotations and with them.
    ([$($done:tt)*] $options:tt $settings:tt |$($name:pat_param),+| $body:expr, $($rest:tt)*) => {
        $crate::__read_arguments!([$($done)* (closure $([$name])+ => $body)] $options $settings $($rest)*);
    };
    ([$($done:tt)*] $options:tt $settings:tt |$($name:tt $(: $type:ty)?),+| $body:expr, $($rest:tt)*) => {
        $crate::__read_arguments!([$($done)* (closure $([$name $(: $type)?])+ => $body)] $options $settings $($rest)*);
    };

    // Paths. A plain one is kept as identifiers, so that the name `parse` can be recognised below.
    ([$($done:tt)*] $options:tt $settings:tt $($name:ident)::+, $($rest:tt)*) => {
        $crate::__read_arguments!([$($done)* ($($name)::+)] $options $settings $($rest)*);
    };
    ([$($done:tt)*] $options:tt $settings:tt $path:path, $($rest:tt)*) => {
        $crate::__read_arguments!([$($done)* ($path)] $options $settings $($rest)*);
    };

    // All arguments are read. If `parse` were taken for part 1, `submit` could send the input.
    ([(parse) $part1:tt $(picture $draw:tt)?] $options:tt $settings:tt $(,)?) => {
        ::core::compile_error!(
            "`solution!` needs part 2 as well. Until you write it, use \
             `solution!(parse, part1, |_| common::Answer::Unwritten)`"
        );
    };
    ([($owner:ident::parse) $part1:tt $(picture $draw:tt)?] $options:tt $settings:tt $(,)?) => {
        $crate::__read_arguments!([(parse) $part1] $options $settings);
    };
    ([$part1:tt $part2:tt $(picture $draw:tt)?] $options:tt $settings:tt $(,)?) => {
        $crate::__define_puzzle!((::core::convert::identity) [] $part1 $part2 [$($draw)?] $options $settings);
    };
    ([$parse:tt ($($part1:tt)+) $part2:tt $(picture $draw:tt)?] $options:tt $settings:tt $(,)?) => {
        $crate::__define_puzzle!($parse [&] ($($part1)+) $part2 [$($draw)?] $options $settings);
    };
    ($($other:tt)*) => {
        ::core::compile_error!(
            "expected `solution!(parse, part1, part2)` or `solution!(part1, part2)`, where each is a \
             path or a closure, optionally followed by `options = Options`, `picture = draw`, \
             `final_newline = true` and `title = \"…\"`"
        );
    };
}

/// Defines `Puzzle`. `$borrow` is `&`, unless the parts take the text itself. Paths are written in
/// full, since a day may have its own `Result` or `Part`.
#[doc(hidden)]
#[macro_export]
macro_rules! __define_puzzle {
    ($parse:tt [$($borrow:tt)?] $part1:tt $part2:tt [$($draw:tt)?] [$($options:ty)?] [$($settings:tt)*]) => {
        /// This day, for `main.rs` to run.
        pub struct Puzzle(($($options)?));

        impl Puzzle {
            /// Which puzzle this is. Unlike `Solution::DAY`, this needs no import.
            pub const DAY: $crate::Day = $crate::Day::of_package(::core::env!("CARGO_PKG_NAME"));
        }

        // The block keeps these names out of the day's module.
        const _: () = {
            #[allow(unused_imports)]
            use $crate::macro_support::{self as __aoc, clap, traits::*};

            #[allow(clippy::needless_update)]
            const __SETTINGS: __aoc::Settings = __aoc::Settings { $($settings)* ..__aoc::Settings::DEFAULT };

            impl $crate::Solution for Puzzle {
                // Naming `Puzzle::DAY` here would evaluate it, which fails in this crate's own
                // tests.
                const DAY: $crate::Day = $crate::Day::of_package(::core::env!("CARGO_PKG_NAME"));
                const TITLE: &str = __SETTINGS.title;
                type Input<'a> = __aoc::Input<'a, Self>;

                fn parse<'a>(&self, text: &'a str) -> __aoc::Result<Self::Input<'a>> {
                    let text = __SETTINGS.adjust(text);
                    let parsed = $crate::__call!($parse(text), [text, &self.0], into_result);
                    let input = parsed.map(|parsed| __aoc::Input::new(move |puzzle: &Self, task| {
                        let (input, options) = ($($borrow)? parsed, &puzzle.0);
                        match task {
                            __aoc::Task::Solve($crate::Part::One, answer) => {
                                *answer = $crate::__call!($part1(input $(, options as &$options)?), [input, options], into_answer)
                                    .map_err(|error| (&&&__aoc::Failed(error)).with_causes())?;
                            }
                            __aoc::Task::Solve($crate::Part::Two, answer) => {
                                *answer = $crate::__call!($part2(input $(, options as &$options)?), [input, options], into_answer)
                                    .map_err(|error| (&&&__aoc::Failed(error)).with_causes())?;
                            }
                            __aoc::Task::Draw(_part, _picture) => {$(
                                *_picture = $crate::__call!($draw(input), [input, options, _part], into_result)
                                    .map_err(|error| (&&&__aoc::Failed(error)).with_causes())?
                                    .into();
                            )?}
                        }
                        __aoc::Result::Ok(())
                    }));
                    // This comes last, since for a generic `parse` the parts decide the error's
                    // type.
                    input.map_err(|error| (&&&__aoc::Failed(error)).with_causes())
                }

                fn part1(&self, input: &Self::Input<'_>) -> __aoc::Result<$crate::Answer> {
                    input.solve(self, $crate::Part::One)
                }

                fn part2(&self, input: &Self::Input<'_>) -> __aoc::Result<$crate::Answer> {
                    input.solve(self, $crate::Part::Two)
                }

                fn picture(
                    &self,
                    input: &Self::Input<'_>,
                    part: ::core::option::Option<$crate::Part>,
                ) -> __aoc::Result<$crate::picture::Picture> {
                    input.draw(self, part)
                }
            }

            impl clap::Args for Puzzle {
                fn augment_args(command: clap::Command) -> clap::Command {
                    <($($options)?) as clap::Args>::augment_args(command)
                }

                fn augment_args_for_update(command: clap::Command) -> clap::Command {
                    <($($options)?) as clap::Args>::augment_args_for_update(command)
                }
            }

            impl clap::FromArgMatches for Puzzle {
                fn from_arg_matches(matches: &clap::ArgMatches) -> __aoc::Result<Self, clap::Error> {
                    clap::FromArgMatches::from_arg_matches(matches).map(Self)
                }

                fn update_from_arg_matches(&mut self, matches: &clap::ArgMatches) -> __aoc::Result<(), clap::Error> {
                    clap::FromArgMatches::update_from_arg_matches(&mut self.0, matches)
                }
            }
        };
    };
}

/// Calls one of the day's functions, and then the method `$convert` of `Returned` on its result. A
/// path gets the arguments in parentheses, and a closure as many of those in brackets as it names.
#[doc(hidden)]
#[macro_export]
macro_rules! __call {
    // The parameters become `let` bindings. Unlike a real closure's, their types are inferred.
    ((closure $([$($parameter:tt)+])+ => $body:expr) $unused:tt, [$input:expr, $options:expr $(, $part:expr)?], $convert:ident) => {{
        let _rest = ($input, ($options, ($($part, ())?)));
        $(
            let (next, _rest) = _rest;
            let $($parameter)+ = next;
        )+
        $crate::macro_support::Returned($body).$convert()
    }};
    // A direct call would do, but if the function takes its input by value, rustc would then advise
    // adding `.to_vec()` to this macro. Inside the closure, it does not know the input's type yet.
    (($path:path) ($input:expr $(, $options:expr)?), $unused:tt, $convert:ident) => {{
        let call = |input| {
            let input: &_ = input;
            $path(input $(, $options)?)
        };
        $crate::macro_support::Returned(call($input)).$convert()
    }};
}
