use std::fmt::{self, Display};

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
