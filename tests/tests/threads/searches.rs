//! The searches over several threads list what Node printed, and break nothing that it guarantees.

use hexloop_check::{Effort, check};
use hexloop_explore::explore;
use hexloop_runtime::Host;
use hexloop_tests::run_recorded;
use hexloop_trace::{Note, Program, SearchLimit, Stream};

use crate::{RUNS, with_workers};

#[test]
fn the_search_lists_each_order_of_a_recorded_race_with_a_token_that_replays_it() {
    let (case, trace) = RUNS.iter().find(|(case, _)| case.path.ends_with("before-it-is-heard.js")).unwrap();
    let mut program = case.program(trace.node);
    program.settings.limits.search_work = 4_000_000;
    let found = explore(&program, Host::default());
    assert_eq!((found.complete, found.certain, found.limit), (true, false, None));
    for recorded in &case.outcomes {
        assert!(found.outcomes.iter().any(|outcome| outcome.stdout == recorded.stdout), "{}", recorded.stdout);
    }
    for outcome in &found.outcomes {
        let again = run_recorded(&Program { schedule: outcome.schedule.clone(), ..program.clone() });
        assert!(!again.notes.iter().any(|note| matches!(note, Note::ScheduleIgnored(_))));
        assert_eq!(again.text(Stream::Stdout), outcome.stdout);
        assert_eq!(outcome.causes.is_empty(), outcome.schedule.is_empty());
    }
}

#[test]
fn a_search_is_incomplete_even_if_only_some_timings_start_a_thread() {
    let mut program = with_workers(
        "let isLate = false;
if (isMainThread) {
  setImmediate(() => (isLate = true));
  setTimeout(() => isLate && new Worker('', { eval: true }));
}",
    );
    program.settings.limits.search_work = 500_000;
    assert!(!run_recorded(&program).has_threads());
    assert_eq!(explore(&program, Host::default()).limit, Some(SearchLimit::Threads));
}

#[test]
fn no_timing_breaks_what_node_guarantees_between_threads() {
    let program = with_workers(
        "const assert = require('node:assert');
if (isMainThread) {
  const cells = new Int32Array(new SharedArrayBuffer(4));
  for (const step of [1, 10]) {
    const heard = [];
    const worker = new Worker(__filename, { workerData: { cells, step } });
    worker.on('message', (number) => heard.push(number) && assert(Atomics.load(cells, 0) >= step * number));
    worker.on('exit', () => assert.deepStrictEqual(heard, [1, 2, 3]));
  }
  process.on('exit', () => assert.equal(cells[0], 33));
} else {
  for (const number of [1, 2, 3]) {
    Atomics.add(workerData.cells, 0, workerData.step);
    parentPort.postMessage(number);
  }
}",
    );
    let found = check(&program, Host::default(), Effort { runs: 70, ..Effort::default() });
    assert_eq!((found.failure, found.undecided, found.complete), (None, 0, false));
}

#[test]
fn check_loses_an_update_between_an_atomic_load_and_a_store() {
    let program = with_workers(
        "if (isMainThread) {
  const cells = new Int32Array(new SharedArrayBuffer(4));
  for (const _ of [1, 2]) new Worker(__filename, { workerData: cells });
  process.on('exit', () => (process.exitCode = 2 - cells[0]));
} else {
  Atomics.store(workerData, 0, Atomics.load(workerData, 0) + 1);
}",
    );
    let failure = check(&program, Host::default(), Effort { runs: 200, ..Effort::default() }).failure.unwrap();
    assert!(failure.others_pass);
    assert_eq!(run_recorded(&Program { schedule: failure.schedule, ..program }).ending.exit_code(), 1);
}
