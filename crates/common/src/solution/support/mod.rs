//! What the code that [`solution!`](crate::solution!) generates calls. A day has no other use for
//! it.

mod failed;
mod input;
mod returned;

pub use anyhow::Result;
pub use clap;

pub use self::failed::Failed;
pub(super) use self::input::no_picture;
pub use self::input::{Input, Task};
pub use self::returned::Returned;

/// The traits that the generated code needs in scope. Without names, they hide none of the day's.
pub mod traits {
    pub use super::failed::{AnyError as _, BoxedError as _, PlainMessage as _};
    pub use super::returned::PlainValue as _;
}

/// The `name = value` arguments of the macro that are plain constants.
pub struct Settings {
    pub title: &'static str,
    pub final_newline: bool,
}

impl Settings {
    pub const DEFAULT: Self = Self { title: "", final_newline: false };

    /// The text as the day wants it.
    pub fn adjust<'a>(&self, text: &'a str) -> &'a str {
        if self.final_newline { harness::input::with_final_newline(text) } else { text }
    }
}
