//! Helpers for the workspace's own tests. It depends on no other crate here.

mod frames;
mod program;
mod random;
#[cfg(unix)]
mod terminal;

use std::thread;
use std::time::{Duration, Instant};

use fearless_simd::Level as InstructionSet;

pub use frames::{Frames, Rgb};
pub use program::{Done, Finish, Folder};
pub use random::{for_each_input, random_text, with_random_edits};
#[cfg(unix)]
pub use terminal::{Terminal, send};

/// Each instruction set that this machine can run.
pub fn instruction_sets() -> Vec<InstructionSet> {
    let best = InstructionSet::new();
    let sets = [
        Some(InstructionSet::fallback()),
        #[cfg(target_arch = "x86_64")]
        best.as_sse2().map(InstructionSet::Sse2),
        #[cfg(target_arch = "x86_64")]
        best.as_sse4_2().map(InstructionSet::Sse4_2),
        #[cfg(target_arch = "x86_64")]
        best.as_avx512().and(best.as_avx2()).map(InstructionSet::Avx2),
        Some(best),
    ];
    sets.into_iter().flatten().collect()
}

/// Polls until `ready` returns a value. The time limit only keeps a failing test from hanging.
#[track_caller]
pub fn wait_for<T>(seconds: u64, mut ready: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(value) = ready() {
            return value;
        }
        assert!(started.elapsed().as_secs() < seconds, "it never happened");
        thread::sleep(Duration::from_millis(20));
    }
}
