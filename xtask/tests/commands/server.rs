//! A stand-in for the site, on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Instant;

use crate::scratch::Scratch;

/// In place of a response: say nothing, and keep the connection open.
pub const STALL: &str = "stall";

pub struct Server {
    responses: Sender<String>,
    requests: Receiver<Request>,
}

#[derive(Debug)]
pub struct Request {
    pub head: String,
    pub body: String,
    pub arrived: Instant,
}

impl Server {
    /// Starts one, and points `scratch` at it.
    pub fn start(scratch: &mut Scratch) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        scratch.site = format!("http://{}", listener.local_addr().unwrap());
        let (responses, queued) = mpsc::channel::<String>();
        let (seen, requests) = mpsc::channel();
        thread::spawn(move || {
            let mut stalled = Vec::new();
            for mut stream in listener.incoming().flatten() {
                seen.send(read_request(&stream)).unwrap();
                match queued.try_recv().unwrap_or_else(|_| response(503, "")) {
                    stall if stall == STALL => stalled.push(stream),
                    // A client that has had enough hangs up.
                    response => drop(stream.write_all(response.as_bytes())),
                }
            }
        });
        Self { responses, requests }
    }

    /// Queues the raw response to a coming request.
    pub fn will_say(&self, response: impl Into<String>) -> &Self {
        self.responses.send(response.into()).unwrap();
        self
    }

    /// The requests since the last call.
    pub fn requests(&self) -> Vec<Request> {
        self.requests.try_iter().collect()
    }
}

fn read_request(stream: &TcpStream) -> Request {
    let mut reader = BufReader::new(stream);
    let (mut head, mut body) = (String::new(), String::new());
    while reader.read_line(&mut head).unwrap() > 2 {}
    let length = head.lines().find_map(|line| line.strip_prefix("Content-Length: ")?.parse().ok());
    reader.take(length.unwrap_or(0)).read_to_string(&mut body).unwrap();
    Request { head, body, arrived: Instant::now() }
}

pub fn response(status: u16, body: &str) -> String {
    format!(
        "HTTP/1.1 {status} -\r\nLocation: /elsewhere\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    )
}

pub fn article(text: &str) -> String {
    response(200, &format!("<html><main>\n<article><p>{text}</p></article>\n</main></html>"))
}

pub fn puzzle_page(solved: &[&str]) -> String {
    let paragraph = |answer| {
        format!("<article>…</article><p>Your puzzle answer was <code>{answer}</code>.</p>")
    };
    response(200, &format!("<main>{}</main>", solved.iter().map(paragraph).collect::<String>()))
}
