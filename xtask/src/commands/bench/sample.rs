//! Chooses between the time of a stage's first call and that of its repeats.

use std::time::Duration;

use crate::days::{PartResult, Times};

/// The times of parsing, or of one part, in one process.
#[derive(Clone, Copy)]
pub struct Sample {
    first_call: Duration,
    repeats: Duration,
    has_same_outcome: bool,
}

impl Sample {
    pub fn of(result: &PartResult, stage: fn(Times) -> Duration) -> Self {
        Self {
            first_call: stage(result.times),
            repeats: stage(result.repeats.map_or(result.times, |repeats| repeats.median)),
            has_same_outcome: result.repeats.is_none_or(|repeats| repeats.has_same_outcome),
        }
    }

    pub fn time(self, is_memoised: bool) -> Duration {
        if is_memoised { self.first_call } else { self.repeats }
    }

    /// Cold caches make a first call a few times slower, by some microseconds. A larger gap means
    /// that the repeats skipped work.
    fn repeats_skipped_work(self) -> bool {
        let slow = 4 * self.repeats + Duration::from_millis(1);
        let quick = 100 * self.repeats + Duration::from_micros(100);
        !self.has_same_outcome || self.first_call > slow.min(quick)
    }
}

/// A stage that memoises does so in every process. A busy machine slows only some first calls.
pub fn is_memoised(samples: &[Sample]) -> bool {
    !samples.is_empty() && samples.iter().all(|sample| sample.repeats_skipped_work())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(first_call: u64, repeats: u64, has_same_outcome: bool) -> Sample {
        let [first_call, repeats] = [first_call, repeats].map(Duration::from_nanos);
        Sample { first_call, repeats, has_same_outcome }
    }

    #[test]
    fn a_stage_is_memoised_if_its_repeats_did_other_work() {
        for (first_call, repeats, has_same_outcome, expected) in [
            (30_000_000, 40, true, true),
            (30_000_000, 5_000_000, true, true),
            (500_000, 40, true, true),
            (9000, 8000, false, true),
            (30_000_000, 20_000_000, true, false),
            (150_000, 5000, true, false),
            (20_000, 40, true, false),
        ] {
            assert_eq!(is_memoised(&[sample(first_call, repeats, has_same_outcome); 3]), expected);
        }
    }

    #[test]
    fn slow_first_calls_in_only_some_processes_are_noise() {
        let (slow, normal) = (sample(30_000_000, 40, true), sample(900, 40, true));
        assert!(!is_memoised(&[slow, slow, normal]));
    }
}
