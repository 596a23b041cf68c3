//! Puts off Ctrl-C until there is time to tidy up.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

struct State {
    /// Handlers cannot be removed, so this makes them act as the default ones do.
    fatal: Arc<AtomicBool>,
    /// The signal that was put off, or 0.
    signal: Arc<AtomicUsize>,
}

static STATE: LazyLock<State> = LazyLock::new(|| {
    let state = State { fatal: Arc::new(true.into()), signal: Arc::default() };
    for signal in [SIGINT, SIGTERM] {
        // Where this fails the signal still ends the program, only less tidily.
        let _ = flag::register_conditional_default(signal, state.fatal.clone());
        let _ = flag::register_usize(signal, state.signal.clone(), signal as usize);
    }
    state
});

/// Runs `work`, which should return soon once an interrupt is [`pending`]. The interrupt then
/// ends the program. Calls do not nest.
pub fn deferred<T>(work: impl FnOnce() -> T) -> T {
    STATE.fatal.store(false, SeqCst);
    let result = work();
    STATE.fatal.store(true, SeqCst);
    if pending() {
        let _ = low_level::emulate_default_handler(STATE.signal.load(SeqCst) as i32);
    }
    result
}

/// Whether Ctrl-C or a request to terminate has come during [`deferred`].
pub fn pending() -> bool {
    STATE.signal.load(SeqCst) != 0
}
