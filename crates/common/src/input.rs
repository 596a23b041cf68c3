//! A day's input as text, for tests and for library functions.
//!
//! ```no_run
//! let text = common::input::named(common::Day::new(2023, 7), "example")?;
//! # anyhow::Ok(())
//! ```
#![cfg_attr(doc, warn(missing_docs))]

#[doc(inline)]
pub use harness::input::{MAX_BYTES, clean, named};
