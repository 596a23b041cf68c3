//! Puts off Ctrl-C and Ctrl-Z until there is time to tidy up.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use signal_hook::{consts, flag, low_level};

static INTERRUPTS: LazyLock<Signals> =
    LazyLock::new(|| Signals::catch(&[consts::SIGINT, consts::SIGTERM]));

pub(crate) static SUSPENSION: LazyLock<Signals> = LazyLock::new(|| {
    Signals::catch(&[
        #[cfg(unix)]
        consts::SIGTSTP,
    ])
});

/// Runs `work`, which should return soon once an interrupt is [`pending`]. The interrupt then
/// ends the program. Calls do not nest.
pub fn deferred<T>(work: impl FnOnce() -> T) -> T {
    INTERRUPTS.deferred(work)
}

/// Whether Ctrl-C or a request to terminate has come during [`deferred`].
pub fn pending() -> bool {
    INTERRUPTS.pending()
}

pub(crate) struct Signals {
    /// Handlers cannot be removed, so this makes them act as the default ones do.
    act_at_once: Arc<AtomicBool>,
    /// The signal that was put off, or 0.
    caught: Arc<AtomicUsize>,
}

impl Signals {
    fn catch(signals: &[c_int]) -> Self {
        let state = Self { act_at_once: Arc::new(true.into()), caught: Arc::default() };
        for &signal in signals {
            // Where this fails the signal still acts, only less tidily.
            let _ = flag::register_conditional_default(signal, state.act_at_once.clone());
            let _ = flag::register_usize(signal, state.caught.clone(), signal as usize);
        }
        state
    }

    pub fn deferred<T>(&self, work: impl FnOnce() -> T) -> T {
        self.caught.store(0, SeqCst);
        self.act_at_once.store(false, SeqCst);
        let result = work();
        self.act_at_once.store(true, SeqCst);
        if self.pending() {
            let _ = low_level::emulate_default_handler(self.caught.load(SeqCst) as c_int);
        }
        result
    }

    pub fn pending(&self) -> bool {
        self.caught.load(SeqCst) != 0
    }
}
