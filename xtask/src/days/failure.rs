//! The ways in which a check can end.

use std::fmt;

use crate::terminal;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Ok,
    Wrong,
    Error,
    Panic,
    Timeout,
    BuildFailed,
    MissingInput,
    Unrecorded,
}

impl Status {
    pub fn fails(self) -> bool {
        !matches!(self, Self::Ok | Self::Unrecorded)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Wrong => "wrong",
            Self::Error => "error",
            Self::Panic => "panic",
            Self::Timeout => "timeout",
            Self::BuildFailed => "build-failed",
            Self::MissingInput => "missing-input",
            Self::Unrecorded => "unrecorded",
        }
    }
}

/// Why there is no answer, or not the right one.
#[derive(Clone, Debug)]
pub struct Failure {
    pub status: Status,
    pub why: String,
}

impl Failure {
    pub fn new(status: Status, why: impl Into<String>) -> Self {
        Self { status, why: why.into() }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&terminal::indented(&self.why))
    }
}

impl From<anyhow::Error> for Failure {
    fn from(error: anyhow::Error) -> Self {
        Self::new(Status::Error, format!("{error:#}"))
    }
}
