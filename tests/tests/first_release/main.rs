//! A program written against the public API of Hexloop's first release, commit d6c0740. Such programs keep working, so
//! when this one fails, change the crates and not the program.

mod signatures;

use hexloop_core::{Action, EventLoop, Likely, Op, Place};
use hexloop_explore::explore;
use hexloop_instrument::{Source, instrument};
use hexloop_runtime::{Host, run};
use hexloop_trace::{
    Answer, Ending, Exchange, Limit, Limits, ModuleKind, NodeVersion, Phase, Program, Settings, SourceFile, Stage,
    Stream, Stride, Visit,
    link::{Content, Link},
};
use hexloop_words::{Language, Words};

const RECORDING: Host = Host { record: true, real_clock: None };
const RACE: &str = "setTimeout(() => console.log(\"timeout\"));\nsetImmediate(() => console.log(\"immediate\"));";

#[test]
fn it_runs_files_with_settings() {
    let program = Program {
        files: vec![
            SourceFile::new("main.js", "console.log(require('./b.js'), process.version.slice(0, 3)); while (true) {}"),
            SourceFile { name: "b.js".into(), text: "module.exports = 5;".into() },
        ],
        settings: Settings {
            node: NodeVersion::V20,
            module: ModuleKind::CommonJs,
            limits: Limits { statements: 100_000, ..Limits::default() },
            ..Settings::default()
        },
        ..Program::default()
    };
    let trace = run(&program, Host::default());
    assert_eq!(trace.text(Stream::Stdout), "5 v20\n");
    assert!(matches!(trace.ending, Ending::LimitReached { limit: Limit::Statements, .. }));
    assert_eq!(trace.ending.exit_code(), 125);
}

#[test]
fn it_explores_and_replays_a_stored_token() {
    let mut program = Program::from_source(RACE);
    let exploration = explore(&program, Host::default());
    let printed: Vec<_> = exploration.outcomes.iter().map(|outcome| outcome.stdout.as_str()).collect();
    assert_eq!(printed, ["timeout\nimmediate\n", "immediate\ntimeout\n"]);
    assert!(exploration.complete);

    program.schedule = "s1AQEB_3KdPg".into();
    let trace = run(&program, RECORDING);
    assert_eq!(trace.text(Stream::Stdout), "immediate\ntimeout\n");
    assert_eq!(trace.notes, []);
}

#[test]
fn it_reads_a_trace_and_words_it() {
    let trace = run(&Program::from_source(RACE), RECORDING);
    let step = trace.output[1].step.unwrap();
    let state = trace.state_at(step);
    assert_eq!(state.stage, Stage::Loop(Phase::Check));
    assert_eq!(trace.line(state.site), Some(2));
    assert!(trace.previous_stop(step, Stride::Phase) < step);

    let why = trace.why(0, 1).unwrap();
    assert!(Words::new(Language::English).why_title(&trace, &why).to_string().contains("timeout"));
}

#[test]
fn it_answers_a_request_and_sends_one() {
    let mut program = Program::from_source("fetch('https://example.test/').then((r) => r.text()).then(console.log);");
    let Ending::AwaitingHost { requests, .. } = run(&program, Host::default()).ending else { panic!("no request") };
    let answer = Answer::Response { status: 200, status_text: "OK".into(), headers: Vec::new(), body: b"hi".to_vec() };
    program.exchanges.push(Exchange { request: requests[0].clone(), latency: 1000, answer });
    assert_eq!(run(&program, Host::default()).text(Stream::Stdout), "hi\n");

    let mut server = Program::from_source("require('http').createServer((q, s) => s.end(q.url)).listen(3000);");
    server.visits.push(Visit { port: 3000, method: "GET".into(), path: "/there".into(), body: String::new() });
    assert!(run(&server, Host::default()).replies[0].text.contains("/there"));
}

#[test]
fn it_makes_and_opens_a_link() {
    let link = Link { content: Content::Program(Box::new(Program::from_source(RACE))), step: 4, embed: false };
    assert_eq!(Link::from_fragment(&link.to_fragment().unwrap()), Ok(Some(link)));
}

#[test]
fn it_drives_the_core_alone() {
    let mut event_loop = EventLoop::new(NodeVersion::V24);
    event_loop.apply(Op::StartTimer { id: 1, delay_ms: 50, from_beat: false, replaces: None }, &mut Likely);
    event_loop.apply(Op::Enqueue { id: 2, place: Place::Check }, &mut Likely);
    let mut ran = Vec::new();
    for _ in 0..100 {
        match event_loop.next(&mut Likely) {
            Action::Run(id) => ran.push(id),
            Action::Exit => break,
            _ => {}
        }
    }
    assert_eq!(ran, [2, 1]);
}

#[test]
fn it_instruments_a_file() {
    let text = "await 1;";
    let source =
        Source { name: "a.js", text, kind: ModuleKind::Detect, file: 0, first_site: 0, delegation_awaits_items: false };
    let instrumented = instrument(&source).unwrap();
    assert_eq!(instrumented.kind, ModuleKind::Module);
    assert!(instrumented.awaits);
}
