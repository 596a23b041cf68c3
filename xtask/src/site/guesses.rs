//! `guesses.toml`: a day's wrong answers. Its format is in `inputs/README.md`.

use std::cmp::Ordering;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use common::{Day, Part};
use toml_edit::{DocumentMut, Item, Table, value};

use crate::inputs::toml_file::{self, TomlFile};
use crate::site::clock;
use crate::terminal::one_line;
use crate::workspace::{Lock, ShownPath, Workspace};

const WAIT_UNTIL: &str = "wait_until";

/// What the site said of a wrong number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bound {
    TooHigh,
    TooLow,
}

impl Bound {
    pub const BOTH: [Self; 2] = [Self::TooHigh, Self::TooLow];

    pub fn name(self) -> &'static str {
        match self {
            Self::TooHigh => "too high",
            Self::TooLow => "too low",
        }
    }
}

pub struct Guesses {
    wrong: Vec<Guess>,
    /// From a reply that an answer came too soon.
    wait_until: Option<Duration>,
    document: DocumentMut,
}

struct Guess {
    part: Part,
    answer: String,
    bound: Option<Bound>,
    /// As time since 1970.
    wait_until: Option<Duration>,
}

impl Guesses {
    pub fn read(workspace: &Workspace, day: Day) -> Result<Self> {
        let path = path(workspace, day);
        TomlFile::read(&path).and_then(Self::check).with_context(|| path.to_string())
    }

    pub fn write(&self, workspace: &Workspace, day: Day, _: &Lock) -> Result<()> {
        toml_file::write(&path(workspace, day), &self.document)
    }

    pub fn add(
        &mut self,
        part: Part,
        answer: &str,
        bound: Option<Bound>,
        wait_until: Option<Duration>,
    ) {
        let mut table = Table::new();
        table["part"] = value(part as i64);
        table["answer"] = value(answer);
        if let Some(bound) = bound {
            table["bound"] = value(bound.name());
        }
        if let Some(moment) = wait_until {
            table[WAIT_UNTIL] = to_item(moment);
        }
        self.wrong.extend(Guess::read(&table));
        let list = self.document.entry("wrong").or_insert(toml_edit::array());
        if let Some(list) = list.as_array_of_tables_mut() {
            list.push(table);
        }
    }

    pub fn wait_until(&mut self, moment: Duration) {
        self.wait_until = Some(moment);
        self.document[WAIT_UNTIL] = to_item(moment);
    }

    /// Refuses an answer that is known to be wrong, or that the site would not judge `now`.
    pub fn check_answer(&self, part: Part, answer: &str, now: Duration) -> Result<()> {
        let shown = one_line(answer);
        let same_part = || self.wrong.iter().filter(|guess| guess.part == part);
        ensure!(
            same_part().all(|guess| guess.answer != answer),
            "{shown} was already tried, and is wrong"
        );
        for guess in same_part() {
            if let Some(bound) =
                guess.bound.filter(|&bound| is_beyond(answer, bound, &guess.answer))
            {
                bail!(
                    "{shown} must be wrong, since {} was {}",
                    one_line(&guess.answer),
                    bound.name()
                );
            }
        }
        self.check_wait(now)
    }

    pub fn check_wait(&self, now: Duration) -> Result<()> {
        let wait_until =
            self.wrong.iter().filter_map(|guess| guess.wait_until).chain(self.wait_until).max();
        if let Some(moment) = wait_until.filter(|&moment| moment > now) {
            bail!("wait another {} after your last answer", clock::in_words(moment - now));
        }
        Ok(())
    }

    fn check(file: TomlFile) -> Result<Self> {
        let (mut wrong, mut wait_until) = (Vec::new(), None);
        for (key, item) in file.0.iter() {
            if key == WAIT_UNTIL {
                let error = || file.error(item.span(), "expected seconds since 1970");
                wait_until = Some(to_moment(item).ok_or_else(error)?);
                continue;
            }
            let tables = item.as_array_of_tables().filter(|_| key == "wrong");
            for table in tables.ok_or_else(|| file.error(item.span(), "expected [[wrong]]"))? {
                let expected = "expected `part` and `answer`, and perhaps `bound` and `wait_until`";
                wrong.push(Guess::read(table).ok_or_else(|| file.error(table.span(), expected))?);
            }
        }
        Ok(Self { wrong, wait_until, document: file.edit() })
    }
}

impl Guess {
    fn read(table: &Table) -> Option<Self> {
        let (mut part, mut answer, mut bound, mut wait_until) = (None, None, None, None);
        for (key, item) in table {
            match key {
                "part" => {
                    part =
                        Part::BOTH.into_iter().find(|&part| item.as_integer() == Some(part as i64))
                }
                "answer" => answer = item.as_str().map(str::to_owned),
                "bound" => {
                    bound = Some(
                        Bound::BOTH
                            .into_iter()
                            .find(|bound| item.as_str() == Some(bound.name()))?,
                    )
                }
                WAIT_UNTIL => wait_until = Some(to_moment(item)?),
                _ => return None,
            }
        }
        Some(Self { part: part?, answer: answer?, bound, wait_until })
    }
}

/// Rounded up, so that the wait is never cut short.
fn to_item(moment: Duration) -> Item {
    value(moment.as_secs() as i64 + 1)
}

fn to_moment(item: &Item) -> Option<Duration> {
    Some(Duration::from_secs(item.as_integer()?.try_into().ok()?))
}

pub fn path(workspace: &Workspace, day: Day) -> ShownPath {
    workspace.inputs(day).join("guesses.toml")
}

fn is_beyond(answer: &str, bound: Bound, limit: &str) -> bool {
    compare_integers(answer, limit).is_some_and(|order| match bound {
        Bound::TooHigh => order.is_ge(),
        Bound::TooLow => order.is_le(),
    })
}

/// By their digits, since an answer may have any number of them.
fn compare_integers(a: &str, b: &str) -> Option<Ordering> {
    fn split(text: &str) -> Option<(bool, (usize, &str))> {
        let digits = text.strip_prefix('-').unwrap_or(text);
        let is_integer = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        let digits = digits.trim_start_matches('0');
        is_integer.then_some((text.starts_with('-') && !digits.is_empty(), (digits.len(), digits)))
    }
    Some(match (split(a)?, split(b)?) {
        ((true, a), (true, b)) => b.cmp(&a),
        ((a_negative, a), (b_negative, b)) => b_negative.cmp(&a_negative).then(a.cmp(&b)),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Users have files like this one, so it must open in every later release.
    const STORED: &str = r#"
[[wrong]]
part = 1
answer = "100"
bound = "too high"
wait_until = 1060

[[wrong]]
part = 1
answer = "-20"
bound = "too low"

[[wrong]]
part = 2
answer = "abc"
"#;

    fn refusal(part: Part, answer: &str, now: u64) -> Option<String> {
        let guesses = Guesses::check(TomlFile::parse(STORED).unwrap()).unwrap();
        guesses
            .check_answer(part, answer, Duration::from_secs(now))
            .err()
            .map(|error| error.to_string())
    }

    #[test]
    fn known_wrong_answers_are_refused_with_the_reason() {
        let huge = "9".repeat(50);
        for (answer, reason) in [
            ("100", "already tried"),
            ("0100", "100 was too high"),
            ("101", "100 was too high"),
            (&huge, "100 was too high"),
            ("-21", "-20 was too low"),
            ("-100", "-20 was too low"),
        ] {
            assert!(refusal(Part::One, answer, 2000).unwrap().contains(reason), "{answer}");
        }
        for answer in ["99", "0", "-19", "-3", "abc"] {
            assert_eq!(refusal(Part::One, answer, 2000), None);
        }
        assert_eq!(refusal(Part::Two, "100", 2000), None);
    }

    #[test]
    fn the_wait_covers_both_parts_until_it_is_over() {
        assert!(refusal(Part::Two, "7", 1000).unwrap().contains("another 1m after"));
        assert_eq!(refusal(Part::Two, "7", 1060), None);
    }

    #[test]
    fn a_damaged_file_is_an_error_and_not_forgotten() {
        for damaged in [
            "wrong = 1",
            "wait_until = -1",
            "[[wrong]]\npart = 3\nanswer = \"1\"",
            "[[wrong]]\npart = 1",
        ] {
            let error = Guesses::check(TomlFile::parse(damaged).unwrap()).err().unwrap();
            assert!(error.to_string().starts_with("line 1, "), "{error}");
        }
    }
}
