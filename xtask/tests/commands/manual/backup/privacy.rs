//! What `backup` does with the host's reply to a visitor.

use testing::{Done, Finish, Folder};

use super::machine::{INPUT, Machine, NOTES, one_machine};
use crate::server::{STALL, Server, response};

const REFS: &str = "info/refs?service=git-upload-pack";
const ADVERTISEMENT: &str = "application/x-git-upload-pack-advertisement";
const UNCHECKED: &str = "could not check whether the repository is private";

fn typed(status: u16, content_type: &str) -> String {
    format!("HTTP/1.1 {status} -\r\nContent-Type: {content_type}\r\nContent-Length: 0\r\n\r\n")
}

/// Backs up through an `insteadOf` alias for `path` on the server. The clone and the push go to a
/// folder instead, so only the visitor's request arrives.
fn back_up(machine: &Machine, remote: &Folder, path: &str) -> Done {
    let alias = format!("alias:{path}");
    let url = format!("{}/{path}", machine.scratch.site.replace("://", "://me:secret@"));
    let git = r#"case "$*" in *--get-url*) ;; *) URL=$FOLDER; esac
        set -- -c "url.$URL.insteadOf=$ALIAS" "$@""#;
    let mut command = machine.command();
    command.env("PATH", machine.scratch.path_with("git", git)).env("no_proxy", "*");
    command.env("ALIAS", &alias).env("URL", url).env("FOLDER", remote.path("private.git"));
    command.arg(alias).finish()
}

fn with_host() -> Option<(Folder, Machine, Server)> {
    let (remote, machine) = one_machine()?;
    let (machine, server) = machine.with_server()?;
    Some((remote, machine, server))
}

#[test]
fn a_public_repository_is_refused_before_anything_is_sent_or_written() {
    let Some((remote, machine, server)) = with_host() else { return };
    machine.write(NOTES, "notes");
    machine.delete(INPUT);
    // The repository has been renamed.
    server.will_say(response(301, "")).will_say(typed(200, ADVERTISEMENT));
    back_up(&machine, &remote, "me/inputs/")
        .prints(1, "", "anyone can read that repository without logging in, so nothing was sent")
        .stderr_has(1, "Make it private");
    assert_eq!(server.paths(), [&format!("/me/inputs/{REFS}"), "/elsewhere"]);
    assert_eq!((machine.backed_up(), machine.read(INPUT)), (vec![INPUT.to_owned()], None));
    machine.run("git config backup.inputs.url").stdout_has(0, "private.git");

    server.will_say(response(404, ""));
    back_up(&machine, &remote, "me/inputs/").stdout_has(0, "1 sent, 1 written");

    // It is made public after its address was remembered.
    server.will_say(typed(200, &format!("{ADVERTISEMENT}; charset=utf-8")));
    back_up(&machine, &remote, "me/inputs/").prints(1, "", "anyone can read");
}

#[test]
fn a_private_repository_is_asked_with_no_login_and_gets_no_note() {
    let Some((remote, machine, server)) = with_host() else { return };
    machine.scratch.write("home/.netrc", "default login me password secret\n");
    machine.scratch.write("home/.curlrc", "netrc\n");
    machine.run("git config --global http.extraHeader 'Authorization: secret'").succeeds();
    for status in [401, 403, 404] {
        server.will_say(typed(status, ADVERTISEMENT));
        back_up(&machine, &remote, &status.to_string()).succeeds().lacks("could not check");
        let [request] = &server.requests()[..] else { panic!("not one request") };
        assert!(!request.head.contains("Authorization"), "{request:?}");
    }
}

#[test]
fn any_other_reply_gets_a_note_when_the_address_is_remembered() {
    let Some((remote, machine, server)) = with_host() else { return };
    let replies = [typed(200, "text/html"), typed(500, ADVERTISEMENT), String::new(), STALL.into()];
    for (number, reply) in replies.iter().enumerate() {
        machine.write(NOTES, format!("note {number}"));
        server.will_say(reply);
        back_up(&machine, &remote, &number.to_string())
            .stdout_has(0, "1 sent")
            .stderr_has(0, UNCHECKED);
        server.will_say(&replies[0]);
        back_up(&machine, &remote, &number.to_string()).succeeds().lacks(UNCHECKED);
    }

    // This is a first run, with a curl that does not work.
    machine.run("git config --remove-section backup.inputs").succeeds();
    machine.scratch.write_script("bin/curl", "exit 127");
    back_up(&machine, &remote, "no-curl").stderr_has(0, UNCHECKED);
    machine.back_up_to("YOUR_PRIVATE_URL").succeeds().lacks(UNCHECKED);
}
