//! The file through which a day sends its results to xtask, so that debug printing cannot disturb
//! them. Each part is one line of JSON. It is written immediately, so it survives a hang in the
//! next part.

use std::time::Duration;

use miniserde::{Deserialize, Serialize, json};

use crate::{NotFound, Part};

/// The hidden option that names the report file.
pub const FILE_OPTION: &str = "xtask-report";

/// The hidden flag that makes a day repeat its work, and also report the median times.
pub const BENCH_FLAG: &str = "xtask-bench";

/// If this variable is set, a day ignores `--show`, `--png` and `--animate`.
pub const NO_DRAWING_VARIABLE: &str = "XTASK_UNWATCHED";

/// The result of one part.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// Which part ran.
    pub part: Part,
    /// How it ended. A failure to read or parse the input is reported for each part.
    pub outcome: Outcome,
    /// How long parsing took.
    pub parse_time: Duration,
    /// How long the part took after that.
    pub time: Duration,
}

/// The JSON form of a record. miniserde cannot derive for enums that hold data.
#[derive(Deserialize, Serialize)]
struct Line {
    part: u8,
    kind: Kind,
    text: String,
    parse_ns: u64,
    time_ns: u64,
}

#[derive(Deserialize, Serialize)]
enum Kind {
    Answer,
    Unwritten,
    Absent,
    NotFound,
    Error,
    Panic,
}

impl Record {
    /// One line of JSON.
    pub fn to_line(&self) -> String {
        let (kind, text) = match self.outcome.clone() {
            Outcome::Answer(text) => (Kind::Answer, text),
            Outcome::Unwritten => (Kind::Unwritten, String::new()),
            Outcome::Absent => (Kind::Absent, String::new()),
            Outcome::NotFound => (Kind::NotFound, String::new()),
            Outcome::Error(text) => (Kind::Error, text),
            Outcome::Panic(text) => (Kind::Panic, text),
        };
        let [parse_ns, time_ns] = [self.parse_time, self.time].map(|time| time.as_nanos() as u64);
        json::to_string(&Line { part: self.part as u8, kind, text, parse_ns, time_ns }) + "\n"
    }

    /// The reverse of [`to_line`](Self::to_line). Returns `None` for a truncated line.
    pub fn from_line(line: &str) -> Option<Self> {
        let Line { part, kind, text, parse_ns, time_ns } = json::from_str(line).ok()?;
        Some(Self {
            part: Part::BOTH.into_iter().find(|&known| known as u8 == part)?,
            outcome: match kind {
                Kind::Answer => Outcome::Answer(text),
                Kind::Unwritten => Outcome::Unwritten,
                Kind::Absent => Outcome::Absent,
                Kind::NotFound => Outcome::NotFound,
                Kind::Error => Outcome::Error(text),
                Kind::Panic => Outcome::Panic(text),
            },
            parse_time: Duration::from_nanos(parse_ns),
            time: Duration::from_nanos(time_ns),
        })
    }
}

/// How a part ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It returned this answer.
    Answer(String),
    /// It is still to be solved.
    Unwritten,
    /// There is no such part.
    Absent,
    /// It returned `None`.
    NotFound,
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
            Self::NotFound => Err(NotFound::MESSAGE),
            Self::Error(why) | Self::Panic(why) => Err(why),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_record_reads_back_whole_or_not_at_all() {
        let text: String = ('\0'..='\u{FF}').chain(['\u{2028}', '🎄']).collect();
        let with_text =
            [Outcome::Answer, Outcome::Error, Outcome::Panic].map(|of| of(text.clone()));
        let outcomes =
            with_text.into_iter().chain([Outcome::Unwritten, Outcome::Absent, Outcome::NotFound]);
        for (outcome, part) in outcomes.zip(Part::BOTH.into_iter().cycle()) {
            let (parse_time, time) = (Duration::from_nanos(7), Duration::from_hours(9));
            let record = Record { part, outcome, parse_time, time };
            let line = record.to_line();
            assert_eq!(line.find('\n'), Some(line.len() - 1));
            assert_eq!(Record::from_line(&line), Some(record));
            assert_eq!(Record::from_line(&line[..line.len() - 2]), None);
        }
    }
}
