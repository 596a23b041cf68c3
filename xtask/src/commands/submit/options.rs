//! The options of `submit`.

use harness::Part;

use crate::commands::options::Timeout;
use crate::days::{Purpose, Request};

#[derive(clap::Args)]
pub struct Options {
    /// Send this text instead of the day's answer
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub answer: Option<String>,
    /// Send even if an example fails, or the answer looks like a mistake
    #[arg(long)]
    pub force: bool,
    /// Count down the site's wait after a wrong answer, and then send
    #[arg(long)]
    pub wait: bool,
    #[command(flatten)]
    pub timeout: Timeout,
}

impl Options {
    pub fn request(&self, part: Part) -> Request<'_> {
        let purpose = Purpose::Submit { has_answer: self.answer.is_some() };
        Request { part: Some(part), ..Request::new(purpose, self.timeout.given) }
    }
}
