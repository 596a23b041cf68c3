//! How a day tells xtask its results: in a file of their own, which debug printing cannot
//! disturb. Each part is one line of JSON, written at once, so it survives a hang in the next.

use std::time::Duration;

use miniserde::json::{self, Number, Value};

use crate::Part;

/// The hidden option that names the report file.
pub const FILE_OPTION: &str = "xtask-report";

/// The hidden flag that makes a day repeat its work and report median times, then the first call's.
pub const BENCH_FLAG: &str = "xtask-bench";

/// With this variable set, a day prints its `Solution::DAY` on standard error and does no more.
pub const IDENTIFY_VARIABLE: &str = "XTASK_IDENTIFY_DAY";

/// The result of one part.
#[derive(Clone, Debug, PartialEq, Eq)]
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
        let text = match &self.outcome {
            Outcome::Answer(text) | Outcome::Error(text) | Outcome::Panic(text) => text,
            Outcome::Unwritten | Outcome::Absent => "",
        };
        let integer = |value| Value::Number(Number::U64(value));
        let fields = [
            integer(self.part as u64),
            Value::String(self.outcome.kind().to_owned()),
            Value::String(text.to_owned()),
            integer(self.parse_time.as_nanos() as u64),
            integer(self.time.as_nanos() as u64),
        ];
        json::to_string(&fields[..]) + "\n"
    }

    /// The reverse of [`to_line`](Self::to_line). A line that a kill cut short is no record.
    pub fn from_line(line: &str) -> Option<Self> {
        let fields: Vec<Value> = json::from_str(line).ok()?;
        let [part, Value::String(kind), Value::String(text), parse_time, time] = &fields[..] else {
            return None;
        };
        let integer = |field: &Value| match field {
            Value::Number(Number::U64(value)) => Some(*value),
            _ => None,
        };
        let with_text = [Outcome::Answer, Outcome::Error, Outcome::Panic];
        let outcomes = with_text.into_iter().map(|outcome| outcome(text.clone()));
        Some(Self {
            part: Part::BOTH.into_iter().find(|&known| integer(part) == Some(known as u64))?,
            outcome: (outcomes.chain([Outcome::Unwritten, Outcome::Absent]))
                .find(|outcome| outcome.kind() == kind)?,
            parse_time: Duration::from_nanos(integer(parse_time)?),
            time: Duration::from_nanos(integer(time)?),
        })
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

    fn kind(&self) -> &'static str {
        match self {
            Self::Answer(_) => "answer",
            Self::Unwritten => "unwritten",
            Self::Absent => "absent",
            Self::Error(_) => "error",
            Self::Panic(_) => "panic",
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
        let outcomes = with_text.into_iter().chain([Outcome::Unwritten, Outcome::Absent]);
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
