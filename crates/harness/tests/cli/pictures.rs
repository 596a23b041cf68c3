use std::fs::{self, File};

use testing::{Finish, Frames};

use crate::{ANSWERS, BINARY, NUMBERS, folder, run};

#[test]
fn a_pipe_gets_the_still_picture_as_bare_glyphs() {
    for args in ["two.txt --show", "two.txt --animate"] {
        run(&folder(), args).prints(0, &format!("##.\n###\n{ANSWERS}"), "two.txt");
    }
}

#[test]
fn an_animated_png_has_the_finished_picture_and_then_one_frame_per_beat() {
    let folder = folder();
    run(&folder, "two.txt --png two.png --animate").prints(0, ANSWERS, "wrote two.png");
    let Frames { images, .. } = Frames::read(&folder.path("two.png"), 3);
    let painted = images.iter().map(|image| image.iter().filter(|cell| cell[0] > cell[2]).count());
    assert_eq!(painted.collect::<Vec<_>>(), [5, 0, 1, 2, 3, 4, 5]);
}

#[test]
fn a_png_replaces_only_a_png_or_a_file_named_as_one() {
    let folder = folder();
    for (name, contents) in
        [("notes.txt", &b"mine"[..]), ("latin.txt", b"caf\xE9"), ("data", b"\0\x01")]
    {
        folder.write(name, contents);
        run(&folder, &format!("two.txt --png {name}")).prints(1, "", "is not a PNG");
        assert_eq!(fs::read(folder.path(name)).unwrap(), contents);
    }
    folder.write("old.PNG", "anything");
    for name in ["old.PNG", "picture", "picture"] {
        run(&folder, &format!("two.txt --png {name}")).prints(0, ANSWERS, "wrote");
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("notes.txt", folder.path("link.png")).unwrap();
        run(&folder, "two.txt --png link.png").prints(1, "", "is not a PNG");
    }
}

#[test]
fn a_png_never_replaces_the_input() {
    let folder = folder();
    folder.write("two.png", NUMBERS);
    run(&folder, "two.txt --png ./two.txt").prints(1, "", "is the input");
    let redirected = File::open(folder.path("two.png")).unwrap();
    folder.command(BINARY, "- --png two.png").stdin(redirected).finish().prints(
        1,
        "",
        "is the input",
    );
    for name in ["two.txt", "two.png"] {
        assert_eq!(folder.read(name).unwrap(), NUMBERS);
    }
}
