//! Everything that deals with adventofcode.com or its pages. Only `start`, `fetch`, `submit`,
//! `read` and `example` use it. Each module below uses only the groups after its own.

pub mod download;

pub mod saved_examples;
mod saved_page;

pub mod candidates;
mod client;

mod reply;
mod token;

pub mod clock;
mod curl;
pub mod page;

mod settings;

pub use client::Site;
pub use reply::{Reply, Verdict};
pub use token::TokenError;
