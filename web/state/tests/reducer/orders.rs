//! Telling the orders of a race apart, also where their lines hold clock readings.

use hexloop_trace::{Judgement, ModuleKind, NodeVersion, Swap};
use hexloop_words::{Language, Words};

use super::{surveying::guess, *};

/// Two jobs that race, and a timer that comes long after them. Each prints its number and the time.
const TIMED_JOBS: &str = "const start = Date.now(), report = (i) => () => console.log(i, Date.now() - start);
    for (const i of [1, 2]) require('crypto').pbkdf2('a', 'b', 100000, 64, 'sha512', report(i));
    setTimeout(report(3), 5000);";

fn surveyed(source: &str) -> State {
    let mut state = open(source);
    survey(&mut state);
    state
}

fn labels(source: &str) -> Vec<String> {
    let state = surveyed(source);
    Words::new(Language::English)
        .outcome_labels(state.survey.exploration().unwrap(), &state.run.as_ref().unwrap().trace)
}

#[test]
fn each_label_says_how_its_order_differs_from_the_likely_one() {
    let labels = labels(include_str!("../../../../tests/conformance/timers/four-queues-twice.js"));
    assert_eq!(labels, ["default", "“timeout” after “immediate 2”", "“immediate” before “timeout”"]);
}

#[test]
fn every_order_of_three_jobs_has_a_label_of_its_own() {
    let mut labels =
        labels("for (const n of 'abc') require('crypto').pbkdf2('', '', 1e4, 8, 'sha1', () => console.log(n))");
    labels.sort();
    assert_eq!(labels, ["c → b → a", "default", "“a” after “c”", "“b” before “a”", "“c” before “a”", "“c” before “b”"]);
}

#[test]
fn a_label_names_a_line_or_an_exit_code_that_only_one_order_has() {
    let other = |immediate| {
        labels(&format!(
            "let n = 0; const t = setTimeout(() => {{ n++; console.log('t') }});
        console.log('go'); setImmediate(() => {{ {immediate} }});"
        ))
        .remove(1)
    };
    assert_eq!(other("clearTimeout(t)"), "does not print “t”");
    assert_eq!(other("console.log(n)"), "prints “0”");
    assert_eq!(other("process.exitCode = 7 - n"), "ends with code 7");
}

#[test]
fn a_line_is_the_same_line_whatever_time_it_prints() {
    let label = labels(TIMED_JOBS).remove(1);
    assert!(label.starts_with("“2 ") && label.contains("before “1 "), "{label}");

    let mut state = surveyed(TIMED_JOBS);
    let (trace, found) = (state.run.as_ref().unwrap().trace.clone(), state.survey.exploration().unwrap().clone());
    assert_eq!(found.moved(&trace, 1..found.outcomes.len()), [true, true, false]);
    assert_eq!(trace.why(0, 1).unwrap().swap(&trace, Some(&found)), Swap::Possible { outcome: 1 });

    for (order, is_right) in [([2, 1, 0], false), ([1, 0, 2], true)] {
        guess(&mut state, &order.map(|write| trace.output[write].text.trim()));
        assert_eq!(matches!(state.guess.as_ref().unwrap().verdict, Some(Judgement::Right { .. })), is_right);
    }
}

#[test]
fn a_comparison_excuses_clock_readings_and_no_other_numbers() {
    let differing = |source| surveyed(source).survey.differing;
    assert_eq!(differing("const t = performance.now(); setTimeout(() => console.log(t, performance.now()), 9)"), []);
    let numbered = "Date.now(); process.nextTick(() => console.log(1)); queueMicrotask(() => console.log(2));";
    assert!(differing(numbered).iter().any(|it| (it.node, it.module) == (NodeVersion::V24, ModuleKind::Module)));
}
