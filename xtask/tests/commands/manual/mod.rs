//! Follows the manual's procedures, with the commands and the code that its pages show.

mod existing_solutions;
mod morning;
mod page;
#[cfg(unix)]
mod private_repository;
#[cfg(unix)]
mod shell;
#[cfg(unix)]
mod updating;
#[cfg(unix)]
mod workflows;
mod writing_a_day;
