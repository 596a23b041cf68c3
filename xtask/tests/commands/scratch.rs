//! A workspace in a temporary folder, with this one's settings and `common`.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::{env, fs};

use testing::{Done, Finish, Folder};
use toml_edit::{Array, DocumentMut, value};

pub const TOKEN: &str = "53616c7465645f5fc0ffee";

pub struct Scratch {
    folder: Folder,
    /// No site by default, so that no test can reach the real one.
    pub site: String,
}

impl Deref for Scratch {
    type Target = Folder;

    fn deref(&self) -> &Folder {
        &self.folder
    }
}

impl Scratch {
    /// `None` where there is no cargo to run, as when the tests were built on another system.
    pub fn new() -> Option<Self> {
        let scratch = has(env!("CARGO"))
            .then(|| Self { folder: Folder::default(), site: "none".to_owned() })?;
        let read = |name| fs::read_to_string(real_path(name)).unwrap();

        let mut manifest: DocumentMut = read("Cargo.toml").parse().unwrap();
        let common = real_path("crates/common");
        manifest["workspace"]["members"] = value(Array::from_iter(["crates/*"]));
        manifest["workspace"]["dependencies"]["common"]["path"] = value(common.to_str().unwrap());
        manifest.remove("profile");
        let profiles = "[profile]\ndev.debug = false\nrelease.opt-level = 0\n";
        scratch.write("Cargo.toml", format!("{manifest}{profiles}"));
        scratch.restore_lock_file();
        scratch.write(".gitignore", read(".gitignore"));
        scratch
            .write("crates/helper/Cargo.toml", "[package]\nname = \"helper\"\nedition = \"2024\"");
        scratch.write("crates/helper/src/lib.rs", "");
        Some(scratch)
    }

    /// Cargo drops the crates that no day uses from the lock file. Call this after such a build and
    /// before adding a day that needs them, or it could pick other versions and compile those.
    pub fn restore_lock_file(&self) {
        self.write("Cargo.lock", fs::read(real_path("Cargo.lock")).unwrap());
    }

    /// Writes `inputs/NAME.txt`, and its answers file unless that is empty.
    pub fn case(&self, name: &str, input: &str, answers: &str) {
        self.write(&format!("inputs/{name}.txt"), input);
        if !answers.is_empty() {
            self.write(&format!("inputs/{name}.answers.toml"), answers);
        }
    }

    /// Runs from a subfolder, with a home of its own, so the developer's token is out of reach.
    pub fn command(&self, program: impl AsRef<OsStr>, args: &str) -> Command {
        let mut command = self.folder.command(program, args);
        command.current_dir(self.path("crates/helper"));
        for (variable, folder) in [("CARGO_HOME", ".cargo"), ("RUSTUP_HOME", ".rustup")] {
            let default = || env::home_dir().unwrap().join(folder).into();
            command.env(variable, env::var_os(variable).unwrap_or_else(default));
        }
        for variable in [
            "ADVENT_OF_CODE_SESSION",
            "AOC_CONTACT",
            "AOCD_DIR",
            "AOCD_CONFIG_DIR",
            "AOC_NOW",
            "XDG_CONFIG_HOME",
        ] {
            command.env_remove(variable);
        }
        // Under a git hook, these would point at the real repository.
        for (name, _) in env::vars_os() {
            if name.as_encoded_bytes().starts_with(b"GIT_") {
                command.env_remove(name);
            }
        }
        command.env("GIT_CONFIG_NOSYSTEM", "1");
        command.env("HOME", self.path("home")).env("USERPROFILE", self.path("home"));
        command.env("APPDATA", self.path("home/.config")).env("AOC_SESSION", TOKEN);
        command.env("AOC_BASE_URL", &self.site).env("AOC_NO_GAP", "1");
        command.env("CARGO_TARGET_DIR", shared_target());
        command.env("CARGO_INCREMENTAL", "0").env("CARGO_NET_OFFLINE", "true");
        // Even offline, cargo would spend half of a short call parsing the system's certificates.
        #[cfg(target_os = "linux")]
        command.env("SSL_CERT_FILE", "/dev/null");
        command.env("CARGO", env!("CARGO")).env("CARGO_TERM_COLOR", "never");
        command
    }

    pub fn xtask(&self, args: &str) -> Command {
        self.command(env!("CARGO_BIN_EXE_xtask"), args)
    }

    pub fn run(&self, args: &str) -> Done {
        let done = self.xtask(args).finish();
        done.lacks(TOKEN);
        done
    }

    /// Runs a `cargo xtask` command line from the manual.
    #[track_caller]
    pub fn follow(&self, line: &str) -> Done {
        self.run(line.strip_prefix("cargo xtask ").expect(line))
    }

    /// Runs xtask where no file can grow past some `blocks` of 512 bytes, as on a full disk.
    #[cfg(unix)]
    pub fn run_on_full_disk(&self, blocks: usize, args: &str) -> Done {
        let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" {args}");
        self.command("sh", "-c").args([&script, env!("CARGO_BIN_EXE_xtask")]).finish()
    }

    /// Runs xtask with room for all but `file`, to which it adds a long comment. Even with nothing
    /// to build, cargo writes lists of sources, whose length depends on where the checkout is.
    #[cfg(unix)]
    pub fn run_without_room_for(&self, file: &str, args: &str) -> Done {
        let before = self.read(file).unwrap();
        let large = format!("{before}\n{}", "#".repeat(1 << 18));
        self.write(file, &large);
        let done = self.run_on_full_disk(128, args);
        done.stderr_has(1, file).stderr_has(1, "too large").lacks("Compiling");
        assert!(self.read(file) == Some(large), "{file} has changed");
        self.write(file, before);
        done
    }

    #[cfg(unix)]
    pub fn write_script(&self, name: &str, script: &str) {
        use std::os::unix::fs::PermissionsExt;

        self.write(name, format!("#!/bin/sh\n{script}"));
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }

    /// A `PATH` on which `tool` runs `script` before it does its work.
    #[cfg(unix)]
    pub fn path_with(&self, tool: &str, script: &str) -> String {
        let script = format!("PATH=${{PATH#*:}}\n{script}\nexec {tool} \"$@\"");
        self.write_script(&format!("bin/{tool}"), &script);
        format!("{}:{}", self.path("bin").display(), env::var("PATH").unwrap())
    }

    pub fn cargo(&self, args: &str) -> Done {
        self.command(env!("CARGO"), args).finish()
    }
}

/// All tests share this, so that dependencies are built once. Each test must therefore use days
/// that no other does.
pub fn shared_target() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("scratch")
}

/// Whether a tool that not every machine has is here. If not, this says what goes untested.
pub fn has(tool: &str) -> bool {
    let found = is_installed(tool);
    if !found {
        assert!(env::var_os("CI").is_none(), "CI must have {tool}");
        note_skipped(&format!("checks that need {tool}"));
    }
    found
}

pub fn is_installed(tool: &str) -> bool {
    static KNOWN: Mutex<BTreeMap<String, bool>> = Mutex::new(BTreeMap::new());
    *KNOWN.lock().unwrap().entry(tool.to_owned()).or_insert_with(|| {
        let version = Command::new(tool).arg("--version").output();
        version.is_ok_and(|done| done.status.success() && !done.stdout.is_empty())
    })
}

pub fn note_skipped(what: &str) {
    // Not `eprintln!`, which the test harness would hide.
    harness::output::note(format_args!("SKIPPED: {what}"));
}

/// A file of the real workspace.
pub fn real_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap().join(name)
}
