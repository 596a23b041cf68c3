//! `timings.json`: the times that `bench --save` keeps.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use harness::Day;
use miniserde::{Deserialize, Serialize, json};

use crate::workspace::{self, Lock, ShownPath, Workspace};

/// On an idle machine, times vary by about half of this fraction between runs.
const MIN_CHANGE: f64 = 0.1;

pub struct Timings(BTreeMap<String, Timing>);

#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Timing {
    /// The input's name.
    pub input: String,
    /// The input's length, which detects most replaced inputs.
    pub bytes: u64,
    pub args: Vec<String>,
    /// The median of the rounds.
    pub total_ns: u64,
    /// The spread of the middle half of the rounds.
    pub noise_ns: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    Slower,
    Faster,
    WithinNoise,
}

impl Timings {
    pub fn read(workspace: &Workspace) -> Result<Self> {
        let path = path(workspace);
        workspace::read_or_empty(&path)
            .and_then(|text| Self::parse(&text))
            .context(path.to_string())
    }

    pub fn write(&self, workspace: &Workspace, _: &Lock) -> Result<()> {
        workspace::write(&path(workspace), json::to_string(&self.0) + "\n")
    }

    /// The day's saved time, if it has the same input and options as `now`.
    pub fn comparable(&self, day: Day, now: &Timing) -> Option<&Timing> {
        let saved = self.0.get(&day.to_string())?;
        (saved.input == now.input && saved.bytes == now.bytes && saved.args == now.args)
            .then_some(saved)
    }

    pub fn set(&mut self, day: Day, timing: Timing) {
        self.0.insert(day.to_string(), timing);
    }

    fn parse(text: &str) -> Result<Self> {
        json::from_str(if text.is_empty() { "{}" } else { text })
            .map(Self)
            .ok()
            .context("this is not a valid timings file; delete it to start again")
    }
}

impl Timing {
    pub fn change_since(&self, saved: &Self) -> Change {
        let noise = self.noise_ns as f64 + saved.noise_ns as f64;
        let threshold = noise.max(MIN_CHANGE * saved.total_ns as f64);
        match self.total_ns as f64 - saved.total_ns as f64 {
            more if more > threshold => Change::Slower,
            less if less < -threshold => Change::Faster,
            _ => Change::WithinNoise,
        }
    }
}

impl Change {
    pub fn name(self) -> &'static str {
        match self {
            Self::Slower => "slower",
            Self::Faster => "faster",
            Self::WithinNoise => "within noise",
        }
    }
}

fn path(workspace: &Workspace) -> ShownPath {
    workspace.path("inputs").join("timings.json")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Users have files like this one, so it must open in every later release.
    const STORED: &str =
        r#"{"2023-07":{"input":"input","bytes":9,"args":[],"total_ns":1000,"noise_ns":20}}"#;

    #[test]
    fn a_change_is_reported_only_above_the_noise_and_for_the_same_input() {
        let (day, timings) = (Day::new(2023, 7), Timings::parse(STORED).unwrap());
        let saved = &timings.0["2023-07"];
        for (total_ns, noise_ns, change) in [
            (1200, 180, Change::WithinNoise),
            (1201, 180, Change::Slower),
            (800, 180, Change::WithinNoise),
            (799, 180, Change::Faster),
            (1100, 0, Change::WithinNoise),
            (1101, 0, Change::Slower),
        ] {
            let now = Timing { total_ns, noise_ns, ..saved.clone() };
            assert_eq!(now.change_since(timings.comparable(day, &now).unwrap()), change);
        }
        for other in [
            Timing { input: "sample".to_owned(), ..saved.clone() },
            Timing { bytes: 10, ..saved.clone() },
            Timing { args: vec!["-x".to_owned()], ..saved.clone() },
        ] {
            assert!(timings.comparable(day, &other).is_none());
        }
    }
}
