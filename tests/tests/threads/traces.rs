//! The merged trace of several threads agrees with itself, and with what the program says of itself.

use hexloop_runtime::{Host, inspect};
use hexloop_tests::run_recorded;
use hexloop_trace::{Event, FindingKind, LaneKind, MAIN_THREAD, ReasonKind, StepId, ThreadName, Trace};
use hexloop_words::{Language, Words};

use crate::{RUNS, with_workers};

/// How many steps of each case get a state and a sentence.
const STEPS_SAMPLED: usize = 60;

#[test]
fn steps_are_in_the_order_of_time_and_each_names_things_of_its_own_thread() {
    for (case, trace) in &*RUNS {
        let path = &case.path;
        assert!(trace.steps.is_sorted_by_key(|step| step.at), "{path}");
        assert!(trace.truncated || trace.is_end_of_run(trace.last_step()), "{path}");
        for (id, step) in trace.steps_with_ids() {
            let thread = trace.thread_of_step(id);
            assert!(step.task.is_none_or(|task| trace.thread_of_task(task) == thread), "{path}, step {id}");
            let call = step.frame.and_then(|frame| trace.frame(frame).call);
            assert!(
                call.is_none_or(|call| trace.thread_of_step(trace.call(call).began) == thread),
                "{path}, step {id}"
            );
            match step.event {
                Event::Queued(task) => assert_eq!(trace.task(task).queued, id, "{path}"),
                Event::Started(task) => assert_eq!(trace.task(task).started, Some(id), "{path}"),
                Event::Printed(write) => assert_eq!(trace.output[write as usize].step, Some(id), "{path}"),
                _ => {}
            }
            let own = trace.threads.all.get(thread as usize);
            assert!(own.is_none_or(|own| own.requested <= step.at), "{path}, step {id}");
            assert!(own.and_then(|own| own.ended).is_none_or(|ended| step.at <= ended), "{path}, step {id}");
        }
        for message in &trace.threads.messages {
            assert!(message.sent <= trace.step(trace.task(message.task).queued).at, "{path}");
        }
    }
}

#[test]
fn every_view_can_be_read_from_every_case() {
    let words = Language::ALL.map(Words::new);
    for (case, trace) in &*RUNS {
        for id in (0..=trace.last_step()).step_by(trace.steps.len() / STEPS_SAMPLED + 1) {
            let state = trace.state_at(id);
            let waiting = trace.layout.queues().flat_map(|queue| state.queue(queue));
            assert!(waiting.chain(&state.running).all(|&task| trace.thread_of_task(task) == trace.thread_of_step(id)));
            assert!(!words[id as usize % 2].step(trace, id).parts.is_empty());
            trace.promise_cards(id);
        }
        let loops = trace.timeline().lanes.into_iter().filter(|lane| matches!(lane.kind, LaneKind::Loop(_)));
        assert_eq!(loops.count(), trace.threads.all.len().saturating_sub(1), "{}", case.path);
        for second in 1..trace.output.len() {
            let why = trace.why(second - 1, second).unwrap();
            assert!(why.reasons.iter().all(|reason| !words[0].reason(trace, reason).parts.is_empty()));
            assert!(!why.reasons.is_empty(), "{}", case.path);
        }
        for finding in trace.findings(None) {
            assert!(!words[1].finding(trace, &finding).title.is_empty());
        }
    }
}

/// Each thread prints its own name, a count and what the count then is. Two workers block, and so are replayed.
const COUNTERS: &str = "const name = isMainThread ? 'main' : workerData.name;
let count = name.length * 100;
const say = () => console.log(name, ++count);
if (isMainThread) {
  const turn = new Int32Array(new SharedArrayBuffer(4));
  for (const [own, name] of ['a', 'bb'].entries()) new Worker(__filename, { workerData: { name, own, turn } }).on('exit', say);
  say();
} else {
  const { own, turn } = workerData;
  for (let round = 0; round < 2; round++) {
    while (Atomics.load(turn, 0) !== own) Atomics.wait(turn, 0, 1 - own);
    say();
    Atomics.store(turn, 0, 1 - own);
    Atomics.notify(turn, 0);
  }
}";

#[test]
fn a_line_is_marked_with_its_thread_and_the_variables_there_are_that_threads() {
    let program = with_workers(COUNTERS);
    let trace = run_recorded(&program);
    assert_eq!(trace.output.len(), 7);
    for (write, author) in trace.output.iter().zip(&trace.threads.authors) {
        let (name, count) = write.text.trim().split_once(' ').unwrap();
        let wanted = [("main", ThreadName::Main), ("a", ThreadName::Worker(1)), ("bb", ThreadName::Worker(2))];
        assert!(wanted.contains(&(name, trace.thread_name(author.thread))), "{}", write.text);
        assert_eq!(trace.line(write.site), Some(4));

        let after: StepId = trace.next_step_of(author.thread, author.step.unwrap() + 1).unwrap();
        let values = inspect(&program, &trace, after, Host::default());
        let text = |wanted| values.variables.iter().find(|it| it.name == wanted).map(|it| it.text.as_str());
        assert_eq!((text("count"), values.step), (Some(count), after), "{}", write.text);
        assert_eq!(text("name"), Some(&*format!("'{name}'")));
    }
}

#[test]
fn why_crosses_threads() {
    let trace = run_recorded(&with_workers(
        "if (isMainThread) {
  const worker = new Worker(__filename);
  console.log('asked');
  worker.postMessage(1);
} else {
  parentPort.once('message', () => {
    setImmediate(() => console.log('immediate'));
    process.nextTick(() => console.log('tick'));
  });
}",
    ));
    let kinds = |first, second| trace.why(first, second).unwrap().reasons.into_iter().map(|reason| reason.kind);
    assert!(kinds(0, 1).any(|kind| matches!(kind, ReasonKind::AfterMessage { thread: MAIN_THREAD, .. })));
    assert!(kinds(1, 2).any(|kind| matches!(kind, ReasonKind::DrainBeforeLoop { .. })));
}

#[test]
fn work_in_a_worker_makes_no_timer_late_and_is_no_finding() {
    let lesson = RUNS.iter().find(|(case, _)| case.path.ends_with("lessons/worker.js")).unwrap();
    let trace: &Trace = &lesson.1;
    let lateness: Vec<_> =
        trace.tasks_with_ids().filter_map(|(id, _)| trace.lateness(id)).map(|it| it / 10_000).collect();
    assert_eq!(lateness, [15, 0]);
    let findings = trace.findings(None);
    let [finding] = &findings[..] else { panic!("{findings:?}") };
    assert!(matches!(finding.kind, FindingKind::Blocked { .. }) && trace.thread_of_step(finding.step) == MAIN_THREAD);
    assert!(Words::default().suggests_worker(finding));
}
