//! What the workspace's own tests share. It knows no other crate here, and no day needs it.

mod frames;
mod program;
#[cfg(unix)]
mod terminal;

use std::thread;
use std::time::{Duration, Instant};

use fearless_simd::Level;

pub use frames::{Frames, Rgb};
pub use program::{Done, Finish, Folder};
#[cfg(unix)]
pub use terminal::{Terminal, send};

/// Each SIMD level that this machine can run.
pub fn simd_levels() -> Vec<Level> {
    let best = Level::new();
    let levels = [
        Some(Level::fallback()),
        #[cfg(target_arch = "x86_64")]
        best.as_sse2().map(Level::Sse2),
        #[cfg(target_arch = "x86_64")]
        best.as_sse4_2().map(Level::Sse4_2),
        #[cfg(target_arch = "x86_64")]
        best.as_avx512().and(best.as_avx2()).map(Level::Avx2),
        Some(best),
    ];
    levels.into_iter().flatten().collect()
}

/// Waits until `ready` gives a value. The limit only keeps a failure from hanging.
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
