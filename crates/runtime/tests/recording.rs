//! What the trace shows of a run.

use hexloop_runtime::{Host, run};
use hexloop_trace::{
    Blocker, Detail, Ending, Event, Limit, MicrotaskKind, Note, Program, Queue, Role, SiteId, Stream, Task, Trace,
};

fn traced(program: &Program) -> Trace {
    run(program, Host { record: true, ..Host::default() })
}

fn trace_of(source: &str) -> Trace {
    traced(&Program::from_source(source))
}

fn line(trace: &Trace, site: Option<SiteId>) -> Option<u32> {
    site.map(|site| trace.sites[site as usize].span.line)
}

fn microtasks(trace: &Trace) -> Vec<(MicrotaskKind, &Task)> {
    let kind = |task: &Task| if let Detail::Microtask(kind) = task.detail { Some(kind) } else { None };
    trace.tasks.iter().filter_map(|task| Some((kind(task)?, task))).collect()
}

fn blocks(trace: &Trace) -> Vec<(Blocker, u64)> {
    let block = |event: &Event| {
        if let Event::Blocked { micros, by } = event { Some((by.clone(), micros / 1000)) } else { None }
    };
    trace.steps.iter().filter_map(|step| block(&step.event)).collect()
}

#[test]
fn each_microtask_is_named_by_what_it_does_and_hidden_ones_are_shown() {
    let trace = trace_of(
        "async function f() {
           await null;
           return Promise.resolve(); }
         f().then(
           () => {});
         queueMicrotask(() => {});",
    );
    let named: Vec<_> = microtasks(&trace).iter().map(|(kind, task)| (*kind, line(&trace, task.callback))).collect();
    use MicrotaskKind::*;
    assert_eq!(named, [(Await, Some(2)), (Explicit, Some(6)), (Thenable, None), (Engine, None), (Reaction, Some(5))]);
}

#[test]
fn every_task_points_at_its_own_steps() {
    let trace = trace_of(
        "const t = setTimeout(() => {}, 5);
         (async () => { for await (const x of [1, 2]) await x; clearTimeout(t); })();
         setImmediate(() => Promise.reject().catch(() => process.nextTick(() => {})));",
    );
    for (id, task) in (0..).zip(&trace.tasks).filter(|(_, task)| task.queue != Queue::Script) {
        let event = |step: u32| &trace.steps[step as usize].event;
        assert_eq!(event(task.queued), &Event::Queued(id));
        assert_eq!(trace.steps[task.queued as usize].task, task.parent);
        assert!(task.started.is_none_or(|step| event(step) == &Event::Started(id)));
        let last = if task.started.is_some() { Event::Ended(id) } else { Event::Cancelled(id) };
        assert_eq!(event(task.ended.unwrap()), &last);
    }
}

#[test]
fn microtasks_left_by_a_stop_are_shown_and_have_no_effect() {
    let trace = trace_of("Promise.resolve().then(\n() => console.log('never'));\nprocess.exit();");
    let [(kind, task)] = microtasks(&trace)[..] else { panic!("expected one microtask") };
    assert_eq!((kind, line(&trace, task.callback), task.started), (MicrotaskKind::Reaction, Some(2), None));
    assert!(trace.output.is_empty());
}

#[test]
fn a_busy_wait_and_a_counted_loop_are_one_step_each() {
    let trace = trace_of("const end = Date.now() + 10_000; while (Date.now() < end); for (let i = 0; i < 5e9; i++) {}");
    let [(Blocker::BusyWait, waited), (Blocker::CountedLoop, counted)] = blocks(&trace)[..] else { panic!() };
    assert!((9_999..=10_001).contains(&waited) && counted > 1000 && trace.steps.len() < 30);
}

#[test]
fn a_short_recursion_is_shown_whole_and_an_endless_one_names_its_limit() {
    let fib = |n| trace_of(&format!("const fib = (n) => n < 2 ? n : fib(n - 1) + fib(n - 2); fib({n})"));
    assert_eq!(blocks(&fib(10)), []);
    assert!(blocks(&fib(45)).iter().any(|(by, millis)| *by == Blocker::Recursion && *millis > 1000));
    assert!(matches!(fib(200).ending, Ending::LimitReached { limit: Limit::VirtualYears, .. }));
}

#[test]
fn a_loop_that_only_reads_the_clock_is_not_fast_forwarded() {
    let trace =
        trace_of("const t = Date.now(); for (let i = 0; i < 1000; i++) Date.now(); console.log(Date.now() - t < 50)");
    assert_eq!((blocks(&trace), trace.text(Stream::Stdout).as_str()), (vec![], "true\n"));
}

#[test]
fn the_output_is_whole_beyond_the_trace_limit() {
    let mut program =
        Program::from_source("(async () => { for (let i = 0; i < 500; i++) { await 0; console.log(i); } })()");
    program.settings.limits.trace_steps = 100;
    let trace = traced(&program);
    assert!(trace.truncated && trace.steps.len() < 150);
    assert_eq!((trace.output.len(), trace.output[499].step, trace.ending.exit_code()), (500, None, 0));
}

#[test]
fn a_limit_keeps_the_output_so_far_and_names_the_line() {
    let mut program = Program::from_source("console.log('before');\nfor (;;) try { for (;;); } catch {}");
    program.settings.limits.statements = 50_000;
    let trace = traced(&program);
    let Ending::LimitReached { limit: Limit::Statements, site, .. } = trace.ending else {
        panic!("{:?}", trace.ending)
    };
    assert_eq!((line(&trace, site), trace.text(Stream::Stdout).as_str()), (Some(2), "before\n"));
}

#[test]
fn what_never_settles_is_noted() {
    let trace = trace_of("const p = new Promise(() => {});\np.then(() => {});\n(async () => { await p; })();");
    let [Note::NeverResumed { site: awaited }, Note::NeverSettled { site: made }] = trace.notes[..] else {
        panic!("{:?}", trace.notes)
    };
    assert_eq!((line(&trace, Some(awaited)), line(&trace, Some(made))), (Some(3), Some(1)));
}

#[test]
fn a_write_that_a_promise_makes_has_its_line_with_recording_off_too() {
    let program = Program::from_source(
        "const timers = require('timers/promises');
         timers.setImmediate('immediate').then(console.log);
         let fail; new Promise((_, reject) => { fail = reject; }).catch(console.log);
         Promise.resolve('settled').then(console.log);
         fail('rejected');
         require('fs').promises.readFile(__filename).then(Boolean).then(console.log);",
    );
    for record in [true, false] {
        let trace = run(&program, Host { record, ..Host::default() });
        let lines: Vec<_> = trace.output.iter().map(|write| line(&trace, write.site)).collect();
        assert_eq!(lines, [Some(4), Some(5), Some(2), Some(6)], "record: {record}");
    }
}

#[test]
fn each_task_has_a_role_which_a_stored_trace_without_roles_gets_back() {
    let trace = trace_of(
        "process.on('uncaughtException', () => {}).on('unhandledRejection', () => {});
         process.on('beforeExit', () => {}).on('exit', () => {});
         const interval = setInterval(() => { clearInterval(interval); throw 1; });
         process.nextTick(() => Promise.reject());
         new (require('net').Socket)().setTimeout(9).destroy();",
    );
    use Role::*;
    for role in [Script, Callback, Interval, Internal, Recovery, RejectionReport, BeforeExit, Exit] {
        assert!(trace.tasks.iter().any(|task| task.role == role), "{role:?}");
    }
    let mut stored = serde_json::to_value(&trace).unwrap();
    for task in stored["tasks"].as_array_mut().unwrap() {
        task.as_object_mut().unwrap().remove("role").unwrap();
    }
    assert_eq!(serde_json::from_value::<Trace>(stored).unwrap(), trace);
}
