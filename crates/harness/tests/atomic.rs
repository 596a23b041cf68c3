#![cfg(unix)]

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use harness::atomic;

#[test]
fn a_write_keeps_a_symlink_and_permissions_and_leaves_no_temporary_file() {
    let folder = tempfile::tempdir().unwrap();
    let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
    fs::write(&file, "old").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o600)).unwrap();
    symlink(&file, &link).unwrap();

    atomic::write(&link, b"new").unwrap();
    assert_eq!(fs::read(&file).unwrap(), b"new");
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    assert!(link.is_symlink());
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn only_a_regular_file_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let socket = folder.path().join("socket");
    let _listener = std::os::unix::net::UnixListener::bind(&socket).unwrap();
    let error = atomic::write(&socket, b"new").unwrap_err();
    assert!(format!("{error:#}").ends_with("it is not a regular file"));
}

#[test]
fn a_new_file_has_the_usual_permissions_and_a_dangling_link_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let [usual, new, link] = ["usual", "new", "link"].map(|name| folder.path().join(name));
    fs::write(&usual, "").unwrap();
    atomic::write(&new, b"").unwrap();
    assert_eq!(new.metadata().unwrap().permissions(), usual.metadata().unwrap().permissions());

    symlink("gone", &link).unwrap();
    assert!(format!("{:#}", atomic::write(&link, b"").unwrap_err()).contains("broken symlink"));
    assert!(link.is_symlink());
}
