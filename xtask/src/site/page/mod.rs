//! The site's pages as text: read from HTML, shown, and searched for examples.

mod document;
mod example;
mod html;
mod markdown;
mod terminal;

pub use document::Page;
pub use example::{Example, examples};
pub use markdown::to_markdown;
pub use terminal::show;
