use std::fmt::{self, Display};

/// What a part returns. Anything printable converts with `.into()`.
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
        Self::Value(value.to_string())
    }
}

/// The error for a part that returned `None`. It may have searched in vain, or be unsolved.
#[derive(Debug)]
pub struct NotFound;

impl NotFound {
    pub(crate) const MESSAGE: &str = "found no answer";
}

impl Display for NotFound {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(Self::MESSAGE)
    }
}
