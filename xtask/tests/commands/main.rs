//! Runs the real xtask on scratch workspaces, and against a stand-in for the site on loopback.
#![cfg(unix)]

mod bench;
mod fetch;
mod new;
mod record;
mod scratch;
mod server;
mod submit;
mod verify;
