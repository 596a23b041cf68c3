//! The site's pages as text: read from HTML, and shown.

pub(super) mod document;
mod html;
mod markdown;
mod show;

pub use document::Page;
pub use markdown::to_markdown;
pub use show::show;
