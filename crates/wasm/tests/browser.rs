//! The engine as wasm, in a worker of a real browser.
#![cfg(target_arch = "wasm32")]

#[path = "../../trace/tests/links.rs"]
mod links;

use hexloop_trace::{
    Answer, Ending, Event, InFlight, Phase, Program, Stage, Stream, Trace, Wake,
    protocol::{Reply, Request},
};
use hexloop_wasm::worker::answer;
use js_sys::Date;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};
use web_sys::{Response, WorkerGlobalScope};

wasm_bindgen_test_configure!(run_in_dedicated_worker);

/// Goes through the bytes that the page and the worker exchange.
fn ask(request: &Request) -> Reply {
    Reply::decode(&answer(Request::decode(&request.encode()).unwrap()).encode()).unwrap()
}

fn run(program: &Program) -> Trace {
    match ask(&Request::Run { id: 3, program: program.clone(), record: true }) {
        Reply::Ran { id: 3, trace } => *trace,
        other => panic!("{other:?}"),
    }
}

fn printed(source: &str) -> String {
    run(&Program::from_source(source)).text(Stream::Stdout)
}

const FOUR_QUEUES: &str = "
    setTimeout(() => console.log('timeout'), 0);
    setImmediate(() => console.log('immediate'));
    Promise.resolve().then(() => console.log('promise'));
    process.nextTick(() => console.log('nextTick'));";

#[wasm_bindgen_test]
fn four_queues_run_in_nodes_order() {
    assert_eq!(printed(FOUR_QUEUES), "nextTick\npromise\ntimeout\nimmediate\n");
}

#[wasm_bindgen_test]
fn a_log_comes_before_a_tick_and_a_tick_before_an_immediate() {
    let source = "setImmediate(console.log, 'immediate'); console.log('log'); process.nextTick(console.log, 'tick');";
    assert_eq!(printed(source), "log\ntick\nimmediate\n");
}

#[wasm_bindgen_test]
fn two_timers_of_a_second_read_a_second() {
    let source = "const start = Date.now();
        setTimeout(() => console.log(Date.now() - start), 1000);
        setTimeout(() => console.log(Date.now() - start), 1000);";
    let readings: Vec<u32> = printed(source).lines().map(|line| line.parse().unwrap()).collect();
    assert!(matches!(readings[..], [first, second] if 1000 <= first && first <= second && second <= 1100));
}

#[wasm_bindgen_test]
fn the_search_finds_both_orders() {
    let Reply::Explored { exploration, .. } =
        ask(&Request::Explore { id: 1, program: Program::from_source(FOUR_QUEUES) })
    else {
        panic!("not an exploration")
    };
    let orders: Vec<_> = exploration.outcomes.iter().map(|outcome| outcome.stdout.replace('\n', " ")).collect();
    assert_eq!(orders, ["nextTick promise timeout immediate ", "nextTick promise immediate timeout "]);
}

#[wasm_bindgen_test]
async fn a_real_fetch_wakes_poll() {
    let scope: WorkerGlobalScope = js_sys::global().unchecked_into();
    // The test runner serves this crate's folder.
    let mut program = Program::from_source(
        "fetch('build.rs').then(async (response) => console.log(response.status, await response.text()));
        setImmediate(() => console.log('immediate'));",
    );
    program.settings.site_url = Some(format!("{}/", scope.origin()));
    let waiting = run(&program);
    assert_eq!(waiting.text(Stream::Stdout), "immediate\n");
    let Ending::AwaitingHost { requests, .. } = waiting.ending else { panic!("{:?}", waiting.ending) };

    let (mut flights, now) = (InFlight::default(), || (Date::now() * 1000.0) as u64);
    flights.send(&mut program.exchanges, &requests[0], now());
    let response: Response = JsFuture::from(scope.fetch_with_str(&requests[0].url)).await.unwrap().unchecked_into();
    let body = JsFuture::from(response.text().unwrap()).await.unwrap().as_string().unwrap().into_bytes();
    let (status, status_text) = (response.status(), response.status_text());
    let answer = Answer::Response { status, status_text, headers: Vec::new(), body };
    // A millisecond count can miss a quick answer altogether, and poll then has no need to sleep.
    flights.answer(&mut program.exchanges, &requests[0], answer, now() + 100_000);

    let trace = run(&program);
    assert_eq!(trace.text(Stream::Stdout), format!("immediate\n200 {}\n", include_str!("../build.rs")));
    let woken = trace.steps.iter().find(|step| matches!(step.event, Event::Slept { woken_by: Wake::Network, .. }));
    assert_eq!(woken.map(|step| step.stage), Some(Stage::Loop(Phase::Poll)));
}
