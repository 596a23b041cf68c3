//! Printing that, unlike `println!`, does not panic on a closed pipe or a full disk.

use std::env;
use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::time::Duration;

use anyhow::{Context, Error, Result};

/// Prints a line on standard output. A closed pipe, as after `| head`, is not an error.
pub fn print(line: impl Display) -> Result<()> {
    write(&format!("{line}\n"))
}

/// Prints a line on standard error, and ignores any failure.
pub fn note(line: impl Display) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

/// Prints an error and its causes on standard error.
pub fn error(error: &Error) {
    note(format_args!("error: {error:#}"));
}

/// Whether `stream` is a terminal that can move its cursor.
pub fn is_screen(stream: &impl IsTerminal) -> bool {
    // The classic Windows console prints escape sequences as text until they are enabled.
    anstyle_query::windows::enable_ansi_colors();
    stream.is_terminal() && env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// Whether `stream` is such a terminal, and `NO_COLOR` is unset or empty.
pub fn is_colourful(stream: &impl IsTerminal) -> bool {
    is_screen(stream) && !anstyle_query::no_color()
}

/// A duration in the unit that suits it, such as `12.3µs`.
pub fn time(duration: Duration) -> String {
    format!("{duration:.1?}")
}

pub(crate) fn write(text: &str) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}
