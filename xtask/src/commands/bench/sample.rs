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

    pub fn time(self, first_call: Option<FirstCall>) -> Duration {
        if first_call.is_some() { self.first_call } else { self.repeats }
    }

    /// Cold caches make a first call a few times slower, by some microseconds. A larger gap means
    /// that the repeats skipped work, such as filling a `static` or getting memory from the system.
    fn is_first_call_much_slower(self) -> bool {
        let slow = 4 * self.repeats + Duration::from_millis(1);
        let quick = 100 * self.repeats + Duration::from_micros(100);
        self.first_call > slow.min(quick)
    }
}

/// Why a stage gets the time of its first call, and not that of its repeats.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FirstCall {
    WasMuchSlower,
    HadAnotherResult,
}

impl FirstCall {
    /// A real difference shows in every process. A busy machine slows only some first calls.
    pub fn of(samples: &[Sample]) -> Option<Self> {
        let differs = |it: &Sample| !it.has_same_outcome || it.is_first_call_much_slower();
        if samples.is_empty() || !samples.iter().all(differs) {
            None
        } else if samples.iter().all(|sample| sample.has_same_outcome) {
            Some(Self::WasMuchSlower)
        } else {
            Some(Self::HadAnotherResult)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(first_call: u64, repeats: u64, has_same_outcome: bool) -> Sample {
        let [first_call, repeats] = [first_call, repeats].map(Duration::from_nanos);
        Sample { first_call, repeats, has_same_outcome }
    }

    #[test]
    fn the_first_call_counts_if_the_repeats_did_other_work() {
        for (first_call, repeats, has_same_outcome, expected) in [
            (30_000_000, 40, true, Some(FirstCall::WasMuchSlower)),
            (30_000_000, 5_000_000, true, Some(FirstCall::WasMuchSlower)),
            (500_000, 40, true, Some(FirstCall::WasMuchSlower)),
            (9000, 8000, false, Some(FirstCall::HadAnotherResult)),
            (30_000_000, 20_000_000, true, None),
            (150_000, 5000, true, None),
            (20_000, 40, true, None),
        ] {
            assert_eq!(
                FirstCall::of(&[sample(first_call, repeats, has_same_outcome); 3]),
                expected
            );
        }
    }

    #[test]
    fn slow_first_calls_in_only_some_processes_are_noise() {
        let (slow, normal) = (sample(30_000_000, 40, true), sample(900, 40, true));
        assert_eq!(FirstCall::of(&[slow, slow, normal]), None);
    }
}
