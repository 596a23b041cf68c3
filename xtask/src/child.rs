//! Starts other programs, and keeps a day within bounds of time and memory.

use std::ffi::OsStr;
use std::io::Read;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use common::interrupt;

use crate::site;

/// How much of the end of a day's standard error is kept.
const TAIL_BYTES: usize = 1000;
const POLL: Duration = Duration::from_millis(10);

/// Every program is started through this, so that none inherits the session token.
pub fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    for variable in site::TOKEN_VARIABLES {
        command.env_remove(variable);
    }
    command
}

pub struct Ending {
    /// `None` when it ran out of time.
    pub status: Option<ExitStatus>,
    pub last_words: String,
}

/// Runs `command` until it ends, or until `progress` has not changed for `timeout`. Whatever it
/// started is then killed with it. Call this within [`interrupt::deferred`].
pub fn supervise(
    command: &mut Command,
    timeout: Duration,
    progress: impl Fn() -> u64,
) -> Result<Ending> {
    ensure!(!interrupt::pending(), "interrupted");
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped());
    let mut family = Family(command.spawn().context("cannot start the day")?);
    let tail = keep_tail(family.0.stderr.take().context("the day has no standard error")?);

    let mut last_words = None;
    let (mut seen, mut since) = (progress(), Instant::now());
    let status = loop {
        let status = family.0.try_wait()?;
        let now_seen = progress();
        if now_seen != seen {
            (seen, since) = (now_seen, Instant::now());
        }
        if status.is_some() || since.elapsed() > timeout || interrupt::pending() {
            break status;
        }
        // Standard error closes as the day exits, so this wakes without delay.
        match tail.recv_timeout(POLL) {
            Ok(words) => last_words = Some(words),
            Err(RecvTimeoutError::Disconnected) => thread::sleep(POLL / 50),
            Err(RecvTimeoutError::Timeout) => {}
        }
    };
    drop(family);
    ensure!(!interrupt::pending(), "interrupted");
    let last_words = last_words.or_else(|| tail.recv_timeout(10 * POLL).ok()).unwrap_or_default();
    Ok(Ending { status, last_words })
}

/// A child and its descendants, which are killed when this is dropped.
struct Family(Child);

impl Drop for Family {
    fn drop(&mut self) {
        // Errors here mean that they are gone already.
        #[cfg(unix)]
        if let Some(group) = rustix::process::Pid::from_raw(self.0.id().cast_signed()) {
            let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
        }
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Drains `stream`, so that its writer never blocks, and sends its last bytes once it closes.
fn keep_tail(mut stream: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let (mut buffer, mut tail) = (vec![0; 1 << 16], Vec::new());
        while let Ok(length @ 1..) = stream.read(&mut buffer) {
            tail.extend_from_slice(&buffer[..length]);
            tail = tail.split_off(tail.len().saturating_sub(TAIL_BYTES));
        }
        sender.send(String::from_utf8_lossy(&tail).trim().to_owned())
    });
    receiver
}
