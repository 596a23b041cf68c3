//! Seeded property tests. A framework would take far longer to compile than they take to run.

use std::fmt::Debug;
use std::ops::RangeInclusive;
use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;

/// Generates an input from each seed below `cases`, and prints the first on which `check` panics.
pub fn for_each_input<T: Debug>(cases: u64, generate: impl Fn(&mut Rng) -> T, check: impl Fn(&T)) {
    for seed in 0..cases {
        let input = generate(&mut Rng::with_seed(seed));
        let passed = catch_unwind(AssertUnwindSafe(|| check(&input))).is_ok();
        assert!(passed, "failed with the seed {seed}, on the input {input:?}");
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

#[test]
#[should_panic(expected = "on the input \"aaa\"")]
fn a_failure_shows_its_input() {
    for_each_input(99, |rng| random_text(rng, "a", 0..=3), |text| assert!(text.len() < 3));
}
