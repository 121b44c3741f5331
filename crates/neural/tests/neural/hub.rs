//! A model hub on the loopback interface that serves one file, and misbehaves on request.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

/// How the hub answers one request.
#[derive(Clone, Copy)]
pub enum Reply {
    Honest,
    /// Closes the connection after this many bytes of the body.
    CutAfter(usize),
    /// Sends the whole file whatever range is asked for.
    IgnoreRange,
    /// Sends the right number of bytes, one of them wrong.
    WrongByte,
    /// Sends a short web page, as a Wi-Fi login does.
    LoginPage,
    /// Sends the asker to another path, as the real hub does for large files.
    Redirect,
    Status(u16),
}

pub struct Hub {
    pub endpoint: String,
    requests: Arc<Mutex<Vec<(String, usize)>>>,
}

impl Hub {
    /// Gives the `replies` in order, and then repeats the last.
    pub fn serve(file: Vec<u8>, replies: &[Reply]) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let hub = Self { endpoint: format!("http://{}/", listener.local_addr().unwrap()), requests: Arc::default() };
        let (requests, replies) = (hub.requests.clone(), replies.to_vec());
        thread::spawn(move || {
            for (number, stream) in listener.incoming().enumerate() {
                let mut stream = stream.unwrap();
                let (path, start) = read_request(&stream);
                requests.lock().unwrap().push((path, start));
                // A client that has cancelled may be gone.
                let _ = stream.write_all(&response(replies[number.min(replies.len() - 1)], &file, start));
            }
        });
        hub
    }

    pub fn paths(&self) -> Vec<String> {
        self.requests.lock().unwrap().iter().map(|(path, _)| path.clone()).collect()
    }

    /// The first byte that each request asked for.
    pub fn starts(&self) -> Vec<usize> {
        self.requests.lock().unwrap().iter().map(|(_, start)| *start).collect()
    }
}

fn read_request(stream: &TcpStream) -> (String, usize) {
    let lines: Vec<_> =
        BufReader::new(stream).lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
    let start = lines.iter().find_map(|line| line.strip_prefix("range: bytes=")?.strip_suffix('-')?.parse().ok());
    (lines[0].split(' ').nth(1).unwrap().to_owned(), start.unwrap_or(0))
}

fn response(reply: Reply, file: &[u8], start: usize) -> Vec<u8> {
    let (mut status, mut body) = (if start > 0 { 206 } else { 200 }, file[start..].to_vec());
    match reply {
        Reply::Honest | Reply::CutAfter(_) => {}
        Reply::IgnoreRange => (status, body) = (200, file.to_vec()),
        Reply::WrongByte => body[7] ^= 1,
        Reply::LoginPage => (status, body) = (200, b"<html>Sign in</html>".to_vec()),
        Reply::Redirect => (status, body) = (302, Vec::new()),
        Reply::Status(code) => (status, body) = (code, Vec::new()),
    }
    let length = body.len();
    let head =
        format!("HTTP/1.1 {status} X\r\nContent-Length: {length}\r\nLocation: /moved\r\nConnection: close\r\n\r\n");
    if let Reply::CutAfter(sent) = reply {
        body.truncate(sent);
    }
    [head.into_bytes(), body].concat()
}
