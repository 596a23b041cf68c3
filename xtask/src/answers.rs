//! `NAME.answers.toml`. Its format is in `inputs/README.md`.

use anyhow::{Context, Result};
use common::Part;
use toml_edit::{DocumentMut, Item, Value};

use crate::case::Case;
use crate::toml_file::{self, TomlFile};
use crate::workspace::{Lock, Workspace};

pub struct Answers {
    /// The day's own options for this input.
    pub args: Vec<String>,
    document: DocumentMut,
}

impl Answers {
    pub fn read(workspace: &Workspace, case: &Case) -> Result<Self> {
        TomlFile::read(&case.answers)
            .and_then(Self::check)
            .with_context(|| workspace.shown(&case.answers))
    }

    /// Takes the lock as proof that nothing else has changed the file since it was read.
    pub fn write(&self, case: &Case, _: &Lock) -> Result<()> {
        toml_file::write(&case.answers, &self.document)
    }

    pub fn get(&self, part: Part) -> Option<String> {
        answer(self.document.get(&key(part))?)
    }

    /// The parts that have an answer.
    pub fn parts(&self) -> Vec<Part> {
        Part::BOTH.into_iter().filter(|&part| self.get(part).is_some()).collect()
    }

    pub fn set(&mut self, part: Part, answer: &str) {
        // `007` and `+7` would not read back from an integer as they were written.
        let mut value = match answer.parse::<i64>() {
            Ok(integer) if integer.to_string() == answer => Value::from(integer),
            _ => Value::from(answer),
        };
        let item = &mut self.document[&key(part)];
        if let Some(old) = item.as_value() {
            *value.decor_mut() = old.decor().clone();
        }
        *item = value.into();
    }

    /// Puts a one-line comment after a part's answer.
    pub fn annotate(&mut self, part: Part, comment: &str) {
        if let Some(value) = self.document.get_mut(&key(part)).and_then(Item::as_value_mut) {
            value.decor_mut().set_suffix(format!(" # {comment}"));
        }
    }

    fn check(file: TomlFile) -> Result<Self> {
        let mut args = Vec::new();
        for (key, item) in file.0.iter() {
            let error =
                |message: &str| file.error(file.0.key(key).and_then(|key| key.span()), message);
            match key {
                "args" => {
                    args = strings(item)
                        .ok_or_else(|| error("expected `args` to be a list of strings"))?
                }
                "part1" | "part2" if answer(item).is_some() => {}
                "part1" | "part2" => {
                    return Err(error("expected the answer to be an integer or a string"));
                }
                _ => {
                    return Err(error(&format!(
                        "expected `args`, `part1` or `part2`, found {key:?}"
                    )));
                }
            }
        }
        Ok(Self { args, document: file.edit() })
    }
}

fn key(part: Part) -> String {
    format!("part{part}")
}

fn answer(item: &Item) -> Option<String> {
    item.as_str().map(str::to_owned).or_else(|| Some(item.as_integer()?.to_string()))
}

fn strings(item: &Item) -> Option<Vec<String>> {
    item.as_array()?.iter().map(|value| value.as_str().map(str::to_owned)).collect()
}

#[cfg(test)]
mod tests {
    use common::input::decode;

    use super::*;

    fn parse(saved: &str) -> Result<Answers> {
        Answers::check(TomlFile::parse(&decode(saved.into())?)?)
    }

    #[test]
    fn any_answer_reads_back_as_it_was_set() {
        let answers = [
            "31",
            "-4",
            "007",
            "+7",
            "-0",
            "",
            " a ",
            "340282366920938463463374607431768211455",
            "say \"hi\" 'there' \"\"\" '''",
            "back\\slash",
            "#..#\n ## \n\n",
            "\nx",
            "a\r\nb\rc",
            "\x1b[31m\0\x7f\t",
            "\u{feff}é█",
        ];
        for answer in answers {
            let mut answers = parse("").unwrap();
            answers.set(Part::Two, answer);
            let read = parse(&answers.document.to_string()).unwrap();
            assert_eq!((read.get(Part::One), read.get(Part::Two)), (None, Some(answer.to_owned())));
        }
    }

    #[test]
    fn comments_survive() {
        for (before, after) in [
            ("# mine\npart1 = 1 # slow\n", "# mine\npart1 = 2 # slow\n"),
            ("# only a comment", "# only a comment\npart1 = 2\n"),
            ("part2 = 5\n# last", "part2 = 5\npart1 = 2\n# last\n"),
        ] {
            let mut answers = parse(before).unwrap();
            answers.set(Part::One, "2");
            assert_eq!(answers.document.to_string(), after);
        }
    }

    #[test]
    fn a_malformed_file_names_the_line() {
        for fault in [
            "part3 = 1",
            "part2 = 1.5",
            "part2 = true",
            "part2 =",
            "part2 = abc",
            "part1 = 2",
            "args = \"--rows\"",
            "args = [10]",
            "[part2]",
            "part2.x = 1",
            "part2 = 99999999999999999999",
        ] {
            let error = parse(&format!("\u{feff}part1 = 1\r\n{fault}\r\n")).err().expect(fault);
            assert!(error.to_string().starts_with("line 2, column "), "{fault}: {error}");
        }
        assert!(
            parse("part1 = 1.5").err().unwrap().to_string().ends_with("an integer or a string")
        );
    }
}
