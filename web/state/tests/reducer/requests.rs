use hexloop_trace::{Answer, Exchange, Request};
use hexloop_web_state::{Traffic, goes_unasked};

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
