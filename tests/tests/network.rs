//! Real requests, visits and the limits of pool work: what no recording from Node can show.

use hexloop_tests::{run_recorded, run_unrecorded};
use hexloop_trace::{
    Answer, Ending, Exchange, FailureCause, HoldKind, Limit, Micros, Program, Request, Response, Stream, Trace, Visit,
};

const HELLO_SERVER: &str = "require('http').createServer(async (req, res) => {
    let body = '';
    for await (const chunk of req) body += chunk;
    console.log(req.method, req.url, body);
    res.end('hello');
}).listen(3000);";

fn ok(body: &str) -> Answer {
    let headers = vec![("content-encoding".into(), "gzip".into()), ("x-id".into(), "7".into())];
    Answer::Response { status: 200, status_text: "OK".into(), headers, body: body.into() }
}

fn failed(cause: FailureCause) -> Answer {
    Answer::Failed { cause, detail: String::new() }
}

/// Plays the host: answers each request that a run waits for, and runs the program again.
fn run_with_host(mut program: Program, answer: impl Fn(&Request) -> (Micros, Answer)) -> Trace {
    loop {
        let trace = run_recorded(&program);
        let Ending::AwaitingHost { requests, .. } = &trace.ending else { return trace };
        program.exchanges.extend(requests.iter().map(|request| {
            let (latency, answer) = answer(request);
            Exchange { request: request.clone(), latency, answer }
        }));
    }
}

fn printed_with(source: &str, answer: impl Fn(&Request) -> (Micros, Answer)) -> String {
    run_with_host(Program::from_source(source), answer).text(Stream::Stdout)
}

#[test]
fn answers_arrive_after_their_latencies() {
    let source = "
        for (const ms of [900, 20]) fetch(`https://a.test/${ms}`).then((r) => r.text()).then(console.log);
        setTimeout(() => console.log('timer'), 450);";
    let printed = printed_with(source, |request| {
        let millis = request.url.rsplit('/').next().unwrap();
        (millis.parse::<Micros>().unwrap() * 1000, ok(millis))
    });
    assert_eq!(printed, "20\ntimer\n900\n");
}

#[test]
fn equal_requests_get_their_own_answers() {
    let source = "(async () => { for (const _ of 'ab') console.log(await (await fetch('https://a.test')).text()) })()";
    assert_eq!(printed_with(source, |request| (1000, ok(&request.repeat.to_string()))), "0\n1\n");
}

#[test]
fn an_https_request_carries_its_own_headers_and_body_and_reads_a_decoded_answer() {
    let source = "
        const request = require('https').request('https://a.test/x?y', { method: 'PUT', headers: { A: 1 } }, (res) => {
            console.log(res.statusCode, res.headers);
            res.on('data', (part) => console.log(String(part))).on('end', () => console.log('end'));
        });
        request.write('one');
        request.end('two');";
    let trace = run_with_host(Program::from_source(source), |_| (1000, ok("plain")));
    let (method, url) = ("PUT".into(), "https://a.test/x?y".into());
    let headers = vec![("A".into(), "1".into())];
    assert_eq!(trace.requests, [Request { method, url, headers, body: "onetwo".into(), repeat: 0 }]);
    assert_eq!(trace.text(Stream::Stdout), "200 { 'x-id': '7', 'content-length': '5' }\nplain\nend\n");
    assert_eq!(trace.ending.exit_code(), 0);
}

#[test]
fn failures_reach_the_program_as_nodes_errors() {
    let source = "
        fetch('https://a.test').catch((error) => console.log(error.message, error.cause.code));
        setTimeout(() => require('http').get('http://a.test').on('error', (error) => console.log(error.code)), 99);";
    for (cause, code) in [
        (FailureCause::Blocked, "ECONNREFUSED"),
        (FailureCause::Refused, "ECONNREFUSED"),
        (FailureCause::HostNotFound, "ENOTFOUND"),
        (FailureCause::Reset, "ECONNRESET"),
        (FailureCause::Stalled, "ETIMEDOUT"),
    ] {
        assert_eq!(printed_with(source, |_| (1000, failed(cause))), format!("fetch failed {code}\n{code}\n"));
    }
}

#[test]
fn an_answer_over_the_limit_stops_the_run() {
    let program = Program::from_source("fetch('https://a.test').catch(() => console.log('caught'))");
    let trace = run_with_host(program, |_| (1000, failed(FailureCause::TooLarge)));
    assert!(matches!(trace.ending, Ending::LimitReached { limit: Limit::ResponseBytes, .. }), "{:?}", trace.ending);
    assert_eq!(trace.text(Stream::Stdout), "");
}

#[test]
fn an_aborted_request_no_longer_holds_the_process() {
    let source = "fetch('https://a.test', { signal: AbortSignal.timeout(50) }).catch((e) => console.log(e.name))";
    let trace = run_with_host(Program::from_source(source), |_| (60_000, Answer::InFlight));
    assert_eq!((trace.text(Stream::Stdout).as_str(), trace.ending.exit_code()), ("TimeoutError\n", 0));
}

#[test]
fn only_the_sites_own_loopback_port_is_real() {
    let mut program = Program::from_source(
        "fetch('samples/a.txt').then((r) => console.log(r.url));
        fetch('http://localhost:3000').catch((error) => console.log(error.cause.code));",
    );
    program.settings.site_url = Some("http://localhost:8080/app/".into());
    let trace = run_with_host(program, |_| (50_000, ok("")));
    assert_eq!(trace.text(Stream::Stdout), "ECONNREFUSED\nhttp://localhost:8080/app/samples/a.txt\n");
    assert_eq!(trace.requests.len(), 1);
}

#[test]
fn a_server_left_listening_waits_and_answers_visits() {
    let mut program = Program::from_source(HELLO_SERVER);
    let visit = |port, path: &str| Visit { port, method: "POST".into(), path: path.into(), body: "é".into() };
    program.visits = vec![visit(3000, "/a"), visit(3001, "/nobody"), visit(3000, "b c\r\n")];
    let trace = run_recorded(&program);
    assert_eq!(trace.text(Stream::Stdout), "POST /a é\nPOST /b%20c é\n");
    assert_eq!(trace.replies.iter().map(|reply| reply.visit).collect::<Vec<_>>(), [0, 2]);
    let reply = &trace.replies[0].text;
    assert!(reply.starts_with("HTTP/1.1 200 OK\r\n") && reply.ends_with("\r\n\r\nhello"), "{reply}");
    let Ending::Waiting { open } = trace.ending else { panic!("{:?}", trace.ending) };
    assert_eq!(
        open.iter().map(|handle| (handle.kind, &*handle.label)).collect::<Vec<_>>(),
        [(HoldKind::Server, "3000")]
    );
}

#[test]
fn a_key_is_computed_only_where_the_program_can_see_it() {
    let ending = |call: &str| {
        let source =
            format!("const crypto = require('crypto');\n{}", call.replace("ARGS", "'a', 'b', 1e9, 64, 'sha512'"));
        run_unrecorded(&Program::from_source(source)).ending
    };
    for unseen in [
        "crypto.pbkdf2(ARGS, () => {})",
        "crypto.pbkdf2(ARGS, function done(error, key) { if (error) throw error; })",
        "crypto.pbkdf2Sync(ARGS)",
        "[1].map(() => { crypto.pbkdf2Sync(ARGS) })",
    ] {
        assert_eq!(ending(unseen).exit_code(), 0, "{unseen}");
    }
    for seen in [
        "crypto.pbkdf2(ARGS, (error, key) => key)",
        "crypto.pbkdf2(ARGS, (error, key) => k\\u0065y)",
        "crypto.pbkdf2(ARGS, (error, key) => eval('k' + 'ey'))",
        "crypto.pbkdf2(ARGS, new Proxy(() => {}, {}))",
        "crypto.pbkdf2(ARGS, Array.of)",
        "const key = crypto.pbkdf2Sync(ARGS);",
        "[1].map(() =>\n crypto.pbkdf2Sync(ARGS));",
    ] {
        assert!(matches!(ending(seen), Ending::LimitReached { limit: Limit::Statements, .. }), "{seen}");
    }
}

#[test]
fn memory_outside_the_engine_is_limited_too() {
    for source in [
        "console.log(require('crypto').scryptSync('a', 'b', 8, { N: 2 ** 19, maxmem: 2 ** 30 }))",
        "for (;;) require('zlib').gzip('a', () => {})",
    ] {
        let ending = run_unrecorded(&Program::from_source(source)).ending;
        assert!(matches!(ending, Ending::LimitReached { limit: Limit::MemoryMegabytes, .. }), "{source}: {ending:?}");
    }
}

#[test]
fn what_is_not_modelled_is_refused_by_name() {
    for (source, name) in [
        ("require('net').connect(80, 'a.test')", "a raw socket to a.test:80"),
        ("require('net').createServer().listen('/tmp/socket')", "Unix domain socket"),
        ("require('dns').lookup('a.test', (error, address) => address)", "the address of a.test"),
        ("require('dns').resolve4('a.test')", "dns.resolve4"),
        ("require('https').createServer()", "https.createServer"),
        ("require('https').get('https://a.test', { ca: 'x' })", "the ca option"),
        ("require('crypto').createHash('sha3-256')", "sha3-256"),
        ("require('zlib').brotliCompressSync('')", "zlib.brotliCompressSync"),
        ("console.log(new (require('net').Socket)())", "net.Socket"),
        ("new Response('').formData()", "formData"),
        ("require('http2')", "http2"),
    ] {
        let ending = run_unrecorded(&Program::from_source(source)).ending;
        assert!(matches!(&ending, Ending::Refused { what, .. } if what.contains(name)), "{source}: {ending:?}");
    }
}

fn redirected() -> Answer {
    let response = Response { status: 200, status_text: "OK".into(), headers: Vec::new(), body: Vec::new() };
    Answer::Redirected { url: "https://b.test/end".into(), response }
}

#[test]
fn a_redirect_that_the_host_followed_shows_in_the_response() {
    let source = "fetch('https://a.test').then((r) => console.log(r.redirected, r.url))";
    assert_eq!(printed_with(source, |_| (1000, redirected())), "true https://b.test/end\n");
}

#[test]
fn a_redirect_that_the_host_hides_is_an_error_or_is_refused_as_the_program_asked() {
    for answer in [failed(FailureCause::HiddenRedirect), redirected()] {
        let run = |source| run_with_host(Program::from_source(source), |_| (1000, answer.clone()));
        let trace = run("fetch('https://a.test', { redirect: 'error' }).catch((e) => console.log(e.cause.message))");
        assert_eq!(trace.text(Stream::Stdout), "unexpected redirect\n");
        for source in ["fetch('https://a.test', { redirect: 'manual' })", "require('https').get('https://a.test')"] {
            let trace = run(source);
            assert!(!trace.network.sendings[0].follows_redirects);
            assert!(matches!(&trace.ending, Ending::Refused { what, .. } if what.contains("redirect")), "{source}");
        }
    }
}

#[test]
fn a_real_port_takes_http_requests_but_not_raw_sockets() {
    let mut program = Program::from_source(
        "require('net').connect(3000).on('error', (error) => console.log(error.code));
        require('http').get('http://localhost:3000', (response) => console.log(response.resume().statusCode));",
    );
    program.settings.real_ports.insert(3000);
    assert_eq!(run_with_host(program, |_| (50_000, ok(""))).text(Stream::Stdout), "ECONNREFUSED\n200\n");
}

fn visited(source: &str, paths: &[&str]) -> Program {
    let visit = |path: &&str| Visit { port: 3000, method: "GET".into(), path: (*path).into(), body: String::new() };
    Program { visits: paths.iter().map(visit).collect(), ..Program::from_source(source) }
}

#[test]
fn a_visit_follows_the_reply_before_it_whatever_timers_are_left() {
    let source = "require('http').createServer((req, res) => {
        setTimeout(() => {}, 600_000);
        setTimeout(() => res.end(), 2000);
    }).listen(3000);";
    let times = run_unrecorded(&visited(source, &["/", "/"])).network.visit_times;
    assert!((2_000_000..3_000_000).contains(&(times[&1] - times[&0])), "{times:?}");
}

#[test]
fn a_visit_does_not_wait_for_ever_behind_one_that_is_held_open() {
    let source = "let waiting;
        require('http').createServer((req, res) => {
            if (req.url === '/wait') return void (waiting = res);
            waiting.end('released');
            res.end();
        }).listen(3000);";
    let trace = run_unrecorded(&visited(source, &["/wait", "/release"]));
    assert!(trace.network.visit_times[&1] < 15_000_000);
    assert!(trace.replies.iter().any(|reply| reply.visit == 0 && reply.text.ends_with("released")));
}

#[test]
fn a_reply_is_shown_without_its_chunk_sizes() {
    let source = r"require('http').createServer((req, res) => {
        const bytes = Buffer.from('é\r\n5\r\n');
        res.write(bytes.subarray(0, 1));
        setTimeout(() => res.end(bytes.subarray(1)), 5);
    }).listen(3000);";
    let reply = run_unrecorded(&visited(source, &["/"])).replies.remove(0).text;
    assert!(reply.ends_with("Transfer-Encoding: chunked\r\n\r\né\r\n5\r\n"), "{reply:?}");
}

#[test]
fn a_large_loopback_transfer_withholds_the_verdict() {
    let withheld = |bytes: u32| {
        let source = format!(
            "const net = require('net');
            const server = net.createServer((socket) => socket.end(Buffer.alloc({bytes}))).listen(3000);
            net.connect(3000).resume().on('end', () => server.close());"
        );
        run_unrecorded(&Program::from_source(source)).caveats().withhold_verdict()
    };
    assert_eq!([150_000, 250_000].map(withheld), [false, true]);
}
