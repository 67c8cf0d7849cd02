//! `--allow-net`, against a server that each test starts for itself.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    process::{Command, Stdio},
    sync::{Arc, Mutex},
    thread,
    time::Duration,
};

/// Each request as `METHOD PATH BODY`.
type Seen = Arc<Mutex<Vec<String>>>;

struct Server {
    base: String,
    seen: Seen,
}

impl Server {
    fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self { base: format!("http://{}", listener.local_addr().unwrap()), seen: Seen::default() };
        let seen = server.seen.clone();
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let seen = seen.clone();
                thread::spawn(move || answer(stream, &seen));
            }
        });
        server
    }

    fn seen(&self) -> Vec<String> {
        let mut seen = self.seen.lock().unwrap().clone();
        seen.sort();
        seen
    }

    /// Runs `source` with `base` set to this server's address. Gives stdout, stderr and the exit code.
    fn run(&self, flags: &[&str], source: &str) -> (String, String, i32) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hexloop"));
        command.args(["run", "-"]).args(flags).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        write!(child.stdin.take().unwrap(), "const base = '{}';\n{source}", self.base).unwrap();
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (text(output.stdout), text(output.stderr), output.status.code().unwrap())
    }
}

fn answer(mut stream: TcpStream, seen: &Seen) -> std::io::Result<()> {
    let mut reader = BufReader::new(&stream);
    let head: Vec<_> = reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    let mut body = String::new();
    reader.take(length.unwrap_or(0)).read_to_string(&mut body)?;
    let start = head[0].trim_end_matches(" HTTP/1.1");
    seen.lock().unwrap().push(format!("{start} {body}").trim().to_owned());
    let path = start.split_once('/').unwrap().1;
    match path {
        "dropped" => Ok(()),
        "moved" => write!(stream, "HTTP/1.1 302 Found\r\nLocation: /fast\r\nContent-Length: 0\r\n\r\n"),
        "endless" => {
            write!(stream, "HTTP/1.1 200 OK\r\n\r\n")?;
            loop {
                stream.write_all(&[b'x'; 1 << 16])?;
            }
        }
        _ => {
            // It answers only once the fast request has come too, so the two must be in flight together.
            while path == "slow" && !seen.lock().unwrap().iter().any(|request| request == "GET /fast") {
                thread::sleep(Duration::from_millis(5));
            }
            thread::sleep(Duration::from_millis(if path == "slow" { 1500 } else { 0 }));
            write!(stream, "HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n{path}", path.len())
        }
    }
}

#[test]
fn requests_overlap_each_other_and_timers_and_are_sent_once() {
    let server = Server::start();
    let source = "
        for (const path of ['/slow', '/fast']) fetch(base + path).then((r) => r.text()).then(console.log);
        setTimeout(() => console.log('timer'), 1000);";
    assert_eq!(server.run(&["--allow-net"], source), ("fast\ntimer\nslow\n".into(), String::new(), 0));
    assert_eq!(server.seen(), ["GET /fast", "GET /slow"]);
}

#[test]
fn fetch_follows_a_redirect_and_http_reports_it() {
    let server = Server::start();
    let source = "fetch(base + '/moved').then(async (response) => {
        console.log(response.redirected, await response.text());
        require('http').request(base + '/moved', { method: 'POST' }, (res) => {
            console.log(res.statusCode, res.resume().headers.location);
        }).end('note');
    });";
    assert_eq!(server.run(&["--allow-net"], source), ("true fast\n302 /fast\n".into(), String::new(), 0));
    assert_eq!(server.seen(), ["GET /fast", "GET /moved", "POST /moved note"]);
}

#[test]
fn a_dropped_connection_is_the_programs_error_and_an_endless_body_is_a_limit() {
    let source = "fetch(base + '/dropped').catch((e) => (console.log(e.cause.code), fetch(base + '/endless')))";
    let (stdout, stderr, code) = Server::start().run(&["--allow-net"], source);
    assert_eq!((stdout.as_str(), code), ("ECONNRESET\n", 125));
    assert!(stderr.starts_with("hexloop: ") && stderr.contains("response"), "{stderr}");
}

#[test]
fn nothing_is_sent_without_the_flag() {
    let server = Server::start();
    let (stdout, _, code) = server.run(&[], "fetch(base).catch((error) => console.log(error.cause.code))");
    assert_eq!((stdout.as_str(), code, server.seen()), ("ECONNREFUSED\n", 0, Vec::new()));
}
