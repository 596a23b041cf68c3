use std::process::Child;

use rustix::process::{Pid, Signal, WaitOptions, waitpid};
use testing::{Finish, Folder, Terminal, send};

use crate::{BINARY, folder};

const HIDE_CURSOR: &str = "\x1b[?1049h\x1b[?25l";
const RESTORE: &str = "\x1b[?25h\x1b[?1049l";

/// An animation of five seconds, which has begun.
fn animate(folder: &Folder, terminal: &mut Terminal) -> Child {
    folder.write("long.txt", "50");
    let day = folder.command(BINARY, "long.txt --animate").stdout(terminal.stream()).spawn();
    terminal.read_through(HIDE_CURSOR);
    day.unwrap()
}

#[test]
fn ctrl_z_restores_the_terminal_and_the_animation_then_goes_on() {
    let (folder, mut terminal) = (folder(), Terminal::open(80));
    let day = animate(&folder, &mut terminal);
    for _ in 0..2 {
        send(&day, Signal::TSTP);
        let (_, status) =
            waitpid(Some(Pid::from_child(&day)), WaitOptions::UNTRACED).unwrap().unwrap();
        assert!(status.stopped());
        terminal.read_through(RESTORE);
        send(&day, Signal::CONT);
        assert_eq!(terminal.read_through(HIDE_CURSOR), HIDE_CURSOR);
    }
    day.finish().succeeds();
    terminal.read_through(RESTORE);
    assert!(terminal.read_through("Part 1: 50").contains(&"#".repeat(50)));
}

#[test]
fn ctrl_c_restores_the_terminal() {
    let (folder, mut terminal) = (folder(), Terminal::open(80));
    let day = animate(&folder, &mut terminal);
    send(&day, Signal::INT);
    assert_eq!(day.finish().code, None);
    terminal.read_through(RESTORE);
}

#[test]
fn a_picture_is_coloured_unless_asked_not_to_be_and_fits_the_window() {
    let (folder, mut terminal) = (folder(), Terminal::open(10));
    folder.command(BINARY, "two.txt --show").stdout(terminal.stream()).finish().succeeds();
    assert!(terminal.read_through("Part 2: 6\r\n").contains("\x1b[48;5;178m##"));

    folder.write("wide.txt", "40");
    let mut wide = folder.command(BINARY, "wide.txt --show");
    wide.env("NO_COLOR", "1")
        .stdout(terminal.stream())
        .finish()
        .stderr_has(0, "shrunk from 40 columns");
    assert_eq!(terminal.read_through("Part 1"), "##########\r\nPart 1");
}
