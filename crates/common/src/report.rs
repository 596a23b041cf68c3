//! How a day tells xtask its results: in a file of their own, which debug printing cannot
//! disturb. Each part is one line of JSON, written at once, so it survives a hang in the next.

use std::time::Duration;

use crate::{Part, json};

/// The hidden option that names the report file.
pub const FILE_OPTION: &str = "xtask-report";

/// The hidden flag that makes a day repeat its work and report median times.
pub const BENCH_FLAG: &str = "xtask-bench";

/// The result of one part.
#[derive(Clone, Debug)]
pub struct Record {
    /// Which part ran.
    pub part: Part,
    /// What came of it. A failure to read or parse the input counts for each part.
    pub outcome: Outcome,
    /// How long parsing took.
    pub parse_time: Duration,
    /// How long the part took after that.
    pub time: Duration,
}

impl Record {
    /// The line `[part, kind, text, parse time, time]`, with the times in nanoseconds.
    pub fn to_line(&self) -> String {
        let (kind, text) = match &self.outcome {
            Outcome::Answer(answer) => ("answer", answer.as_str()),
            Outcome::Unwritten => ("unwritten", ""),
            Outcome::Absent => ("absent", ""),
            Outcome::Error(why) => ("error", why.as_str()),
            Outcome::Panic(why) => ("panic", why.as_str()),
        };
        let [parse_time, time] = [self.parse_time, self.time].map(|time| time.as_nanos());
        format!("[{},\"{kind}\",{},{parse_time},{time}]\n", self.part, json::string(text))
    }
}

/// How a part ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It gave this answer.
    Answer(String),
    /// It is still to be solved.
    Unwritten,
    /// There is no such part.
    Absent,
    /// It returned this error.
    Error(String),
    /// It panicked with this message.
    Panic(String),
}

impl Outcome {
    /// The answer, or else why there is none.
    pub fn answer(&self) -> Result<&str, &str> {
        match self {
            Self::Answer(answer) => Ok(answer),
            Self::Unwritten => Err("not written yet"),
            Self::Absent => Err("there is no such part"),
            Self::Error(why) | Self::Panic(why) => Err(why),
        }
    }
}
