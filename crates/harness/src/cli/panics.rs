//! Captures the message and location of a panic, which `catch_unwind` does not provide.

use std::sync::Mutex;
use std::{panic, thread};

static MESSAGE: Mutex<Option<Message>> = Mutex::new(None);

struct Message {
    text: String,
    from_another_thread: bool,
}

/// Call this on the day's thread. Panics are still printed.
pub fn install_hook() {
    let day = thread::current().id();
    let print = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        print(info);
        let place = info.location().map(|at| format!(" (at {at})")).unwrap_or_default();
        let text = format!("{}{place}", info.payload_as_str().unwrap_or("panicked"));
        // After a panic in another thread, `join().unwrap()` panics too, with only `Any { .. }`.
        // Keep the first message.
        if let Ok(mut kept) = MESSAGE.lock()
            && !kept.as_ref().is_some_and(|kept| kept.from_another_thread)
        {
            *kept = Some(Message { text, from_another_thread: thread::current().id() != day });
        }
    }));
}

/// The most useful panic message since the last call.
pub fn take_message() -> Option<String> {
    Some(MESSAGE.lock().ok()?.take()?.text)
}
