//! `--allow-net`, against a server that each test starts for itself.

use std::{
    fs,
    io::{self, BufRead, BufReader, Read, Write},
    net::TcpListener,
    process::{Command, Stdio},
    sync::{Arc, Mutex},
    thread,
    time::Duration,
};

use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};
use rustls::{ServerConfig, ServerConnection, StreamOwned, pki_types::PrivateKeyDer};
use tempfile::TempDir;

/// Each request as `METHOD PATH BODY`.
type Seen = Arc<Mutex<Vec<String>>>;

/// Stdout, stderr and the exit code.
type Ran = (String, String, i32);

struct Server {
    base: String,
    seen: Seen,
}

impl Server {
    fn start() -> Self {
        Self::listen(None)
    }

    /// Also gives the PEM certificate of the authority that signed the server's own, which is for `host`.
    fn start_with_tls(host: &str) -> (Self, String) {
        let mut authority = CertificateParams::default();
        authority.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
        authority.distinguished_name.push(DnType::CommonName, "Test authority");
        let authority = CertifiedIssuer::self_signed(authority, KeyPair::generate().unwrap()).unwrap();
        let key = KeyPair::generate().unwrap();
        let certificate = CertificateParams::new([host.to_owned()]).unwrap().signed_by(&key, &authority).unwrap();
        #[expect(deprecated, reason = "the client uses ring too")]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let config = ServerConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_no_client_auth()
            .with_single_cert(vec![certificate.der().clone()], PrivateKeyDer::Pkcs8(key.serialize_der().into()))
            .unwrap();
        (Self::listen(Some(Arc::new(config))), authority.pem())
    }

    fn listen(tls: Option<Arc<ServerConfig>>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let scheme = if tls.is_some() { "https" } else { "http" };
        let server = Self { base: format!("{scheme}://{}", listener.local_addr().unwrap()), seen: Seen::default() };
        let seen = server.seen.clone();
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let seen = seen.clone();
                let tls = tls.clone();
                thread::spawn(move || match tls {
                    Some(config) => answer(StreamOwned::new(ServerConnection::new(config).unwrap(), stream), &seen),
                    None => answer(stream, &seen),
                });
            }
        });
        server
    }

    fn seen(&self) -> Vec<String> {
        let mut seen = self.seen.lock().unwrap().clone();
        seen.sort();
        seen
    }

    fn run(&self, flags: &[&str], source: &str) -> Ran {
        self.feed(hexloop().args(flags), source)
    }

    /// Runs `source` with `base` set to this server's address.
    fn feed(&self, command: &mut Command, source: &str) -> Ran {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        write!(child.stdin.take().unwrap(), "const base = '{}';\n{source}", self.base).unwrap();
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (text(output.stdout), text(output.stderr), output.status.code().unwrap())
    }

    /// Checks that Hexloop prints what the Node on PATH does, and gives that.
    #[track_caller]
    fn agrees_with_node(&self, variables: &[(&str, &str)], source: &str) -> String {
        let major = self.feed(&mut node(), "process.stdout.write(process.versions.node.split('.')[0])").0;
        let real = self.feed(node().envs(variables.iter().copied()), source);
        let flags = ["--allow-net", "--node", &major];
        assert_eq!(self.feed(hexloop().args(flags).envs(variables.iter().copied()), source), real);
        real.0
    }
}

fn hexloop() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hexloop"));
    command.args(["run", "-", "--limit", "real-millis=60000"]).env_remove("NODE_EXTRA_CA_CERTS");
    command
}

fn node() -> Command {
    let mut command = Command::new("node");
    command.arg("-").env_remove("NODE_EXTRA_CA_CERTS").env_remove("FORCE_COLOR");
    command
}

/// "hello" in gzip.
const ZIPPED: &[u8] = b"\x1f\x8b\x08\0\0\0\0\0\0\x03\xcb\x48\xcd\xc9\xc9\x07\0\x86\xa6\x10\x36\x05\0\0\0";

fn answer(mut stream: impl Read + Write, seen: &Seen) -> io::Result<()> {
    let mut reader = BufReader::new(&mut stream);
    let head: Vec<_> = reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    if head.is_empty() {
        return Ok(());
    }
    let length = head.iter().find_map(|line| line.to_lowercase().strip_prefix("content-length: ")?.parse().ok());
    let mut body = String::new();
    reader.by_ref().take(length.unwrap_or(0)).read_to_string(&mut body)?;
    while head.iter().any(|line| line == "Transfer-Encoding: chunked") && !body.ends_with("0\r\n\r\n") {
        reader.read_line(&mut body)?;
    }
    let start = head[0].trim_end_matches(" HTTP/1.1");
    seen.lock().unwrap().push(format!("{start} {body}").trim().to_owned());
    let path = start.split_once('/').unwrap().1;
    match path {
        "dropped" => Ok(()),
        "moved" => {
            write!(stream, "HTTP/1.1 302 Found\r\nConnection: close\r\nLocation: /fast\r\nContent-Length: 0\r\n\r\n")
        }
        "echo" => {
            let text = format!("{}\n{body}", head.join("\n"));
            write!(stream, "HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{text}", text.len())
        }
        "zipped" => {
            let head = "HTTP/1.1 200 OK\r\nContent-Encoding: gzip\r\nConnection: close";
            write!(stream, "{head}\r\nContent-Length: {}\r\n\r\n", ZIPPED.len())?;
            stream.write_all(ZIPPED)
        }
        "many-headers" => {
            let headers: String = (0..150).map(|number| format!("X-Header-{number}: {number}\r\n")).collect();
            write!(stream, "HTTP/1.1 103 Early Hints\r\n\r\nHTTP/1.1 200 Splendid\r\nTransfer-Encoding: chunked\r\n")?;
            write!(stream, "Connection: close\r\n{headers}\r\n2\r\nab\r\n1\r\nc\r\n0\r\n\r\n")
        }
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
            write!(stream, "HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{path}", path.len())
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

/// Defines `call(path, options, body)`, which gives the response of `http` or `https`.
const CALL: &str = "
    const { text } = require('stream/consumers');
    const call = (path, options, body) => new Promise((resolve, reject) =>
        require(base.split(':')[0]).request(base + path, options, resolve).on('error', reject).end(body));";

fn with_call(body: &str) -> String {
    format!("{CALL}\n(async () => {{ {body} }})();")
}

#[test]
fn a_server_gets_the_very_headers_that_node_would_send() {
    let source = with_call(
        "console.log(await text(await call('/echo', {})));
        console.log(await text(await call('/echo', { headers: { Host: 'shop.test', 'X-Id': ['1', '2'] } })));
        console.log(await text(await call('/echo', { method: 'DELETE' })));
        console.log(await text(await call('/echo', { headers: { 'Content-Length': 4 } }, 'note')));
        console.log(await text(await call('/echo', { method: 'PUT', headers: { 'Transfer-Encoding': 'chunked' } }, 'a')));
        console.log(await (await fetch(base + '/echo', { method: 'POST', body: 'note' })).text());",
    );
    let printed = Server::start().agrees_with_node(&[], &source);
    assert!(printed.contains("Host: shop.test"), "{printed}");
}

#[test]
fn http_gets_a_body_compressed_and_fetch_decodes_it() {
    let source = with_call(
        "const response = await call('/zipped', { headers: { 'accept-encoding': 'gzip' } });
        console.log(response.rawHeaders, await text(response.pipe(require('zlib').createGunzip())));
        const fetched = await fetch(base + '/zipped');
        console.log(fetched.headers.get('content-encoding'), await fetched.text());",
    );
    assert!(Server::start().agrees_with_node(&[], &source).ends_with("hello\ngzip hello\n"));
}

#[test]
fn a_response_keeps_its_status_text_and_any_number_of_headers() {
    let source = with_call(
        "const response = await call('/many-headers', {});
        console.log(response.statusMessage, response.rawHeaders.join(), await text(response));
        console.log([...(await fetch(base + '/many-headers')).headers].length);",
    );
    assert!(Server::start().agrees_with_node(&[], &source).ends_with("149 abc\n152\n"));
}

#[test]
fn fetch_treats_a_redirect_as_it_is_told_to() {
    let source = with_call(
        "for (const redirect of ['follow', 'manual', 'error']) {
            await fetch(base + '/moved', { redirect }).then(
                (r) => console.log(r.status, r.redirected, r.url.slice(base.length), r.headers.get('location')),
                (error) => console.log(error.cause.message));
        }",
    );
    let printed = Server::start().agrees_with_node(&[], &source);
    assert_eq!(printed, "200 true /fast null\n302 false /moved /fast\nunexpected redirect\n");
}

fn trusting(authority: &str) -> (TempDir, String) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("authority.pem");
    fs::write(&path, authority).unwrap();
    (folder, path.to_str().unwrap().to_owned())
}

#[test]
fn https_and_fetch_reach_a_server_whose_certificate_is_trusted() {
    let (server, authority) = Server::start_with_tls("127.0.0.1");
    let (_folder, path) = trusting(&authority);
    let source = with_call(
        "console.log(await text(await call('/echo', { method: 'POST' }, 'note')));
        console.log(await (await fetch(base + '/fast')).text());",
    );
    assert!(server.agrees_with_node(&[("NODE_EXTRA_CA_CERTS", &path)], &source).ends_with("note\nfast\n"));
}

#[test]
fn nothing_is_sent_to_a_server_whose_certificate_is_untrusted_or_for_another_name() {
    let failing = "fetch(base + '/fast').catch((error) => console.log(error.message))";
    let (stranger, _) = Server::start_with_tls("127.0.0.1");
    assert_eq!(stranger.agrees_with_node(&[], failing), "fetch failed\n");

    let (misnamed, authority) = Server::start_with_tls("other.test");
    let (_folder, path) = trusting(&authority);
    assert_eq!(misnamed.agrees_with_node(&[("NODE_EXTRA_CA_CERTS", &path)], failing), "fetch failed\n");
    assert_eq!([stranger.seen(), misnamed.seen()], [[""; 0]; 2]);
}

#[test]
fn the_code_of_a_tls_error_is_refused_and_not_guessed() {
    let (server, _) = Server::start_with_tls("127.0.0.1");
    let (stdout, stderr, code) = server.run(&["--allow-net"], "fetch(base).catch((e) => console.log(e.cause.code))");
    assert_eq!((stdout.as_str(), code), ("", 125));
    assert!(stderr.contains("TLS handshake") && stderr.contains("UnknownIssuer"), "{stderr}");
}
