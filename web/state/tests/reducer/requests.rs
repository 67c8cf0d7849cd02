use hexloop_trace::{Answer, Exchange, FailureCause, Request};
use hexloop_web_state::{Traffic, goes_unasked, is_withheld_header, why_blocked};

use super::*;

fn get(url: &str) -> Request {
    Request { method: "GET".to_owned(), url: url.to_owned(), ..Request::default() }
}

fn ok() -> Answer {
    Answer::Response { status: 200, status_text: "OK".to_owned(), headers: Vec::new(), body: Vec::new() }
}

#[test]
fn only_a_get_to_the_pages_own_origin_goes_unasked() {
    assert!(goes_unasked(&get("https://site.test/other"), SITE));
    assert!(!goes_unasked(&Request { method: "POST".to_owned(), ..get(SITE) }, SITE));
    for url in
        ["https://site.test.other.test/", "https://site.test:8443/", "http://site.test/", "https://site.test@a.test/"]
    {
        assert!(!goes_unasked(&get(url), SITE), "{url}");
    }
    assert!(!goes_unasked(&get(SITE), ""));
}

#[test]
fn consent_covers_the_request_shown_and_ends_with_an_edit() {
    let mut state = open("fetch('https://other.test/a')");
    let (ready, held) = state.unsent_requests(SITE);
    assert_eq!((ready.len(), held.len()), (0, 1));
    act(&mut state, Action::Traffic(Traffic::Approve(held.clone())));
    assert_eq!(state.unsent_requests(SITE), (held.clone(), Vec::new()));
    retype(&mut state, "fetch('https://other.test/a');");
    assert_eq!(state.unsent_requests(SITE), (Vec::new(), held));
}

#[test]
fn an_answer_is_reused_until_send_again() {
    let source = format!("fetch('{SITE}a').then((response) => console.log(response.status));");
    let mut state = open(&source);
    let (ready, _) = state.unsent_requests(SITE);
    act(&mut state, Action::Traffic(Traffic::Leave(ready.clone(), 0)));
    act(&mut state, Action::Traffic(Traffic::Answered(ready[0].clone(), ok(), 20_000)));
    retype(&mut state, &format!("{source}\nconsole.log('first');"));
    assert_eq!((printed(&state).as_str(), state.unsent_requests(SITE)), ("first\n200\n", Default::default()));

    act(&mut state, Action::Traffic(Traffic::Refresh));
    assert_eq!(state.unsent_requests(SITE).0, ready);
}

#[test]
fn a_link_cannot_bring_a_request_that_is_already_in_flight() {
    let mut program = Program::from_source("");
    program.exchanges.push(Exchange { request: get("https://other.test/"), latency: 0, answer: Answer::InFlight });
    let mut state = State::default();
    state.apply(Action::Open(Opening { program, ..Opening::default() }));
    assert_eq!(state.program.exchanges, []);
}

#[test]
fn a_flood_of_requests_to_the_pages_own_origin_waits_for_send() {
    let state = open(&format!("for (let i = 0; i < 101; i++) fetch('{SITE}' + i)"));
    let (ready, held) = state.unsent_requests(SITE);
    assert_eq!((ready.len(), held.len()), (0, 101));
}

/// Presses Send, and gives each request that waited for it this answer.
fn send_all(state: &mut State, answer: &Answer) {
    let (mut requests, held) = state.unsent_requests(SITE);
    act(state, Action::Traffic(Traffic::Approve(held.clone())));
    requests.extend(held);
    act(state, Action::Traffic(Traffic::Leave(requests.clone(), 0)));
    for request in requests {
        act(state, Action::Traffic(Traffic::Answered(request, answer.clone(), 20_000)));
    }
}

fn open_link(fragment: &str) -> State {
    let mut state = State::default();
    act(&mut state, Action::Open(Opening::from_fragment(fragment).unwrap().unwrap()));
    state
}

#[test]
fn the_visitors_own_server_is_called_after_send_and_a_link_keeps_its_answer() {
    for source in [
        "fetch('http://127.0.0.1:3999/').then((response) => console.log(response.status))",
        "fetch('http://localhost:3999/').then((response) => console.log(response.status))",
        "require('http').get('http://localhost/', (response) => console.log(response.resume().statusCode))",
    ] {
        let mut state = open(source);
        let (ready, held) = state.unsent_requests(SITE);
        assert_eq!((printed(&state).as_str(), ready.len(), held.len()), ("", 0, 1), "{source}");
        send_all(&mut state, &ok());
        assert_eq!(printed(&state), "200\n");
        assert_eq!(printed(&open_link(&state.link("", false).unwrap())), "200\n");
    }
}

#[test]
fn a_port_that_the_program_uses_at_any_time_stays_simulated() {
    let state = open(
        "const call = () => fetch('http://localhost:3999').then((r) => r.text(), (e) => e.cause.code).then(console.log);
        const server = require('http').createServer((req, res) => res.setHeader('connection', 'close').end('mine'));
        const listen = () => new Promise((resolve) => server.listen(3999, resolve));
        call().then(listen).then(call).then(() => server.close()).then(call);",
    );
    assert_eq!(printed(&state), "ECONNREFUSED\nmine\nECONNREFUSED\n");
}

#[test]
fn a_raw_socket_to_an_unused_port_is_still_refused() {
    let state = open("require('net').connect(3999).on('error', (error) => console.log(error.code))");
    assert_eq!(printed(&state), "ECONNREFUSED\n");
}

#[test]
fn a_stored_link_keeps_its_simulated_port_until_the_visitor_asks_for_their_own() {
    let mut state = open_link(include_str!("../fixtures/v1-refused-port.link").trim());
    assert_eq!((printed(&state).as_str(), state.cursor()), ("ECONNREFUSED\n", 7));
    assert_eq!(state.unsent_requests(SITE), Default::default());
    act(&mut state, Action::Traffic(Traffic::UseLocalServers));
    assert_eq!(state.unsent_requests(SITE), (Vec::new(), vec![get("http://127.0.0.1:3999/")]));
}

#[test]
fn raising_the_response_limit_asks_for_the_answer_again() {
    let mut state = open(&format!("fetch('{SITE}big').then((response) => console.log(response.status))"));
    send_all(&mut state, &Answer::Failed { cause: FailureCause::TooLarge, detail: String::new() });
    let mut settings = state.program.settings.clone();
    settings.limits.response_bytes *= 4;
    act(&mut state, Action::Edit(Edit::Configure(settings)));
    send_all(&mut state, &ok());
    assert_eq!(printed(&state), "200\n");
}

#[test]
fn a_redirect_that_was_not_followed_is_asked_for_again_once_the_program_follows_it() {
    let source =
        |mode: &str| format!("fetch('{SITE}a', {{ redirect: '{mode}' }}).catch((e) => console.log(e.message))");
    let mut state = open(&source("error"));
    send_all(&mut state, &Answer::Failed { cause: FailureCause::HiddenRedirect, detail: String::new() });
    assert_eq!(printed(&state), "fetch failed\n");
    retype(&mut state, &source("follow"));
    assert_eq!(state.unsent_requests(SITE).0.len(), 1);
}

#[test]
fn only_what_nothing_else_explains_is_blamed_on_cors() {
    let other = "https://other.test/";
    for (request, cause) in [
        (get("http://other.test/"), FailureCause::MixedContent),
        (Request { body: "x".into(), ..get(other) }, FailureCause::ForbiddenBody),
        (Request { method: "TRACE".into(), ..get(other) }, FailureCause::ForbiddenMethod),
        (get(SITE), FailureCause::OwnOrigin),
        (get("http://localhost:3000/"), FailureCause::Blocked),
        (get("http://[::1]/"), FailureCause::Blocked),
        (get(other), FailureCause::Blocked),
    ] {
        assert_eq!(why_blocked(&request, SITE), cause, "{request:?}");
    }
    assert_eq!(why_blocked(&get("http://other.test/"), "http://site.test/"), FailureCause::Blocked);
    assert_eq!(["User-Agent", "Authorization"].map(is_withheld_header), [true, false]);
}
