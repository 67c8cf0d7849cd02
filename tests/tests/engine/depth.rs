//! The stack is as deep as Node's, and a host's smaller one is named as Hexloop's limit.

use std::{cell::Cell, fs, hint::black_box, ptr, thread};

use hexloop_tests::run_unrecorded;
use hexloop_trace::{Ending, ExitCause, Limit, NODE_CALL_DEPTH, Note, Program, Stream, Trace};
use hexloop_words::{Language, Words};

use crate::run;

const ENDLESS: &str = "function f() { f(); } console.log('before'); f();";
const HOST_BYTES: usize = 2 << 20;

fn overflow_depth(trace: &Trace) -> Option<u64> {
    trace.notes.iter().find_map(|note| match note {
        Note::ShallowStack { depth, .. } => Some((*depth).into()),
        _ => None,
    })
}

/// Runs `source` on a thread whose gauge reports a small stack, as a browser's does.
fn run_hosted(source: String) -> Trace {
    thread_local! {
        static TOP: Cell<usize> = const { Cell::new(0) };
    }
    fn here() -> usize {
        let local = 0_u8;
        ptr::from_ref(black_box(&local)).addr()
    }
    let hosted = move || {
        TOP.set(here());
        hexloop_runtime::set_stack_gauge(|| HOST_BYTES.saturating_sub(TOP.get() - here()));
        run(&source)
    };
    // With this much the runtime makes no stack of its own, so the gauge sees the one that is in use.
    thread::Builder::new().stack_size(128 << 20).spawn(hosted).unwrap().join().unwrap()
}

#[test]
fn an_endless_recursion_crashes_at_nodes_depth_and_says_where() {
    let trace = run(ENDLESS);
    assert!(matches!(trace.ending, Ending::Exited { code: 1, cause: ExitCause::Crashed { .. } }));
    assert_eq!(overflow_depth(&trace), Some(NODE_CALL_DEPTH));
    assert!(trace.caveats().withhold_verdict());
}

#[test]
fn a_raised_depth_is_reached_and_a_huge_one_does_not_turn_the_check_off() {
    let mut program = Program::from_source("const sum = (n) => n && n + sum(n - 1); console.log(sum(50000));");
    program.settings.limits.call_depth = 200_000;
    assert_eq!(run_unrecorded(&program).text(Stream::Stdout), "1250025000\n");

    let mut program =
        Program::from_source("try { eval('(function f() { f(); })()'); } catch { console.log('caught'); }");
    program.settings.limits.call_depth = 14_000;
    assert_eq!(run_unrecorded(&program).text(Stream::Stdout), "caught\n");
}

#[test]
fn on_a_hosts_stack_every_kind_of_overflow_ends_at_hexloops_limit_with_its_output() {
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/deep")).unwrap() {
        let path = file.unwrap().path();
        let trace = run_hosted(fs::read_to_string(&path).unwrap());
        let at_limit = matches!(trace.ending, Ending::LimitReached { limit: Limit::CallDepth, .. });
        assert!(at_limit, "{} ended with {:?}", path.display(), trace.ending);
        assert_eq!(trace.text(Stream::Stdout) + &trace.text(Stream::Stderr), "before\n", "{}", path.display());
    }
}

#[test]
fn the_limit_is_named_beside_nodes_depth_in_each_language() {
    let trace = run_hosted(ENDLESS.to_owned());
    let depth = overflow_depth(&trace).unwrap();
    assert!((500..NODE_CALL_DEPTH).contains(&depth), "{depth}");
    for (language, nodes_depth) in [(Language::English, "12,500"), (Language::Russian, "12\u{a0}500")] {
        let sentence = Words::new(language).ending(&trace).to_string();
        assert!(sentence.contains("Hexloop") && sentence.contains(nodes_depth), "{sentence}");
    }
}

#[test]
fn an_overflow_that_the_program_catches_still_withholds_the_verdict() {
    let deep = "let deep = []; for (let i = 0; i < 20000; i++) deep = [deep];";
    for caught in [
        "function f() { try { f(); } catch {} } f();",
        "try { deep.flat(Infinity); } catch {}",
        "process.on('uncaughtException', () => {}); deep.flat(Infinity);",
        "(async () => deep.flat(Infinity))().catch(() => {});",
    ] {
        let trace = run_hosted(format!("{deep} {caught}"));
        assert_eq!(trace.ending.exit_code(), 0, "{caught}");
        assert!(trace.caveats().withhold_verdict(), "{caught}");
    }
}

#[test]
fn an_overflow_of_the_hosts_own_stack_is_the_limit_and_any_other_trap_is_a_failure() {
    for message in ["Uncaught RangeError: Maximum call stack size exceeded", "InternalError: too much recursion"] {
        assert!(matches!(Ending::of_trap(message), Ending::LimitReached { limit: Limit::CallDepth, .. }));
    }
    assert!(matches!(Ending::of_trap("RuntimeError: unreachable"), Ending::Failed { .. }));
}
