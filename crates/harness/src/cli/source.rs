//! Decides which input a run reads.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{fmt, io};

use anyhow::{Context, Result, bail};

use crate::{Day, input, output};

pub enum Source {
    Stdin,
    File(PathBuf),
}

impl Source {
    pub fn choose(day: Day, argument: Option<&Path>) -> Result<Self> {
        match argument {
            Some(dash) if dash == "-" => Ok(Self::Stdin),
            Some(path) => Ok(Self::named(day, path)),
            None => Self::unnamed(day),
        }
    }

    fn named(day: Day, path: &Path) -> Self {
        if !path.is_file()
            && let Some(folder) = input::find_folder(day)
        {
            for name in [path.to_owned(), path.with_added_extension("txt")] {
                let stored = inside(&folder, name);
                if stored.exists() {
                    return Self::File(stored);
                }
            }
        }
        Self::File(path.to_owned())
    }

    fn unnamed(day: Day) -> Result<Self> {
        let stdin = Stdin::kind();
        match (stdin, input::find_folder(day)) {
            (Stdin::File, _) | (Stdin::Pipe, None) => Ok(Self::Stdin),
            (_, None) => {
                bail!("no input: pass a file or `-`, or run in a workspace that has inputs/{day}")
            }
            (_, Some(folder)) => {
                // Editors and CI hold idle pipes open, and reading one would hang.
                if stdin == Stdin::Pipe {
                    output::note("hint: standard input is a pipe; pass `-` to read it");
                }
                let name = input::default_input(&folder).with_context(|| {
                    format!("no input: save yours as {}", inside(&folder, "input.txt").display())
                })?;
                Ok(Self::File(inside(&folder, name)))
            }
        }
    }

    /// The text is kept for the rest of the process, so that a parse error can find its line in it.
    pub fn read(&self) -> Result<&'static str> {
        let text = match self {
            Self::Stdin => input::read(io::stdin().lock()),
            Self::File(path) => input::read_file(path),
        }?;
        input::check(&text)?;
        Ok(input::set_current(text))
    }

    /// Text to print after the input's name: whether it is not the user's own input, and whether it
    /// has an answers file, which only xtask uses.
    pub fn remarks(&self, day: Day) -> String {
        let Self::File(path) = self else { return String::new() };
        let kind = match path.file_name().and_then(|name| name.to_str()) {
            Some("sample.txt") => " (a sample, not your own input.txt)",
            Some(name) if name.starts_with("example") => " (an example, not your own input.txt)",
            _ => "",
        };
        if path.with_extension("answers.toml").is_file() {
            format!("{kind}; to use its answers file, run `cargo xtask run {day}`")
        } else {
            kind.to_owned()
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Stdin => f.write_str("standard input"),
            Self::File(path) => path.display().fmt(f),
        }
    }
}

/// Joins with `/` on every system, since the path is shown.
fn inside(folder: &Path, name: impl AsRef<Path>) -> PathBuf {
    [folder.as_os_str(), name.as_ref().as_os_str()].join("/".as_ref() as &OsStr).into()
}

#[derive(Clone, Copy, PartialEq)]
enum Stdin {
    File,
    Pipe,
    /// A terminal, or a device such as `/dev/null`.
    Other,
}

impl Stdin {
    #[cfg(unix)]
    fn kind() -> Self {
        use std::os::fd::AsFd;
        use std::os::unix::fs::FileTypeExt;

        let copy = io::stdin().as_fd().try_clone_to_owned();
        match copy.and_then(|copy| std::fs::File::from(copy).metadata()).map(|m| m.file_type()) {
            Ok(kind) if kind.is_file() => Self::File,
            Ok(kind) if kind.is_fifo() || kind.is_socket() => Self::Pipe,
            _ => Self::Other,
        }
    }

    #[cfg(windows)]
    fn kind() -> Self {
        match winapi_util::file::typ(winapi_util::HandleRef::stdin()) {
            Ok(kind) if kind.is_disk() => Self::File,
            Ok(kind) if kind.is_pipe() => Self::Pipe,
            _ => Self::Other,
        }
    }

    #[cfg(not(any(unix, windows)))]
    fn kind() -> Self {
        Self::Other
    }
}
