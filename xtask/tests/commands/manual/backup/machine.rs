//! The machines that the tests back up.

use std::fs;
use std::process::Command;

use testing::{Done, Folder};

use crate::manual::page::{INPUTS, Section};
use crate::manual::shell;
use crate::scratch::Scratch;
use crate::server::{Server, puzzle_page, response};

pub const HEADING: &str = "Backing up";
pub const INPUT: &str = "2023-01/input.txt";
pub const NOTES: &str = "2023-01/puzzle.md";
pub const ANSWERS: &str = "2023-01/input.answers.toml";
pub const RECORD: &str = "2023-01/.last-backup";
pub const HOST: &str = "YOUR_PRIVATE_URL";
pub const STICK: &str = "OUTSIDE/stick";

/// A workspace with a home folder of its own, and the folder that holds the private remote.
pub struct Machine {
    pub scratch: Scratch,
    outside: String,
}

impl Machine {
    pub fn new(remote: &Folder) -> Option<Self> {
        let outside = remote.path("").display().to_string();
        let machine = Self { scratch: shell::with_git()?, outside };
        machine.write("2023-01/example.txt", "public");
        // The remote's default branch is not the backup's.
        machine.run("git init --bare --initial-branch=master YOUR_PRIVATE_URL").succeeds();
        machine.run("git init && git add . && git commit -m Start").succeeds();
        Some(machine)
    }

    /// In `script`, `OUTSIDE` is a folder that is not in the workspace, as the home folder is.
    pub fn run(&self, script: &str) -> Done {
        let script = script.replace("YOUR_PRIVATE_URL", "OUTSIDE/private.git");
        let script = script.replace("OUTSIDE", &format!("'{}'", self.outside));
        shell::run(&self.scratch, "", &script)
    }

    /// Gives the machine a site to talk to.
    pub fn with_server(self) -> Option<(Self, Server)> {
        let (scratch, server) = Server::beside(Some(self.scratch))?;
        Some((Self { scratch, ..self }, server))
    }

    pub fn connect(&self) -> Done {
        self.run(&Section::of(INPUTS, HEADING).blocks[0])
    }

    pub fn command(&self) -> Command {
        self.scratch.xtask("backup")
    }

    pub fn back_up(&self) -> Done {
        self.scratch.follow(Section::of(INPUTS, HEADING).span("xtask backup"))
    }

    pub fn back_up_to(&self, address: &str) -> Done {
        self.run(&format!("cargo xtask backup {address}"))
    }

    /// Gives the repository at `address` a hook that declines every push.
    pub fn refuse_pushes(&self, address: &str) {
        self.scratch.write_script("home/refuse", "exit 1");
        self.run(&format!("ln -s ~/refuse {address}/hooks/pre-receive")).succeeds();
    }

    /// Runs `fetch`, which asks for the input only if that is missing or empty.
    pub fn fetch(&self, server: &Server, day: &str) {
        if self.read(&format!("{day}/input.txt")).unwrap_or_default().is_empty() {
            server.will_say(response(200, "say 1\nsay 2\n"));
        }
        server.will_say(puzzle_page(&[]));
        self.scratch.run(&format!("fetch {day}")).succeeds();
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        self.scratch.write(&format!("inputs/{name}"), contents);
    }

    pub fn read(&self, name: &str) -> Option<String> {
        self.scratch.read(&format!("inputs/{name}"))
    }

    pub fn delete(&self, name: &str) {
        fs::remove_file(self.scratch.path(&format!("inputs/{name}"))).unwrap();
    }

    /// The names of the remote's files.
    pub fn backed_up(&self) -> Vec<String> {
        let done = self.run("git -C YOUR_PRIVATE_URL ls-tree -rz --name-only main");
        done.succeeds().stdout.split_terminator('\0').map(str::to_owned).collect()
    }

    pub fn in_backup(&self, name: &str) -> String {
        self.run(&format!("git -C YOUR_PRIVATE_URL show main:{name}")).succeeds().stdout.clone()
    }
}

pub fn one_machine() -> Option<(Folder, Machine)> {
    let remote = Folder::default();
    let machine = Machine::new(&remote)?;
    machine.write(INPUT, "mine\n");
    machine.connect().stdout_has(0, "1 sent, 0 written, 0 unchanged");
    Some((remote, machine))
}

pub fn two_machines() -> Option<(Folder, Machine, Machine)> {
    let (remote, first) = one_machine()?;
    let second = Machine::new(&remote)?;
    second.connect().stdout_has(0, "Restored inputs/2023-01/input.txt\n0 sent, 1 written");
    Some((remote, first, second))
}
