//! A workspace in a temporary folder, with this one's settings and `common`.

use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use rustix::process::{Pid, Signal};
use toml_edit::{Array, DocumentMut, value};

pub const TOKEN: &str = "53616c7465645f5fc0ffee";

pub struct Scratch {
    folder: tempfile::TempDir,
    /// No site by default, so that no test can reach the real one.
    pub site: String,
}

impl Scratch {
    pub fn new() -> Self {
        let folder = tempfile::TempDir::with_prefix("a workspace 目录 ").unwrap();
        let scratch = Self { folder, site: "none".to_owned() };
        let real = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
        let read = |name| fs::read_to_string(real.join(name)).unwrap();

        let mut manifest: DocumentMut = read("Cargo.toml").parse().unwrap();
        let common = real.join("crates/common");
        manifest["workspace"]["members"] = value(Array::from_iter(["crates/*"]));
        manifest["workspace"]["dependencies"]["common"]["path"] = value(common.to_str().unwrap());
        manifest.remove("profile");
        let profiles = "[profile]\ndev.debug = false\nrelease.opt-level = 0\n";
        scratch.write("Cargo.toml", format!("{manifest}{profiles}"));
        scratch.write("Cargo.lock", read("Cargo.lock"));
        scratch.write(".gitignore", read(".gitignore"));
        scratch
            .write("crates/helper/Cargo.toml", "[package]\nname = \"helper\"\nedition = \"2024\"");
        scratch.write("crates/helper/src/lib.rs", "");
        scratch
    }

    /// Adds a day that obeys its input. All tests share a target folder, so that dependencies
    /// are built once; each test must therefore use days that no other does.
    pub fn with_puppet(self, day: &str) -> Self {
        let manifest = include_str!("../../template/Cargo.toml.in").replace("@DAY@", day);
        self.write(&format!("crates/day{day}/Cargo.toml"), manifest);
        self.write(&format!("crates/day{day}/src/main.rs"), include_str!("puppet.rs.in"));
        self
    }

    /// Writes `inputs/NAME.txt`, and its answers file unless that is empty.
    pub fn case(&self, name: &str, input: &str, answers: &str) {
        self.write(&format!("inputs/{name}.txt"), input);
        if !answers.is_empty() {
            self.write(&format!("inputs/{name}.answers.toml"), answers);
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.path(name)).ok()
    }

    /// Runs from a subfolder, with a home of its own, so the developer's token is out of reach.
    pub fn command(&self, program: &str, args: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.path("crates/helper")).args(args.split_whitespace());
        for (variable, folder) in [("CARGO_HOME", ".cargo"), ("RUSTUP_HOME", ".rustup")] {
            let default = || env::home_dir().unwrap().join(folder).into();
            command.env(variable, env::var_os(variable).unwrap_or_else(default));
        }
        for variable in [
            "ADVENT_OF_CODE_SESSION",
            "AOC_CONTACT",
            "AOCD_DIR",
            "AOCD_CONFIG_DIR",
            "XDG_CONFIG_HOME",
        ] {
            command.env_remove(variable);
        }
        command.env("HOME", self.path("home")).env("AOC_SESSION", TOKEN);
        command.env("AOC_BASE_URL", &self.site).env("AOC_NO_GAP", "1");
        command.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("scratch"));
        command.env("CARGO_INCREMENTAL", "0").env("CARGO_NET_OFFLINE", "true");
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn xtask(&self, args: &str) -> Command {
        self.command(env!("CARGO_BIN_EXE_xtask"), args)
    }

    pub fn run(&self, args: &str) -> Done {
        self.xtask(args).finish()
    }

    /// Runs xtask where every write to a file fails, as on a full disk.
    pub fn run_on_full_disk(&self, args: &str) -> Done {
        let script = format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {args}");
        self.command("sh", "-c").args([&script, env!("CARGO_BIN_EXE_xtask")]).finish()
    }

    pub fn cargo(&self, args: &str) -> Done {
        self.command(env!("CARGO"), args).finish()
    }
}

pub trait Finish {
    fn finish(self) -> Done;
}

impl Finish for &mut Command {
    fn finish(self) -> Done {
        self.spawn().unwrap().finish()
    }
}

impl Finish for Child {
    fn finish(self) -> Done {
        let Output { status, stdout, stderr } = self.wait_with_output().unwrap();
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(!stdout.contains(TOKEN) && !stderr.contains(TOKEN), "the token was printed");
        Done { code: status.code(), stdout, stderr }
    }
}

#[derive(Debug)]
pub struct Done {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Done {
    /// Asserts the exit status, and a part of either stream.
    #[track_caller]
    pub fn is(&self, code: i32, says: &str) -> &Self {
        let said = self.stdout.contains(says) || self.stderr.contains(says);
        assert!(self.code == Some(code) && said, "wanted {code} and {says:?}: {self:#?}");
        self
    }
}

/// Whether a tool that not every machine has is here. If not, this says what goes untested.
pub fn has(tool: &str) -> bool {
    let found =
        Command::new(tool).arg("--version").output().is_ok_and(|done| done.status.success());
    if !found {
        assert!(env::var_os("CI").is_none(), "CI must have {tool}");
        // Not `eprintln!`, which the test harness would hide.
        common::output::note(format_args!("SKIPPED: checks that need {tool}"));
    }
    found
}

pub fn send(child: &Child, signal: Signal) {
    rustix::process::kill_process(Pid::from_raw(child.id().cast_signed()).unwrap(), signal)
        .unwrap();
}

/// The limit only keeps a failure from hanging; it allows for a cold build.
#[track_caller]
pub fn wait_for<T>(seconds: u64, mut ready: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(value) = ready() {
            return value;
        }
        assert!(started.elapsed().as_secs() < seconds, "it never happened");
        thread::sleep(Duration::from_millis(20));
    }
}
