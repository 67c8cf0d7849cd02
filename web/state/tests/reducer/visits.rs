use hexloop_trace::Visit;

use super::*;

const SERVER: &str = "require('http').createServer((req, res) => {
  console.log(req.url, req.headers['content-type']);
  res.end('hello');
}).listen(3000);";

fn send(state: &mut State, path: &str, content_type: &str) {
    let visit = Visit { port: 3000, method: "POST".into(), path: path.into(), body: String::new() };
    act(state, Action::Edit(Edit::SendVisit { visit, content_type: content_type.into() }));
}

#[test]
fn a_server_beside_a_timer_that_never_ends_can_be_sent_requests() {
    for timer in [
        "setInterval(() => {}, 60_000);",
        "setInterval(() => {}, 60_000).unref();",
        "(function beat() { setTimeout(beat, 60_000); })();",
    ] {
        let mut state = open(&format!("{SERVER}\n{timer}"));
        assert_eq!(state.visitable_ports(), [3000], "{timer}");
        send(&mut state, "/a", "");
        send(&mut state, "/b", "text/plain");
        assert_eq!(printed(&state), "/a undefined\n/b text/plain\n", "{timer}");
        let trace = &state.run.as_ref().unwrap().trace;
        let arrival = trace.network.visit_times[&1];
        assert!(arrival < 1_000_000);
        assert!(trace.step(state.cursor()).at < arrival && trace.step(state.cursor() + 1).at >= arrival);
    }
}

#[test]
fn requests_follow_an_edit_of_their_program_but_not_its_replacement() {
    let mut state = open(SERVER);
    send(&mut state, "/a", "");
    retype(&mut state, &SERVER.replace("hello", "goodbye"));
    assert!(state.visits_with_replies()[0].1.ends_with("goodbye"));

    retype(&mut state, &SERVER.replace("3000", "4000"));
    assert_eq!(state.visits_with_replies(), []);

    retype(&mut state, "const net = require('net');\nnet.createServer(() => console.log('called')).listen(3000)");
    assert_eq!((printed(&state).as_str(), state.program.visits.len()), ("", 0));
}
