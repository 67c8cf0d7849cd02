//! Every recorded case, on every version on which it was recorded.

use hexloop_tests::{Case, cases, run_recorded, run_unrecorded};
use hexloop_trace::{Ending, NodeVersion, Note, Output, Trace};

/// Fails with every fault that `check` finds, not only the first.
fn check_all(check: impl Fn(&Case, NodeVersion) -> Option<String>) {
    let mut checked = 0;
    let mut faults = Vec::new();
    for case in cases() {
        assert!(!case.versions().is_empty(), "{} was recorded on no modelled version", case.path);
        for node in case.versions() {
            checked += 1;
            faults.extend(check(&case, node).map(|fault| format!("{} on Node {node}: {fault}", case.path)));
        }
    }
    assert!(faults.is_empty(), "\n{}\n\n{} of {checked} failed", faults.join("\n"), faults.len());
}

fn first_difference(wanted: &str, got: &str) -> String {
    let same = wanted.split('\n').zip(got.split('\n')).take_while(|(wanted, got)| wanted == got).count();
    let line = |text: &str| text.split('\n').nth(same).map_or("nothing".to_owned(), |line| format!("{line:?}"));
    format!("line {} should be {} and is {}", same + 1, line(wanted), line(got))
}

/// All that a run shows without its steps.
fn visible(trace: &Trace) -> (Vec<Output>, Ending, Vec<Note>, u64) {
    let writes = trace.output.iter().map(|write| Output { step: None, task: None, ..write.clone() });
    (writes.collect(), trace.ending.clone(), trace.notes.clone(), trace.duration)
}

#[test]
fn the_likely_run_is_one_that_real_node_gave() {
    check_all(|case, node| {
        let trace = run_unrecorded(&case.program(node));
        if case.outcomes_on(node).any(|outcome| outcome.matches(&trace)) {
            return None;
        }
        let usual = case.outcomes_on(node).max_by_key(|outcome| outcome.seen[&node.major()])?;
        let stdout = usual.comparable_stdout(&trace);
        let fault = if stdout == usual.stdout {
            format!("the exit code should be {}", usual.exit_code)
        } else {
            first_difference(&usual.stdout, &stdout)
        };
        Some(format!("{fault}\n    {:?}", trace.ending))
    });
}

#[test]
fn recording_changes_nothing_and_gives_the_same_trace_twice() {
    check_all(|case, node| {
        let program = case.program(node);
        let trace = run_recorded(&program);
        let (on, off) = (visible(&trace), visible(&run_unrecorded(&program)));
        if on != off {
            return Some(format!("with recording off it gives {off:?}, and with it on {on:?}"));
        }
        (trace != run_recorded(&program)).then(|| "a second run gives another trace".to_owned())
    });
}
