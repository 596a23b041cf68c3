//! The macro that makes a day out of plain functions.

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
/// `parse` returns a value or a `Result`, and the parts take that value by reference. A part
/// returns anything printable, an [`Answer`](crate::Answer), or an `Option` or `Result` of either.
///
/// | Form | Meaning |
/// | --- | --- |
/// | `solution!(part1, part2)` | The parts take the text itself |
/// | `solution!(…, options = Options)` | The parts take `&Options`, a `clap::Args` struct, as a second argument |
/// | `solution!(…, picture = draw)` | `draw` takes the parsed input, and returns a [`Picture`](crate::picture::Picture) or a `Result` of one |
#[macro_export]
macro_rules! solution {
    ($part1:path, $part2:path $(, options = $options:ty)? $(, picture = $draw:path)? $(,)?) => {
        $crate::solution!(
            ::core::convert::identity, $part1, $part2 $(, options = $options)? $(, picture = $draw)?
        );
    };
    ($parse:path, $part1:path, $part2:path $(, picture = $draw:path)? $(,)?) => {
        $crate::__solution!($parse, (), $($draw)?, |input, _, part| match part {
            $crate::Part::One => $crate::macro_support::Returned($part1(input)).into_answer(),
            $crate::Part::Two => $crate::macro_support::Returned($part2(input)).into_answer(),
        });
    };
    ($parse:path, $part1:path, $part2:path, options = $options:ty $(, picture = $draw:path)? $(,)?) => {
        $crate::__solution!($parse, $options, $($draw)?, |input, options, part| match part {
            $crate::Part::One => $crate::macro_support::Returned($part1(input, options)).into_answer(),
            $crate::Part::Two => $crate::macro_support::Returned($part2(input, options)).into_answer(),
        });
    };
    ($part1:path, $part2:path, picture = $draw:path, options = $options:ty $(,)?) => {
        $crate::solution!($part1, $part2, options = $options, picture = $draw);
    };
    ($parse:path, $part1:path, $part2:path, picture = $draw:path, options = $options:ty $(,)?) => {
        $crate::solution!($parse, $part1, $part2, options = $options, picture = $draw);
    };
    ($($other:tt)*) => {
        ::core::compile_error!(
            "expected `solution!(parse, part1, part2)` or `solution!(part1, part2)`, optionally \
             followed by `options = Options` and `picture = draw`"
        );
    };
}

/// The items that every form of [`solution!`] defines. Paths are written in full, since a day may
/// have its own `Result` or `Box`.
#[doc(hidden)]
#[macro_export]
macro_rules! __solution {
    ($parse:path, $options:ty, $($draw:path)?, $solve:expr) => {
        /// This day, for `main.rs` to run.
        pub struct Puzzle($options);

        impl Puzzle {
            /// Which puzzle this is. Unlike `Solution::DAY`, this needs no import.
            pub const DAY: $crate::Day = $crate::Day::of_package(::core::env!("CARGO_PKG_NAME"));
        }

        impl $crate::Solution for Puzzle {
            // Naming `Puzzle::DAY` here would evaluate it, which fails in this crate's own tests.
            const DAY: $crate::Day = $crate::Day::of_package(::core::env!("CARGO_PKG_NAME"));
            type Input<'a> = $crate::macro_support::Input<'a, Self>;

            fn parse<'a>(&self, text: &'a str) -> $crate::macro_support::Result<Self::Input<'a>> {
                #[allow(unused_imports)]
                use $crate::macro_support::PlainValue as _;

                let functions = $crate::macro_support::Functions::new(
                    $crate::macro_support::Returned($parse(text)).into_result()?,
                    |puzzle: &Self| &puzzle.0,
                    $solve,
                )$(.with_picture(|input| $crate::macro_support::Returned($draw(input)).into_result()))?;
                ::core::result::Result::Ok(functions.into_input())
            }

            fn part1(&self, input: &Self::Input<'_>) -> $crate::macro_support::Result<$crate::Answer> {
                input.solve(self, $crate::Part::One)
            }

            fn part2(&self, input: &Self::Input<'_>) -> $crate::macro_support::Result<$crate::Answer> {
                input.solve(self, $crate::Part::Two)
            }

            fn picture(
                &self,
                input: &Self::Input<'_>,
                _: ::core::option::Option<$crate::Part>,
            ) -> $crate::macro_support::Result<$crate::picture::Picture> {
                input.draw()
            }
        }

        impl $crate::macro_support::clap::Args for Puzzle {
            fn augment_args(command: $crate::macro_support::clap::Command) -> $crate::macro_support::clap::Command {
                <$options as $crate::macro_support::clap::Args>::augment_args(command)
            }

            fn augment_args_for_update(command: $crate::macro_support::clap::Command) -> $crate::macro_support::clap::Command {
                <$options as $crate::macro_support::clap::Args>::augment_args_for_update(command)
            }
        }

        impl $crate::macro_support::clap::FromArgMatches for Puzzle {
            fn from_arg_matches(
                matches: &$crate::macro_support::clap::ArgMatches,
            ) -> $crate::macro_support::Result<Self, $crate::macro_support::clap::Error> {
                $crate::macro_support::clap::FromArgMatches::from_arg_matches(matches).map(Self)
            }

            fn update_from_arg_matches(
                &mut self,
                matches: &$crate::macro_support::clap::ArgMatches,
            ) -> $crate::macro_support::Result<(), $crate::macro_support::clap::Error> {
                $crate::macro_support::clap::FromArgMatches::update_from_arg_matches(&mut self.0, matches)
            }
        }
    };
}
