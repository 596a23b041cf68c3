//! Follows the manual's procedures, with the commands and the code that its pages show.

#[cfg(unix)]
mod backup;
mod existing_solutions;
mod morning;
mod page;
#[cfg(unix)]
mod shell;
#[cfg(unix)]
mod updating;
#[cfg(unix)]
mod workflows;
mod writing_a_day;
