//! A stand-in for the site, on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Instant;

use crate::scratch::{Scratch, has};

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
    /// Starts one, and points `scratch` at it. `None` where there is no `curl` to reach it.
    pub fn beside(scratch: Option<Scratch>) -> Option<(Scratch, Self)> {
        let mut scratch = scratch.filter(|_| has("curl"))?;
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
        Some((scratch, Self { responses, requests }))
    }

    /// Queues the raw response to a coming request.
    pub fn will_say(&self, response: impl Into<String>) -> &Self {
        self.responses.send(response.into()).unwrap();
        self
    }

    /// The paths of the requests since the last call.
    pub fn paths(&self) -> Vec<String> {
        let path = |request: Request| request.head.split(' ').nth(1).unwrap().to_owned();
        self.requests().into_iter().map(path).collect()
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

const PARTS: [&str; 2] = [
    "<h2>--- Day 1: Toy Count ---</h2>\
     <p>Each line of the list is a <em>toy</em> &amp; has a <a href=\"/about\">price</a>:</p>\
     <pre><code>name price</code></pre>\
     <ul><li>A price is never <code>0</code>.</li><li>A name may be very, very, very, very, very long.</li></ul>\
     <p>For example:</p>\n<pre><code>say <em>142</em>\nsay  &lt;9\n</code></pre>\
     <p>They cost <code>100 + 42 = <em>142</em></code>. <em>What do <code>2020</code> toys cost?</em></p>",
    "<h2 id=\"part2\">--- Part Two ---</h2><p>Now for example:</p><pre><code>panic\nsay 281\n</code></pre>\
     <p>That makes <code><em>281</em></code>.\x1b[2J&#27;\u{9b}&#x202E;</p><p><em>What is it now?</em></p>",
];

/// A made-up puzzle, of which the account has `solved` some parts.
pub fn puzzle_page(solved: &[&str]) -> String {
    let mut page = "<html><script>a = '<article>' < 1;</script><main>".to_owned();
    for (index, part) in PARTS.iter().enumerate().take(solved.len() + 1) {
        page += &format!("<article class=\"day-desc\">{part}</article>");
        page.extend(
            solved
                .get(index)
                .map(|answer| format!("<p>Your puzzle answer was <code>{answer}</code>.</p>")),
        );
    }
    response(200, &(page + "</main></html>"))
}

/// `HI`, as the puppet is told to draw it.
pub const DRAWN: &str = r"#..#.###\n#..#..#.\n####..#.\n#..#..#.\n#..#..#.\n#..#.###";
