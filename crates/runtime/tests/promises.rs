//! The trace's tables of promises and calls. The states themselves are judged against V8 in `tests/tests/shown`.

use hexloop_runtime::{Host, run};
use hexloop_trace::{Event, HopKind, Maker, Program, PromiseId, PromiseState, Trace, Waiter};

fn trace_of(source: &str) -> Trace {
    run(&Program::from_source(source), Host { record: true, ..Host::default() })
}

fn makers(trace: &Trace) -> Vec<(Maker, u32)> {
    trace.promises.iter().map(|promise| (promise.maker, promise.span.line)).collect()
}

/// Each with the promises that it is between, and the line that caused it.
fn hops(trace: &Trace) -> Vec<(HopKind, Option<PromiseId>, PromiseId, u32)> {
    let hops = trace.tasks.iter().filter_map(|task| task.hop);
    hops.map(|hop| (hop.kind, hop.from, hop.to, trace.line(hop.site).unwrap())).collect()
}

fn results(trace: &Trace) -> Vec<&str> {
    trace.promises.iter().map(|promise| promise.settled.as_ref().map_or("pending", |it| it.value.as_str())).collect()
}

#[test]
fn a_returned_promise_costs_two_hops_that_name_both_promises_and_the_return() {
    let trace = trace_of(
        "Promise.resolve()
           .then(() => {
             return Promise.resolve('a');
           })
           .catch(() => {})
           .then(console.log);",
    );
    use Maker::*;
    assert_eq!(makers(&trace), [(Resolve, 1), (Then, 2), (Catch, 5), (Then, 6), (Resolve, 3)]);
    let follows = HopKind::Follows { returned: true };
    assert_eq!(
        hops(&trace),
        [(follows, Some(4), 1, 3), (HopKind::Adopts, Some(4), 1, 3), (HopKind::Passes, Some(1), 2, 1)]
    );
    assert_eq!(results(&trace), ["undefined", "'a'", "'a'", "undefined", "'a'"]);
    assert_eq!(trace.chains.len(), 1);
}

#[test]
fn concurrent_calls_have_their_own_names_and_chains_and_a_combinator_counts_them() {
    let trace = trace_of(
        "const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
         async function deposit(amount, { note } = {}) { await sleep(amount); return amount; }
         Promise.all([deposit(10), deposit(20), 'plain']);",
    );
    let deposits: Vec<_> = (0..).zip(&trace.calls).filter(|(_, call)| call.promise.is_some()).collect();
    assert_eq!(deposits.iter().map(|(_, call)| call.arguments.as_str()).collect::<Vec<_>>(), ["10, …", "20, …"]);
    assert_eq!(results(&trace), ["10", "undefined", "20", "undefined", "[ 10, 20, 'plain' ]"]);
    assert_eq!(trace.promises.iter().map(|promise| promise.chain).collect::<Vec<_>>(), [0, 0, 1, 1, 2]);
    let timers = trace.tasks.iter().filter(|task| task.due().is_some());
    assert_eq!(timers.map(|task| task.chain).collect::<Vec<_>>(), [Some(0), Some(1)]);

    let first_is_done = trace.call(deposits[1].0).ended.unwrap() - 1;
    let cards = trace.promise_cards(first_is_done).cards;
    let all = cards.iter().find(|card| card.promise == 4).unwrap();
    assert_eq!((all.progress, all.waits_for.as_slice()), (Some((2, 3)), [2].as_slice()));
}

#[test]
fn a_rejection_shows_from_the_statement_that_made_it_whoever_waits() {
    for waiter in [
        "p.catch(() => {})",
        "(async () => { try { await p } catch {} })()",
        "(async function* () { yield p })().next().catch(() => {})",
    ] {
        let trace = trace_of(&format!(
            "let fail; const p = new Promise((_, reject) => {{ fail = reject; }}); {waiter};
             setTimeout(() => {{ console.log(1); fail(new RangeError('no')); console.log(2); }});"
        ));
        let states: Vec<_> = trace.output.iter().map(|write| trace.promise(0).state_at(write.step.unwrap())).collect();
        assert_eq!(
            (states, results(&trace)[0]),
            (vec![PromiseState::Pending, PromiseState::Rejected], "RangeError: no"),
            "{waiter}"
        );
    }
}

#[test]
fn a_call_that_is_never_resumed_keeps_its_card_and_its_await() {
    let trace = trace_of("const lock = new Promise(() => {});\nasync function f() {\nawait lock; }\nf();");
    let cards = trace.promise_cards(trace.last_step()).cards;
    assert_eq!(cards.iter().map(|card| trace.line(card.paused_at)).collect::<Vec<_>>(), [None, Some(3)]);
    assert_eq!(cards[1].waits_for, [0]);
}

#[test]
fn only_the_promises_of_node_that_the_program_waits_for_are_shown() {
    let trace = trace_of(
        "const { readFile } = require('fs/promises');\nreadFile(__filename);\nreadFile(__filename).finally(() => {});",
    );
    assert_eq!(makers(&trace), [(Maker::Other, 3), (Maker::Finally, 3)]);
    assert_eq!(hops(&trace), [(HopKind::Finishes, None, 1, 3); 3]);
}

#[test]
fn naming_a_call_or_a_result_runs_none_of_the_programs_code() {
    let trace = trace_of(
        "const spy = () => console.log('ran');
         const f = (a, b, c) => {};
         f({ get x() { spy(); }, toString: spy }, new Proxy({}, { ownKeys: spy, getPrototypeOf: spy }), 'x'.repeat(1e6));",
    );
    assert!(trace.output.is_empty());
    assert_eq!(trace.calls[1].arguments, "{ x: [Getter], … }, …, 'xxxxxxxxxxxxxx…'");
}

#[test]
fn many_promises_share_a_few_cards_and_every_wait_ends_at_its_own_step() {
    let trace = trace_of("Promise.all(Array.from({ length: 3000 }, async (_, i) => { await i; }));");
    assert_eq!((trace.promises.len(), trace.truncated), (3001, false));
    let cards = trace.promise_cards(trace.promise(3000).made).cards;
    assert_eq!(cards.iter().map(|card| card.count).collect::<Vec<_>>(), [3000, 1]);
    for wait in trace.waits.iter().filter(|wait| matches!(wait.waiter, Waiter::Await(_))) {
        assert_eq!(
            [wait.from, wait.until.unwrap()].map(|step| &trace.step(step).event),
            [&Event::Suspended, &Event::Resumed]
        );
    }
}
