use std::borrow::Cow;

use anyhow::{Context, Result};

/// An HTTP response, as `curl --include` prints it.
pub struct Response {
    pub status: u16,
    /// Whether the protocol marks the body's end, so that curl would have noticed a cut.
    pub is_framed: bool,
    pub body: Vec<u8>,
}

impl Response {
    pub fn parse(mut bytes: &[u8]) -> Result<Self> {
        const NOT_HTTP: &str = "the reply is not HTTP";
        loop {
            let end = bytes.windows(4).position(|four| four == b"\r\n\r\n").context(NOT_HTTP)?;
            let head = String::from_utf8_lossy(&bytes[..end]).to_ascii_lowercase();
            bytes = &bytes[end + 4..];
            let status = head.split_whitespace().nth(1).and_then(|status| status.parse().ok());
            // Below 200 is an interim response, and the real one follows.
            if let status @ 200.. = status.context(NOT_HTTP)? {
                let is_framed = !head.starts_with("http/1")
                    || head.contains("\ncontent-length:")
                    || head.contains("\ntransfer-encoding:");
                return Ok(Self { status, is_framed, body: bytes.to_vec() });
            }
        }
    }

    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.body)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn interim_responses_are_skipped_and_the_body_is_untouched() {
        let response =
            Response::parse(b"HTTP/2 103 \r\n\r\nHTTP/2 200 \r\na: b\r\n\r\n1\r\n\r\n2").unwrap();
        assert_eq!((response.status, response.is_framed), (200, true));
        assert_eq!(response.body, b"1\r\n\r\n2");
        assert!(!Response::parse(b"HTTP/1.0 200 OK\r\n\r\n").unwrap().is_framed);
        assert!(Response::parse(b"hello\r\n\r\n").is_err());
    }
}
