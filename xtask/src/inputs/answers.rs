//! `NAME.answers.toml`. Its format is in `inputs/README.md`.

use std::fmt;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use harness::{Part, letters};
use itertools::Itertools;
use toml_edit::{DocumentMut, Item, Value};

use super::case::Case;
use super::toml_file::{self, TomlFile};
use crate::terminal;
use crate::workspace::{self, Lock};

const QUOTE_ADVICE: &str = "put the answer in quotes";

/// An answer that a part returned, or that is stored. Make one with `from`, which trims an answer
/// of one line.
#[derive(Clone, Debug)]
pub struct AnswerText(pub String);

impl AnswerText {
    /// The form in which answers are compared: a picture of letters becomes those letters.
    pub fn canonical(&self) -> String {
        letters::read(&self.0).unwrap_or_else(|_| self.0.clone())
    }
}

impl PartialEq for AnswerText {
    fn eq(&self, other: &Self) -> bool {
        self.canonical() == other.canonical()
    }
}

/// Prints on one line.
impl fmt::Display for AnswerText {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&terminal::one_line(&self.canonical()))
    }
}

impl From<&str> for AnswerText {
    fn from(text: &str) -> Self {
        // The site never sees the blank space around one line. A picture's margins are part of it.
        let trimmed = text.trim();
        Self(if trimmed.contains('\n') { text } else { trimmed }.to_owned())
    }
}

pub struct Answers {
    /// The day's own options for this input.
    pub args: Vec<String>,
    pub timeout: Option<Duration>,
    /// Only examples have likely answers. In other files, comments have no meaning.
    is_example: bool,
    document: DocumentMut,
}

impl Answers {
    pub fn read(case: &Case) -> Result<Self> {
        workspace::read_or_empty(&case.answers)
            .and_then(|text| Self::parse(&text, case.is_example()))
            .with_context(|| case.answers.to_string())
    }

    /// The only way to change the file. It is read again under the lock, since the user or another
    /// command may have edited it, and is written only if `change` modified it.
    pub fn update<T>(case: &Case, _: &Lock, change: impl FnOnce(&mut Self) -> T) -> Result<T> {
        let mut answers = Self::read(case)?;
        let before = answers.document.to_string();
        let result = change(&mut answers);
        if answers.document.to_string() != before {
            workspace::write(&case.answers, answers.document.to_string())?;
        }
        Ok(result)
    }

    pub fn get(&self, part: Part) -> Option<AnswerText> {
        answer(self.document.get(&key(part))?)
    }

    /// The parts that have an answer.
    pub fn parts(&self) -> Vec<Part> {
        Part::BOTH.into_iter().filter(|&part| self.get(part).is_some()).collect()
    }

    pub fn set(&mut self, part: Part, answer: &AnswerText) {
        if self.get(part).is_none() {
            // The answer replaces its placeholder comment.
            let placeholder = format!("{} = 0", key(part));
            if !self.replace_comment(part, Some(answer), &placeholder) {
                self.replace_comment(part, None, &placeholder);
            }
        }
        toml_file::set(&mut self.document, &key(part), to_value(answer));
    }

    pub fn set_args(&mut self, args: &[String]) {
        self.args = args.to_vec();
        toml_file::set(&mut self.document, "args", args.iter().collect());
    }

    /// Puts a one-line comment after a part's answer.
    pub fn add_comment(&mut self, part: Part, comment: &str) {
        toml_file::add_comment(&mut self.document, &key(part), comment);
    }

    /// The answer in a comment such as `# part1 = 142`, if none is stored. It is not known to be
    /// right, so it never makes a command fail.
    pub fn likely(&self, part: Part) -> Option<AnswerText> {
        if !self.is_example || self.get(part).is_some() {
            return None;
        }
        self.document
            .to_string()
            .lines()
            .find_map(|line| CommentedAnswer::parse(line, part)?.answer)
    }

    /// Whether it has a stored or a likely answer.
    pub fn has_stored_or_likely(&self, part: Part) -> bool {
        self.get(part).is_some() || self.likely(part).is_some()
    }

    /// Adds a [likely](Self::likely) answer. Returns false if the part already has an answer.
    pub fn add_likely(&mut self, part: Part, answer: &AnswerText) -> bool {
        let line = format!("# {} = {}", key(part), to_value(answer));
        if self.has_stored_or_likely(part) || line.contains('\n') {
            return false;
        }
        if self.replace_comment(part, None, &line) {
            return true;
        }
        self.rewrite(&format!("{}{line}", self.document))
    }

    /// Removes the likely answer, if it is still `answer`.
    pub fn remove_likely(&mut self, part: Part, answer: &AnswerText) {
        self.replace_comment(part, Some(answer), &format!("# {} =", key(part)));
    }

    /// Replaces the first line `# partN = OLD` with `new`, and keeps a remark at its end. Returns
    /// false if there is no such line.
    fn replace_comment(&mut self, part: Part, old: Option<&AnswerText>, new: &str) -> bool {
        let mut lines = self.document.to_string().lines().map(str::to_owned).collect_vec();
        for line in &mut lines {
            if let Some(comment) = CommentedAnswer::parse(line, part)
                && comment.answer.as_ref() == old
            {
                *line = format!("{new}{}", comment.remark);
                return self.rewrite(&lines.join("\n"));
            }
        }
        false
    }

    /// Replaces the document with `text`. Returns false if that would change a stored answer, which
    /// happens when a supposed comment is really a line of a multi-line string.
    fn rewrite(&mut self, text: &str) -> bool {
        let Ok(new) = Self::parse(text, self.is_example) else { return false };
        if self.parts().into_iter().any(|part| new.get(part) != self.get(part)) {
            return false;
        }
        *self = new;
        true
    }

    fn parse(text: &str, is_example: bool) -> Result<Self> {
        let file = match TomlFile::parse(text) {
            Err(error) if text.lines().any(needs_quotes) => bail!("{error}; {QUOTE_ADVICE}"),
            file => file?,
        };
        for (key, item) in file.0.iter() {
            let expected = match key {
                "args" if strings(item).is_none() => "`args` to be a list of strings",
                "timeout" if seconds(item).is_none() => {
                    "`timeout` to be a number of seconds above 0"
                }
                "part1" | "part2" if answer(item).is_none() => {
                    &format!("an integer or a string; {QUOTE_ADVICE}")
                }
                "args" | "timeout" | "part1" | "part2" => continue,
                _ => &format!("`args`, `timeout`, `part1` or `part2`, found {key:?}"),
            };
            return Err(file.error(file.0.key(key).and_then(|key| key.span()), expected));
        }
        let args = file.0.get("args").and_then(strings).unwrap_or_default();
        let timeout = file.0.get("timeout").and_then(seconds);
        Ok(Self { args, timeout, is_example, document: file.edit() })
    }
}

/// Whether `case` is an example with a stored or a likely answer for `part`.
pub fn is_example_for(case: &Case, part: Part) -> bool {
    case.is_example() && Answers::read(case).is_ok_and(|answers| answers.has_stored_or_likely(part))
}

fn key(part: Part) -> String {
    format!("part{part}")
}

/// Whether `line` sets an answer that TOML cannot read, such as `4,6,3` or `0123`.
fn needs_quotes(line: &str) -> bool {
    let Some((name, value)) = line.split_once('=') else { return false };
    let is_bare = value.trim().starts_with(|first| !matches!(first, '"' | '\'' | '#'));
    matches!(name.trim(), "part1" | "part2")
        && is_bare
        && format!("value = {value}").parse::<DocumentMut>().is_err()
}

fn answer(item: &Item) -> Option<AnswerText> {
    item.as_str().map(Into::into).or_else(|| Some(AnswerText(item.as_integer()?.to_string())))
}

fn seconds(item: &Item) -> Option<Duration> {
    let seconds = item.as_float().or_else(|| Some(item.as_integer()? as f64))?;
    Duration::try_from_secs_f64(seconds).ok().filter(|duration| !duration.is_zero())
}

/// `007` and `+7` are stored as strings, since an integer would lose their form.
fn to_value(AnswerText(answer): &AnswerText) -> Value {
    match answer.parse::<i64>() {
        Ok(integer) if integer.to_string() == *answer => Value::from(integer),
        _ => Value::from(answer),
    }
}

/// A line such as `# part1 = 142  # a remark`. The answer and the remark are both optional.
struct CommentedAnswer {
    answer: Option<AnswerText>,
    /// With the spaces before it.
    remark: String,
}

impl CommentedAnswer {
    fn parse(line: &str, part: Part) -> Option<Self> {
        let comment = line.trim_start().strip_prefix('#')?.trim_start();
        let rest = comment.strip_prefix(&key(part))?.trim_start().strip_prefix('=')?.trim_end();
        if rest.is_empty() || rest.trim_start().starts_with('#') {
            return Some(Self { answer: None, remark: rest.to_owned() });
        }
        let document: DocumentMut = format!("value = {rest}").parse().ok()?;
        let item = document.get("value")?;
        let remark = item.as_value()?.decor().suffix()?.as_str()?.to_owned();
        Some(Self { answer: Some(answer(item)?), remark })
    }
}

fn strings(item: &Item) -> Option<Vec<String>> {
    item.as_array()?.iter().map(|value| value.as_str().map(str::to_owned)).collect()
}

#[cfg(test)]
mod tests {
    use harness::input::decode;

    use super::*;

    fn parse(saved: &str) -> Result<Answers> {
        Answers::parse(&decode(saved.into())?, true)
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
            "a  b",
            "340282366920938463463374607431768211455",
            "say \"hi\" 'there' \"\"\" '''",
            "back\\slash",
            "#..#\n ## \n\n",
            "\nx\ny",
            "a\r\nb\rc",
            "\x1b[31m\t\0\x7f",
            "\u{feff}é█",
        ];
        for answer in answers {
            let mut answers = parse("").unwrap();
            answers.set(Part::Two, &answer.into());
            let read = parse(&answers.document.to_string()).unwrap();
            assert_eq!(
                (read.get(Part::One), read.get(Part::Two).map(|it| it.0)),
                (None, Some(answer.to_owned()))
            );
        }
    }

    #[test]
    fn only_the_blank_space_around_a_single_line_is_ignored() {
        let stored = |value: &str| parse(&format!("part1 = {value:?}")).unwrap().get(Part::One);
        for (one, other, is_same) in [
            ("AB", "AB\n", true),
            (" 7 ", "\r\n\t7\r\n", true),
            ("A B", "A  B", false),
            ("A B", "AB", false),
            ("#.\n.#", "#.\n.#\n", false),
            (" #\n##", "#\n##", false),
        ] {
            assert_eq!(stored(one) == Some(other.into()), is_same, "{one:?} {other:?}");
            assert_eq!(stored(other) == Some(one.into()), is_same, "{other:?} {one:?}");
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
            answers.set(Part::One, &"2".into());
            assert_eq!(answers.document.to_string(), after);
        }
    }

    /// Users have files like this one, so it must open in every later release.
    #[test]
    fn a_released_file_opens_whole() {
        let stored =
            "args = [\"--rows\", \"10\"]\npart1 = 38\npart2 = \"\"\"\n#.\n.#\"\"\" # reads as X\n";
        let answers = parse(stored).unwrap();
        assert_eq!((answers.args.join(" "), answers.timeout), ("--rows 10".to_owned(), None));
        assert_eq!(Part::BOTH.map(|part| answers.get(part).unwrap().0), ["38", "#.\n.#"]);
        assert_eq!(parse("timeout = 1.5").unwrap().timeout, Some(Duration::from_millis(1500)));
    }

    #[test]
    fn a_likely_answer_is_a_comment_until_it_is_stored() {
        let mut answers = parse("# mine\n# part1 =\n# part1 = 5 was wrong").unwrap();
        assert_eq!(answers.likely(Part::One), None);
        for (part, answer) in
            [(Part::One, "142"), (Part::Two, "a\"b"), (Part::One, "7"), (Part::Two, "x\ny")]
        {
            answers.add_likely(part, &answer.into());
        }
        assert_eq!(Part::BOTH.map(|part| answers.likely(part).unwrap().0), ["142", "a\"b"]);
        assert!(answers.parts().is_empty());

        answers.set(Part::One, &"142".into());
        answers.remove_likely(Part::Two, &"another".into());
        assert!(answers.likely(Part::One).is_none() && answers.likely(Part::Two).is_some());
        answers.remove_likely(Part::Two, &"a\"b".into());
        assert_eq!(
            answers.document.to_string(),
            "# mine\npart1 = 142\n# part1 = 5 was wrong\n# part2 =\n"
        );
    }

    #[test]
    fn a_likely_answer_may_be_indented_and_keeps_its_remark() {
        for (line, stored) in [
            ("# part1 = 49  # from the text", "part1 = 49  # from the text\n"),
            (" \t#part1=49", "part1 = 49\n"),
            ("  # part1 = '49' # a # b", "part1 = 49 # a # b\n"),
        ] {
            let mut answers = parse(line).unwrap();
            assert_eq!(answers.likely(Part::One).unwrap().0, "49");
            answers.set(Part::One, &"49".into());
            assert_eq!(answers.document.to_string(), stored);
        }
    }

    #[test]
    fn a_remark_outlives_the_likely_answer_before_it() {
        let mut answers = parse("# part1 = 50  # my note").unwrap();
        answers.remove_likely(Part::One, &"50".into());
        assert_eq!(answers.document.to_string(), "# part1 =  # my note\n");
        answers.add_likely(Part::One, &"7".into());
        assert_eq!(answers.document.to_string(), "# part1 = 7  # my note\n");
        answers.set(Part::One, &"7".into());
        answers.add_comment(Part::One, "ours");
        assert_eq!(answers.document.to_string(), "part1 = 7  # my note # ours\n");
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
            "timeout = 0",
            "timeout = -1.5",
            "timeout = inf",
            "timeout = '9'",
            "[part2]",
            "part2.x = 1",
            "part2 = 99999999999999999999",
        ] {
            let error = parse(&format!("\u{feff}part1 = 1\r\n{fault}\r\n")).err().expect(fault);
            assert!(error.to_string().starts_with("line 2, column "), "{fault}: {error}");
        }
    }

    #[test]
    fn only_an_answer_that_needs_quotes_gets_that_advice() {
        let has_advice = |text: &str| parse(text).err().unwrap().to_string().contains("in quotes");
        for answer in ["4,6,3", "0123", "abc", "2=-0", "1.5", "99999999999999999999", "1 2 # mine"]
        {
            assert!(has_advice(&format!("part1 = {answer}")), "{answer}");
        }
        for text in ["part1 =", "part1 = 'a", "part1 = 1\npart1 = 2", "part1 = 1\ntimeout = 1,5"] {
            assert!(!has_advice(text), "{text}");
        }
    }
}
