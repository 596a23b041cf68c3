//! The command line that all days share, tried on the day in `fixture/`.

mod answers;
#[cfg(target_os = "linux")]
mod faults;
mod pictures;
#[cfg(unix)]
mod terminal;

use testing::{Done, Finish, Folder};

const BINARY: &str = env!("CARGO_BIN_EXE_fixture-day");
const NUMBERS: &str = "2\n3\n";
const ANSWERS: &str = "Part 1: 5\nPart 2: 6\n";

/// It holds `two.txt`.
fn folder() -> Folder {
    let folder = Folder::default();
    folder.write("two.txt", NUMBERS);
    folder
}

fn run(folder: &Folder, args: &str) -> Done {
    folder.command(BINARY, args).finish()
}
