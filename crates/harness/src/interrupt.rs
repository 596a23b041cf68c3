//! Puts off Ctrl-C and Ctrl-Z until there is time to tidy up.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use signal_hook::{consts, flag, low_level};

static INTERRUPTS: LazyLock<Signals> =
    LazyLock::new(|| Signals::catch(&[consts::SIGINT, consts::SIGTERM]));

/// Ctrl-Z.
pub static SUSPENSION: LazyLock<Signals> = LazyLock::new(|| {
    Signals::catch(&[
        #[cfg(unix)]
        consts::SIGTSTP,
    ])
});

/// Runs `work`, which should return soon once an interrupt is [`pending`]. The interrupt then
/// ends the program, when the last call on any thread has returned.
pub fn deferred<T>(work: impl FnOnce() -> T) -> T {
    INTERRUPTS.deferred(work)
}

/// Whether Ctrl-C or a request to terminate has come during [`deferred`].
pub fn pending() -> bool {
    INTERRUPTS.pending()
}

/// Some signals, and whether they are being put off.
pub struct Signals {
    /// Handlers cannot be removed, so this makes them act as the default ones do.
    is_immediate: Arc<AtomicBool>,
    /// The signal that was put off, or 0.
    caught: Arc<AtomicUsize>,
    /// How many calls are putting it off.
    calls: Mutex<isize>,
}

impl Signals {
    fn catch(signals: &[c_int]) -> Self {
        let state =
            Self { is_immediate: Arc::new(true.into()), caught: Arc::default(), calls: 0.into() };
        for &signal in signals {
            // Where this fails the signal still acts, only less tidily.
            let _ = flag::register_conditional_default(signal, state.is_immediate.clone());
            let _ = flag::register_usize(signal, state.caught.clone(), signal as usize);
        }
        state
    }

    /// Runs `work`, and only then lets a signal act.
    pub fn deferred<T>(&self, work: impl FnOnce() -> T) -> T {
        self.count_call(1);
        let result = work();
        self.count_call(-1);
        result
    }

    fn count_call(&self, change: isize) {
        let mut calls = self.calls.lock().unwrap_or_else(PoisonError::into_inner);
        if *calls == 0 {
            // One that came with no call open has acted already.
            self.caught.store(0, SeqCst);
        }
        *calls += change;
        self.is_immediate.store(*calls == 0, SeqCst);
        if *calls == 0 {
            self.raise();
        }
    }

    /// Does what the signal that was put off would have done.
    pub fn raise(&self) {
        if let signal @ 1.. = self.caught.swap(0, SeqCst) {
            let _ = low_level::emulate_default_handler(signal as c_int);
        }
    }

    /// Whether a signal is being put off.
    pub fn pending(&self) -> bool {
        self.caught.load(SeqCst) != 0
    }
}
