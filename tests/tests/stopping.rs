//! `process.exit` and refusals end the run even where the engine turns an exception into a rejection.

use hexloop_tests::{run_recorded, run_unrecorded};
use hexloop_trace::{Ending, ExitCause, Program, Stream};

/// Each calls `stop()` in a place that catches exceptions, and prints if anything goes on afterwards.
const EXECUTOR: &str = "new Promise(() => stop()).catch(after); after();";
const ASYNC_GENERATOR: &str = "(async function* () { stop(); yield; })().next().then(after, after); after();";
const THENABLE: &str = "Promise.resolve({ then() { stop(); } }).catch(after); queueMicrotask(after);";
const PROMISE_ALL: &str = "Promise.all({ [Symbol.iterator]() { stop(); } }).catch(after); after();";

fn assert_stops(place: &str) {
    let check = |stopper: &str, stdout: &str, ended_well: fn(&Ending) -> bool| {
        let program = Program::from_source(format!(
            "const after = () => console.log('after');
            function stop() {{
              console.log('before');
              try {{ {stopper}; }} catch {{ after(); }} finally {{ after(); }}
            }}
            process.on('exit', (code) => console.log('exit', code));
            setTimeout(after);
            setImmediate(console.log, 'after');
            {place}"
        ));
        for trace in [run_recorded(&program), run_unrecorded(&program)] {
            assert_eq!(trace.text(Stream::Stdout), stdout, "{stopper}");
            assert!(ended_well(&trace.ending), "{stopper} ended with {:?}", trace.ending);
        }
    };
    check("process.exit(3)", "before\nexit 3\n", |ending| {
        matches!(ending, Ending::Exited { code: 3, cause: ExitCause::Requested { .. } })
    });
    check(
        "require('child_process').spawn('ls')",
        "before\n",
        |ending| matches!(ending, Ending::Refused { what, .. } if what.contains("child_process")),
    );
}

#[test]
fn inside_a_promise_executor() {
    assert_stops(EXECUTOR);
}

#[test]
fn inside_an_async_generator() {
    assert_stops(ASYNC_GENERATOR);
}

#[test]
fn inside_a_thenable() {
    assert_stops(THENABLE);
}

#[test]
fn inside_promise_all() {
    assert_stops(PROMISE_ALL);
}
