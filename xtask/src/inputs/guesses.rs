//! `guesses.toml`: a day's wrong answers. Its format is in `inputs/README.md`.

use std::num::IntErrorKind;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use harness::{Day, Part};
use toml_edit::{DocumentMut, Item, Table, value};

use super::answers::AnswerText;
use super::toml_file::{self, TomlFile};
use crate::workspace::{self, Lock, ShownPath, Workspace};

const WAIT_UNTIL: &str = "wait_until";

pub struct Guesses {
    pub path: ShownPath,
    wrong: Vec<Guess>,
    /// As time since 1970.
    pub wait_until: Duration,
    document: DocumentMut,
}

struct Guess {
    part: Part,
    answer: AnswerText,
    bound: Option<Bound>,
    wait_until: Duration,
}

/// The site's hint about a wrong number.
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

impl Guesses {
    pub fn read(workspace: &Workspace, day: Day) -> Result<Self> {
        let path = workspace.inputs(day).join("guesses.toml");
        let shown = path.to_string();
        workspace::read_or_empty(&path).and_then(|text| Self::parse(&text, path)).context(shown)
    }

    /// `wait_until` is in seconds since 1970.
    pub fn store_wrong(
        mut self,
        part: Part,
        answer: &AnswerText,
        bound: Option<Bound>,
        wait_until: Option<i64>,
        _: &Lock,
    ) -> Result<()> {
        let mut table = Table::new();
        table["part"] = value(part as i64);
        table["answer"] = value(&answer.0);
        table.extend(bound.map(|bound| ("bound", bound.name())));
        // Rewriting the top line would make `backup` warn that a line was removed.
        table.extend(wait_until.map(|end| (WAIT_UNTIL, end)));
        let list = self.document.entry("wrong").or_insert(toml_edit::array());
        list.as_array_of_tables_mut().context("expected [[wrong]]")?.push(table);
        workspace::write(&self.path, self.document.to_string())
    }

    /// For a reply that did not judge the answer.
    pub fn store_wait(mut self, wait_until: i64, _: &Lock) -> Result<()> {
        toml_file::set(&mut self.document, WAIT_UNTIL, wait_until.into());
        workspace::write(&self.path, self.document.to_string())
    }

    pub fn ensure_not_known_wrong(&self, part: Part, answer: &AnswerText) -> Result<()> {
        let same_part = || self.wrong.iter().filter(|guess| guess.part == part);
        let is_new = same_part().all(|guess| guess.answer != *answer);
        ensure!(is_new, "{answer} was already tried, and is wrong");
        for Guess { answer: limit, bound, .. } in same_part() {
            if let Some(bound) = bound.filter(|&bound| is_beyond(&answer.0, bound, &limit.0)) {
                bail!("{answer} must be wrong, since {limit} was {}", bound.name());
            }
        }
        Ok(())
    }

    fn parse(text: &str, path: ShownPath) -> Result<Self> {
        let file = TomlFile::parse(text)?;
        let (mut wrong, mut wait_until) = (Vec::new(), Duration::ZERO);
        for (key, item) in file.0.iter() {
            if key == WAIT_UNTIL {
                let error = || file.error(item.span(), "seconds since 1970");
                wait_until = to_timestamp(item).ok_or_else(error)?;
                continue;
            }
            let tables = item.as_array_of_tables().filter(|_| key == "wrong");
            for table in tables.ok_or_else(|| file.error(item.span(), "[[wrong]]"))? {
                let expected = "`part` and `answer`, and optionally `bound` and `wait_until`";
                wrong.push(Guess::read(table).ok_or_else(|| file.error(table.span(), expected))?);
            }
        }
        let wait_until = wrong.iter().map(|guess| guess.wait_until).fold(wait_until, Ord::max);
        Ok(Self { path, wrong, wait_until, document: file.edit() })
    }
}

impl Guess {
    fn read(table: &Table) -> Option<Self> {
        let part =
            |item: &Item| Part::BOTH.into_iter().find(|&it| item.as_integer() == Some(it as i64));
        let bound =
            |item: &Item| Bound::BOTH.into_iter().find(|it| item.as_str() == Some(it.name()));
        let (part, answer) = (part(table.get("part")?)?, table.get("answer")?.as_str()?.into());
        let mut guess = Self { part, answer, bound: None, wait_until: Duration::ZERO };
        for (key, item) in table {
            match key {
                "part" | "answer" => {}
                "bound" => guess.bound = Some(bound(item)?),
                WAIT_UNTIL => guess.wait_until = to_timestamp(item)?,
                _ => return None,
            }
        }
        Some(guess)
    }
}

fn to_timestamp(item: &Item) -> Option<Duration> {
    Some(Duration::from_secs(item.as_integer()?.try_into().ok()?))
}

fn is_beyond(answer: &str, bound: Bound, limit: &str) -> bool {
    let Ok(limit) = limit.parse::<i128>() else { return false };
    let answer = match answer.parse::<i128>() {
        Ok(answer) => answer,
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => i128::MAX,
        Err(error) if *error.kind() == IntErrorKind::NegOverflow => i128::MIN,
        Err(_) => return false,
    };
    match bound {
        Bound::TooHigh => answer >= limit,
        Bound::TooLow => answer <= limit,
    }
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

    fn refusal(part: Part, answer: &str) -> Option<String> {
        let guesses = parse(STORED).unwrap();
        let allowed = guesses.ensure_not_known_wrong(part, &answer.into());
        allowed.err().map(|error| error.to_string())
    }

    fn parse(text: &str) -> Result<Guesses> {
        Guesses::parse(text, ShownPath::default())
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
            assert!(refusal(Part::One, answer).unwrap().contains(reason), "{answer}");
        }
        for answer in ["99", "0", "-19", "-3", "abc"] {
            assert_eq!(refusal(Part::One, answer), None);
        }
        assert_eq!(refusal(Part::Two, "100"), None);
    }

    #[test]
    fn the_wait_is_the_latest_of_any_entry() {
        assert_eq!(parse(STORED).unwrap().wait_until, Duration::from_secs(1060));
        for (top, latest) in [(1000, 1060), (2000, 2000)] {
            let guesses = parse(&format!("wait_until = {top}{STORED}")).unwrap();
            assert_eq!(guesses.wait_until, Duration::from_secs(latest));
        }
    }

    #[test]
    fn a_damaged_file_is_an_error_and_not_forgotten() {
        for damaged in [
            "wrong = 1",
            "wait_until = -1",
            "[[wrong]]\npart = 3\nanswer = \"1\"",
            "[[wrong]]\npart = 1",
            "[[wrong]]\npart = 1\nanswer = '1'\nbound = 'high'",
            "[[wrong]]\npart = 1\nanswer = '1'\nother = 1",
        ] {
            let error = parse(damaged).err().unwrap();
            assert!(error.to_string().starts_with("line 1, "), "{error}");
        }
    }
}
