use std::fs::{self, File};
use std::io;

use testing::{Done, Finish, Folder};

use crate::{ANSWERS, BINARY, folder, run};

/// Runs a shell line, in which `$0` is the day, with at most 1.5 GB of memory.
fn shell(folder: &Folder, line: &str) -> Done {
    folder.command("sh", "-c").args([&format!("ulimit -v 1500000; {line}"), BINARY]).finish()
}

#[test]
fn too_much_input_is_refused_in_bounded_memory() {
    let folder = folder();
    File::create(folder.path("huge.txt")).unwrap().set_len(1 << 32).unwrap();
    for line in [r#""$0" huge.txt"#, r#"yes abc | "$0" -"#, r#""$0" /dev/zero"#] {
        shell(&folder, line).prints(1, "", "limit of 256 MiB");
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = io::pipe().unwrap();
    drop(reader);
    let folder = folder();
    let mut command = folder.command(BINARY, "two.txt --show");
    let status = command.stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap();
    assert_eq!(status.code(), Some(0));
}

#[test]
fn a_full_disk_is_reported_and_damages_no_file() {
    let folder = folder();
    shell(&folder, r#""$0" two.txt >/dev/full"#).prints(1, "", "cannot write to standard output");
    shell(&folder, r#""$0" two.txt 2>/dev/full"#).stdout_has(0, ANSWERS);

    folder.write("old.png", b"\x89old");
    let line = r#"trap '' XFSZ; ulimit -f 0; "$0" two.txt --png old.png"#;
    shell(&folder, line).prints(1, "", "cannot write old.png");
    assert_eq!(fs::read(folder.path("old.png")).unwrap(), b"\x89old");
    assert_eq!(folder.count(""), 2);
}

#[test]
fn an_unreadable_file_is_named() {
    // Permissions do not stop root, but nobody can read this from its start.
    run(&folder(), "/proc/self/mem").prints(1, "", "error: /proc/self/mem: cannot read");
}
