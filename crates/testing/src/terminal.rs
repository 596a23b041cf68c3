//! A real pseudo-terminal, for what a program does only on a screen.

use std::fs::File;
use std::io::{Read, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use rustix::fs::{Mode, OFlags};
use rustix::process::{Pid, Signal};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, Winsize};

pub struct Terminal {
    device: File,
    keyboard: File,
    written: Receiver<Vec<u8>>,
    unread: Vec<u8>,
}

impl Terminal {
    pub fn open(columns: u16) -> Self {
        let master = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        pty::grantpt(&master).and_then(|()| pty::unlockpt(&master)).unwrap();
        let name = pty::ptsname(&master, []).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let device = rustix::fs::open(&*name, flags, Mode::empty()).unwrap();
        let size = Winsize { ws_row: 24, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0 };
        termios::tcsetwinsize(&device, size).unwrap();

        let keyboard = File::from(master.try_clone().unwrap());
        let (sender, written) = mpsc::channel();
        thread::spawn(move || {
            let (mut master, mut buffer) = (File::from(master), [0; 4096]);
            while let Ok(length @ 1..) = master.read(&mut buffer) {
                let _ = sender.send(buffer[..length].to_vec());
            }
        });
        Self { device: device.into(), keyboard, written, unread: Vec::new() }
    }

    /// For a program's standard input, output or error.
    pub fn stream(&self) -> Stdio {
        self.device.try_clone().unwrap().into()
    }

    pub fn type_line(&mut self, line: &str) {
        writeln!(self.keyboard, "{line}").unwrap();
    }

    /// Waits for `text`, and returns all output since the last call, up to the end of `text`.
    #[track_caller]
    pub fn read_through(&mut self, text: &str) -> String {
        loop {
            if let Some(at) = self.unread.windows(text.len()).position(|at| at == text.as_bytes()) {
                return String::from_utf8(self.unread.drain(..at + text.len()).collect()).unwrap();
            }
            let Ok(more) = self.written.recv_timeout(Duration::from_mins(5)) else {
                panic!("no {text:?} in {:?}", String::from_utf8_lossy(&self.unread))
            };
            self.unread.extend(more);
        }
    }
}

pub fn send(child: &Child, signal: Signal) {
    rustix::process::kill_process(Pid::from_child(child), signal).unwrap();
}
