//! What a run with threads says where it cannot go on, or cannot be sure.

use hexloop_tests::{run_recorded, run_unrecorded};
use hexloop_trace::{CaveatKind, Ending, HoldKind, Limit, Program, Stream};

use crate::with_workers;

#[test]
fn a_program_that_forks_without_end_reaches_the_limit_on_threads() {
    for start in ["require('child_process').fork(__filename)", "new Worker(__filename); new Worker(__filename)"] {
        let ending = run_unrecorded(&with_workers(start)).ending;
        assert!(matches!(ending, Ending::LimitReached { limit: Limit::Threads, value: 64, .. }), "{ending:?}");
    }
}

#[test]
fn sixteen_workers_fit_in_a_quarter_of_the_default_memory() {
    let mut program = with_workers(
        "if (isMainThread) {
  const workers = Array.from({ length: 16 }, (_, index) => new Worker(__filename, { workerData: index }));
  const answers = workers.map((worker) => new Promise((resolve) => worker.once('message', resolve)));
  Promise.all(answers).then((all) => console.log(all.join('')) ?? workers.forEach((worker) => worker.terminate()));
} else {
  require('fs'), require('crypto'), require('stream');
  parentPort.on('message', () => {}).postMessage(workerData.toString(16));
}",
    );
    program.settings.limits.memory_megabytes /= 4;
    let trace = run_recorded(&program);
    assert_eq!((trace.text(Stream::Stdout).as_str(), trace.ending.exit_code()), ("0123456789abcdef\n", 0));
}

#[test]
fn plain_writes_that_nothing_orders_are_a_caveat() {
    let unordered = |work: &str| {
        let trace = run_unrecorded(&with_workers(&format!(
            "if (isMainThread) {{
  const cells = new Int32Array(new SharedArrayBuffer(8)).fill(5);
  for (const own of [0, 1]) new Worker(__filename, {{ workerData: {{ cells, own }} }});
}} else {{
  const {{ cells, own }} = workerData;
  {work};
}}"
        )));
        [true, false].map(|conflict| trace.caveats().has(&CaveatKind::UnorderedMemory { conflict }))
    };
    assert!(unordered("cells[0]++")[0]);
    assert_eq!(unordered("cells[own]++"), [false, true]);
    assert_eq!(unordered("Atomics.add(cells, 0, 1)"), [false, false]);
    let ordered_by_lock =
        RUNS_WITH_LOCKS.map(|name| crate::RUNS.iter().find(|(case, _)| case.path.ends_with(name)).unwrap());
    for (case, trace) in ordered_by_lock {
        assert!(!trace.caveats().has(&CaveatKind::UnorderedMemory { conflict: true }), "{}", case.path);
    }
}

const RUNS_WITH_LOCKS: [&str; 3] = ["mutex-among-four.js", "ring-buffer.js", "main-and-worker-take-turns.js"];

#[test]
fn a_wait_that_nothing_ends_is_named_with_its_line() {
    let trace = run_recorded(&with_workers(
        "const cells = workerData ?? new Int32Array(new SharedArrayBuffer(4));
if (isMainThread) new Worker(__filename, { workerData: cells });
Atomics.wait(cells, 0, 0);",
    ));
    let Ending::Waiting { open } = &trace.ending else { panic!("{:?}", trace.ending) };
    assert_eq!((open[0].kind, trace.line(open[0].site)), (HoldKind::Blocked, Some(4)));
}

#[test]
fn what_is_not_modelled_is_refused_by_name() {
    let in_worker = |code: &str| format!("new (require('worker_threads').Worker)(`{code}`, {{ eval: true }})");
    for (source, name) in [
        ("require('child_process').spawn('ls')".to_owned(), "child_process.spawn of ls"),
        ("require('child_process').execSync('node a.js | cat')".to_owned(), "needs a shell"),
        ("require('child_process').spawn('node', ['--inspect', 'a.js'])".to_owned(), "--inspect"),
        (
            "new (require('worker_threads').Worker)(__filename, { resourceLimits: { stackSizeMb: 1 } })".to_owned(),
            "resourceLimits",
        ),
        (in_worker("require('vm')"), "require('vm')"),
        (in_worker("fetch('https://example.test/')"), "a real request from a worker"),
        (
            format!("require('net').createServer().listen(3000); {}", in_worker("require('net').connect(3000)")),
            "a connection to another thread",
        ),
    ] {
        let ending = run_unrecorded(&Program::from_source(&*source)).ending;
        assert!(matches!(&ending, Ending::Refused { what, .. } if what.contains(name)), "{source}: {ending:?}");
    }
}
