//! Defers Ctrl-C and Ctrl-Z until cleanup is done.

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

/// Runs `work`, which should return soon once an interrupt is [`pending`]. The interrupt ends the
/// process when the last such call on any thread has returned.
pub fn deferred<T>(work: impl FnOnce() -> T) -> T {
    INTERRUPTS.deferred(work)
}

/// Whether SIGINT or SIGTERM has arrived during [`deferred`].
pub fn pending() -> bool {
    INTERRUPTS.pending()
}

/// A set of signals that can be deferred.
pub struct Signals {
    /// Handlers cannot be removed, so this flag makes them run the default action.
    is_immediate: Arc<AtomicBool>,
    /// The deferred signal, or 0.
    caught: Arc<AtomicUsize>,
    /// How many calls of `deferred` are running.
    calls: Mutex<isize>,
}

impl Signals {
    fn catch(signals: &[c_int]) -> Self {
        let state =
            Self { is_immediate: Arc::new(true.into()), caught: Arc::default(), calls: 0.into() };
        for &signal in signals {
            // If registering fails, the signal still works, but without cleanup.
            let _ = flag::register_conditional_default(signal, state.is_immediate.clone());
            let _ = flag::register_usize(signal, state.caught.clone(), signal as usize);
        }
        state
    }

    /// Runs `work`, and handles any signal afterwards.
    pub fn deferred<T>(&self, work: impl FnOnce() -> T) -> T {
        self.count_call(1);
        let result = work();
        self.count_call(-1);
        result
    }

    fn count_call(&self, change: isize) {
        let mut calls = self.calls.lock().unwrap_or_else(PoisonError::into_inner);
        if *calls == 0 {
            // A signal that arrived outside `deferred` has already been handled.
            self.caught.store(0, SeqCst);
        }
        *calls += change;
        self.is_immediate.store(*calls == 0, SeqCst);
        if *calls == 0 {
            self.raise();
        }
    }

    /// Runs the default action of the deferred signal, if there is one.
    pub fn raise(&self) {
        if let signal @ 1.. = self.caught.swap(0, SeqCst) {
            let _ = low_level::emulate_default_handler(signal as c_int);
        }
    }

    /// Whether a signal is waiting to be handled.
    pub fn pending(&self) -> bool {
        self.caught.load(SeqCst) != 0
    }
}
