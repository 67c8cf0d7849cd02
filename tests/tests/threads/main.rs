//! Workers, shared memory and child processes.

mod complete;
mod limits;
mod searches;
mod traces;

use std::sync::LazyLock;

use hexloop_tests::{Case, run_recorded, run_unrecorded, thread_cases};
use hexloop_trace::{NodeVersion, Program, Stream, Trace};

/// Each case with its recorded run on the default version.
static RUNS: LazyLock<Vec<(Case, Trace)>> = LazyLock::new(|| {
    let run = |case: Case| (run_recorded(&case.program(NodeVersion::default())), case);
    thread_cases().into_iter().map(run).map(|(trace, case)| (case, trace)).collect()
});

/// A program of one file, with the module's exports in scope from its second line on.
fn with_workers(source: &str) -> Program {
    let head = "const { Worker, isMainThread, parentPort, workerData } = require('node:worker_threads');";
    Program::from_source(format!("{head}\n{source}"))
}

#[test]
fn the_likely_run_is_one_that_real_node_gave() {
    let mut faults = Vec::new();
    for case in thread_cases() {
        assert!(!case.versions().is_empty(), "{} was recorded on no modelled version", case.path);
        for node in case.versions() {
            let trace = run_unrecorded(&case.program(node));
            if !case.outcomes_on(node).any(|outcome| outcome.matches(&trace)) {
                faults.push(format!("{} on Node {node}:\n{}{:?}", case.path, trace.text(Stream::Stdout), trace.ending));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn recording_changes_nothing_and_gives_the_same_trace_twice() {
    for (case, trace) in &*RUNS {
        let program = case.program(trace.node);
        let visible = |trace: &Trace| {
            let writes =
                trace.output.iter().enumerate().map(|(index, it)| (it.text.clone(), trace.thread_of_write(index)));
            (writes.collect::<Vec<_>>(), trace.ending.clone(), trace.caveats(), trace.duration)
        };
        assert_eq!(visible(trace), visible(&run_unrecorded(&program)), "{}", case.path);
        assert!(*trace == run_recorded(&program), "{}", case.path);
    }
}
