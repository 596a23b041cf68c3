//! Waits for a day's process, kills it on a timeout, and kills any processes that it started.

use std::io::{self, Read};
use std::process::{Child, Command, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{mem, thread};

use anyhow::{Context, Result, ensure};
use harness::interrupt::{self, SUSPENSION};
#[cfg(unix)]
use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, kill_process, kill_process_group, waitid,
};

/// How much of the end of a day's standard error is kept.
const TAIL_BYTES: usize = 1000;
const POLL: Duration = Duration::from_millis(10);
/// A longer gap between two polls means that xtask was suspended, and does not count as running
/// time.
const MAX_POLL_GAP: Duration = Duration::from_millis(100);

/// How long a day gets to restore the terminal after it is told to exit or suspend.
const CLEANUP_TIME: Duration = Duration::from_millis(500);

/// The process group that a day runs in, on Unix.
#[derive(Clone, Copy, PartialEq)]
pub enum Group {
    /// A new group, so that the day's child processes can be killed with it.
    Own,
    /// xtask's group. Only that group can read the terminal and receive Ctrl-C and Ctrl-Z.
    Shared,
}

pub struct Exit {
    /// `None` after a timeout.
    pub status: Option<ExitStatus>,
    /// Empty unless standard error was a pipe.
    pub stderr_tail: String,
}

/// Runs `command` until it exits or `is_late` returns true, and then kills its child processes.
/// `is_late` is called every few milliseconds with the running time so far.
pub fn supervise(
    command: &mut Command,
    group: Group,
    is_late: impl FnMut(Duration) -> bool,
) -> Result<Exit> {
    let wait = || interrupt::deferred(|| wait_for_end(command, group, is_late));
    // If xtask were suspended first, the shell would print its prompt on the day's alternate
    // screen.
    if group == Group::Shared { SUSPENSION.deferred(wait) } else { wait() }
}

fn wait_for_end(
    command: &mut Command,
    group: Group,
    mut is_late: impl FnMut(Duration) -> bool,
) -> Result<Exit> {
    ensure!(!interrupt::pending(), "interrupted");
    let mut tree = ProcessTree::spawn(command, group).context("cannot start the day")?;
    let tail = tree.child.stderr.take().map(keep_tail);

    let mut stderr_tail = None;
    let (mut waited, mut polled) = (Duration::ZERO, Instant::now());
    let status = loop {
        let status = tree.child.try_wait()?;
        waited += mem::replace(&mut polled, Instant::now()).elapsed().min(MAX_POLL_GAP);
        if status.is_some() || is_late(waited) || interrupt::pending() {
            break status;
        }
        if group == Group::Shared && SUSPENSION.pending() {
            tree.wait_for_cleanup();
            SUSPENSION.raise();
        }
        // Standard error closes as the day exits, so this wakes without delay.
        match tail.as_ref().map(|tail| tail.recv_timeout(POLL)) {
            Some(Ok(text)) => stderr_tail = Some(text),
            Some(Err(RecvTimeoutError::Timeout)) => {}
            Some(Err(RecvTimeoutError::Disconnected)) => thread::sleep(POLL / 50),
            None => thread::sleep(POLL / 5),
        }
    };
    if group == Group::Shared && status.is_none() {
        #[cfg(unix)]
        let _ = kill_process(Pid::from_child(&tree.child), Signal::TERM);
        tree.wait_for_cleanup();
    }
    drop(tree);
    ensure!(!interrupt::pending(), "interrupted");
    let stderr_tail =
        stderr_tail.or_else(|| tail?.recv_timeout(10 * POLL).ok()).unwrap_or_default();
    Ok(Exit { status, stderr_tail })
}

/// A panic exits with 101. An abort or a stack overflow has no exit code on Unix, and a negative
/// one on Windows.
pub fn is_crash(status: ExitStatus) -> bool {
    matches!(status.code(), None | Some(..0 | 101))
}

/// A child and its descendants, which are killed when this is dropped.
struct ProcessTree {
    child: Child,
    /// Windows kills a job's processes when the job is closed, even if xtask itself is killed.
    #[cfg(windows)]
    job: win32job::Job,
}

impl ProcessTree {
    /// Waits briefly for the child to exit or suspend itself.
    fn wait_for_cleanup(&mut self) {
        let started = Instant::now();
        while matches!(self.child.try_wait(), Ok(None))
            && !self.is_stopped()
            && started.elapsed() < CLEANUP_TIME
        {
            thread::sleep(POLL);
        }
    }

    fn is_stopped(&self) -> bool {
        #[cfg(unix)]
        {
            let options = WaitIdOptions::STOPPED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
            matches!(waitid(WaitId::Pid(Pid::from_child(&self.child)), options), Ok(Some(_)))
        }
        #[cfg(not(unix))]
        false
    }

    #[cfg(unix)]
    fn spawn(command: &mut Command, group: Group) -> io::Result<Self> {
        if group == Group::Own {
            std::os::unix::process::CommandExt::process_group(command, 0);
        }
        Ok(Self { child: command.spawn()? })
    }

    #[cfg(windows)]
    fn spawn(command: &mut Command, _: Group) -> io::Result<Self> {
        use std::os::windows::io::AsRawHandle;

        let mut limits = win32job::ExtendedLimitInfo::new();
        let job = win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close())?;
        let mut tree = Self { child: command.spawn()?, job };
        match tree.job.assign_process(tree.child.as_raw_handle() as isize) {
            // A process that has already exited cannot join a job.
            Err(error) if tree.child.try_wait()?.is_none() => Err(error.into()),
            _ => Ok(tree),
        }
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        // An error here means that the processes have already exited.
        #[cfg(unix)]
        let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        let _ = self.child.kill();
        let _ = self.child.wait();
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

/// These tests need no cargo, so they also run where the command tests cannot.
#[cfg(test)]
mod tests {
    use std::fs::{self, File};
    use std::process::{self, Stdio};
    use std::{env, hint};

    use testing::{Folder, wait_for};

    use super::*;

    /// Runs the current test again in a new process, where it plays `role`.
    fn again_as(role: &str) -> Command {
        let mut command = Command::new(env::current_exe().unwrap());
        command.args(["--exact", thread::current().name().unwrap()]).env("ROLE", role);
        command.stdout(Stdio::null()).stderr(Stdio::piped());
        command
    }

    #[test]
    fn a_timeout_kills_the_childs_child_too() {
        match env::var("ROLE").as_deref() {
            Ok("child") => return drop(again_as("grandchild").status()),
            Ok("grandchild") => {
                let held = File::create("lock").unwrap();
                held.lock().and_then(|()| fs::write("started", "")).unwrap();
                return thread::sleep(Duration::from_mins(2));
            }
            _ => {}
        }
        let folder = Folder::default();
        let has_started = |_| folder.read("started").is_some();
        let exit =
            supervise(again_as("child").current_dir(folder.path("")), Group::Own, has_started);
        assert!(exit.unwrap().status.is_none());
        let lock = File::open(folder.path("lock")).unwrap();
        wait_for(30, || lock.try_lock().ok());
    }

    #[test]
    fn an_abort_or_an_overflowed_stack_is_a_crash_and_an_exit_is_not() {
        fn recurse(depth: u64) -> u64 {
            if hint::black_box(true) { recurse(depth + 1) + 1 } else { depth }
        }

        match env::var("ROLE").as_deref() {
            Ok("abort") => process::abort(),
            Ok("overflow") => _ = recurse(0),
            Ok("exit") => process::exit(3),
            _ => {
                // Under Wine, a process whose stack overflows never ends.
                let overflow = cfg!(unix).then_some("overflow");
                for role in ["abort", "exit"].into_iter().chain(overflow) {
                    let exit =
                        supervise(&mut again_as(role), Group::Own, |time| time.as_secs() > 20);
                    let status = exit.unwrap().status.unwrap();
                    assert_eq!(is_crash(status), role != "exit", "{role}: {status}");
                }
            }
        }
    }
}
