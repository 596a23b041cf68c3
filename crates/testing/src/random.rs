//! Seeded property tests. A framework would take far longer to compile than they take to run.

use std::ops::RangeInclusive;
use std::thread;

use fastrand::Rng;

/// Calls `check` once for each seed below `cases`, and prints the seed if it panics.
pub fn for_each_seed(cases: u64, check: impl Fn(&mut Rng)) {
    struct Reporter(u64);

    impl Drop for Reporter {
        fn drop(&mut self) {
            if thread::panicking() {
                eprintln!("failed with the seed {}", self.0);
            }
        }
    }

    for seed in 0..cases {
        let _reporter = Reporter(seed);
        check(&mut Rng::with_seed(seed));
    }
}

/// Random characters from `alphabet`.
pub fn random_text(rng: &mut Rng, alphabet: &str, length: RangeInclusive<usize>) -> String {
    let alphabet: Vec<char> = alphabet.chars().collect();
    (0..rng.usize(length)).map(|_| alphabet[rng.usize(..alphabet.len())]).collect()
}

/// `text` after some edits. Each removes at most one character, and adds at most one of `alphabet`.
pub fn with_random_edits(
    rng: &mut Rng,
    text: &str,
    alphabet: &str,
    edits: RangeInclusive<usize>,
) -> String {
    let mut chars: Vec<char> = text.chars().collect();
    for _ in 0..rng.usize(edits) {
        let at = rng.usize(..chars.len());
        chars.splice(at..at + rng.usize(0..=1), random_text(rng, alphabet, 0..=1).chars());
    }
    String::from_iter(chars)
}
