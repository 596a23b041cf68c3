//! The client of adventofcode.com.

pub mod candidates;
pub mod clock;
pub mod download;
pub mod guesses;
pub mod page;
pub mod saved_examples;

mod client;
mod curl;
mod reply;
mod saved_page;
mod settings;
mod token;

pub use client::{NotUnlocked, Site};
pub use reply::{Reply, Verdict, is_refusal, solved};
pub use token::TokenError;
