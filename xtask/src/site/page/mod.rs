//! Parses the site's HTML, and renders it as Markdown or for a terminal.

pub(super) mod document;
mod html;
mod markdown;
mod show;

pub use document::Page;
pub use markdown::to_markdown;
pub use show::show;
