//! Days that do what their input says.
//!
//! Compiling and linking that code for each test would take most of the tests' time. So on Unix it
//! is built once, and a test's day is only a launcher with no dependencies.

use std::fs::{self, File};
use std::path::PathBuf;
use std::sync::LazyLock;

use harness::Day;

use crate::scratch::{Scratch, real_path, shared_target};

const USES_LAUNCHER: bool = cfg!(unix);

/// Its name is not a day's, so it does not mind which day it stands in for.
static SHARED_BINARY: LazyLock<PathBuf> = LazyLock::new(|| {
    let scratch = Scratch::new().unwrap();
    let main = "crates/day-puppet/src/main.rs";
    scratch.write("crates/day-puppet/Cargo.toml", manifest_with_libraries("-puppet"));
    scratch.write(main, whole_source("2015-01"));
    // With the time of the original, cargo reuses the binary that another test process built.
    let original = fs::metadata(real_path("xtask/tests/commands/puppet.rs.in")).unwrap();
    let copy = File::options().write(true).open(scratch.path(main)).unwrap();
    copy.set_modified(original.modified().unwrap()).unwrap();
    scratch.cargo("build -p day-puppet").succeeds();
    shared_target().join("debug/day-puppet")
});

impl Scratch {
    pub fn with_puppet(day: &str) -> Option<Self> {
        Self::new().inspect(|scratch| scratch.add_puppet(day))
    }

    pub fn add_puppet(&self, day: &str) {
        let bare = format!("[package]\nname = 'day{day}'\nedition = '2024'\n[dependencies]\n");
        let manifest = if USES_LAUNCHER { bare } else { manifest_with_libraries(day) };
        self.write(&format!("crates/day{day}/Cargo.toml"), manifest);
        self.write(&format!("crates/day{day}/src/main.rs"), source(day));
    }

    /// For a test that needs the day to have its own `DAY`, or to depend on `common`.
    pub fn with_whole_puppet(day: &str) -> Option<Self> {
        let scratch = Self::new()?;
        scratch.write(&format!("crates/day{day}/Cargo.toml"), manifest_with_libraries(day));
        scratch.write(&format!("crates/day{day}/src/main.rs"), whole_source(day));
        Some(scratch)
    }
}

/// The `main.rs` that [`Scratch::add_puppet`] writes.
pub fn source(day: &str) -> String {
    if !USES_LAUNCHER {
        return whole_source(day);
    }
    include_str!("launcher.rs.in").replace("@BINARY@", &format!("{:?}", *SHARED_BINARY))
}

pub fn whole_source(day: &str) -> String {
    let Day { year, number } = day.parse().unwrap();
    include_str!("puppet.rs.in")
        .replace("@YEAR@", &year.to_string())
        .replace("@NUMBER@", &number.to_string())
}

/// Makes a puppet's `source` add the value of a Rust `expression` to its answers.
pub fn with_suffix(source: &str, expression: &str) -> String {
    source.replace(r#"SUFFIX: &str = """#, &format!("SUFFIX: &str = {expression}"))
}

fn manifest_with_libraries(day: &str) -> String {
    include_str!("../../template/Cargo.toml.in").replace("@DAY@", day)
}
