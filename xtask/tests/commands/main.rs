//! Runs the real xtask on scratch workspaces, and against a stand-in for the site on loopback.

mod bench;
mod builds;
mod fetch;
mod manual;
mod new;
mod puppet;
mod puzzle;
mod record;
mod run;
mod scratch;
mod server;
mod solution_macro;
mod start;
mod submit;
mod verify;
