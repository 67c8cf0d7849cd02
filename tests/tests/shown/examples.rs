//! Small programs on which the animation is easy to get wrong.

use hexloop_tests::run_recorded;
use hexloop_trace::{Event, Program, Queue, SourceFile, StepId, Stride, Trace};
use hexloop_words::Words;

use crate::{agreement, alive, program_of, real_node, stack};

const FIVE_JOBS: &str = "for (let i = 0; i < 5; i++) require('crypto').pbkdf2('a', 'b', 1e5, 64, 'sha512', () => {});
const end = Date.now() + 1000; while (Date.now() < end);";

const ROUND_TRIP: &str = "const http = require('http');
const server = http.createServer((request, response) => {
  console.log('request');
  response.end('hi');
}).listen(0, () => {
  http.get({ host: '127.0.0.1', port: server.address().port }, (response) => {
    console.log('response');
    response.resume().on('end', () => server.close());
  });
});";

fn trace_of(source: &str) -> Trace {
    run_recorded(&Program::from_source(source))
}

fn first_step(trace: &Trace, is_it: impl Fn(&Event) -> bool) -> StepId {
    trace.steps_with_ids().find(|(_, step)| is_it(&step.event)).expect("there is such a step").0
}

fn sentences(trace: &Trace) -> Vec<String> {
    trace.steps_with_ids().map(|(id, _)| Words::default().step(trace, id).to_string()).collect()
}

fn sentences_with(trace: &Trace, words: &str) -> Vec<String> {
    sentences(trace).into_iter().filter(|sentence| sentence.contains(words)).collect()
}

fn alive_at_each_print(trace: &Trace) -> Vec<String> {
    let holds = |step| Words::default().holds(trace, &trace.state_at(step).holds);
    trace.output.iter().map(|write| holds(write.step.unwrap())).collect()
}

/// Holds a program without races to all three judges, and lets none leave a print out.
fn judge_strictly(source: &str) {
    let program = program_of(SourceFile::new("main.js", source));
    let trace = run_recorded(&program);
    let pauses = real_node::pauses(&program);
    let prints = real_node::shared_prints(&trace, &pauses);
    assert_eq!(prints.iter().filter(|print| print.same_history).count(), trace.output.len());
    let mut tally = stack::judge(&trace, &pauses);
    tally.add("alive", alive::judge(&trace, &pauses, alive::Timing::Fixed));
    tally.add("agreement", agreement::judge(&trace, &trace.timeline()));
    assert!(tally.faults.is_empty(), "\n{}", tally.faults.join("\n"));
}

#[test]
fn a_caller_keeps_its_line_when_its_callee_pauses() {
    for (kind, pause, call) in [("async function", "await null", "inner()"), ("function*", "yield", "inner().next()")] {
        let trace = trace_of(&format!("{kind} inner() {{\n  {pause};\n}}\nfunction main() {{\n  {call};\n}}\nmain();"));
        let paused = first_step(&trace, |event| *event == Event::Suspended);
        for step in [paused, paused + 1] {
            let stack = trace.state_at(step).stack;
            let main = stack.iter().find(|call| trace.site(call.function).label == "main");
            assert!(main.is_none_or(|main| trace.line(main.at) == Some(5)), "{kind}, step {step}");
            assert_eq!(trace.line(stack.last().unwrap().at), Some(7));
        }
    }
}

#[test]
fn a_caller_stands_at_the_head_of_its_loop_and_goes_back_to_its_statement_after_an_await() {
    judge_strictly(
        "const say = (value) => (console.log(value), value);
         function* count() { yield say(1); yield say(2); }
         let left = 2;
         while (say(left--)) {
           left += 0;
         }
         for (let i = 0; i < 2; say(i++)) {
           left += 0;
         }
         do {
           left++;
         } while (say(left) < 1);
         for (const item of count()) {
           if (item) continue;
         }
         (async () => say(
           await 3,
         ))();",
    );
}

#[test]
fn a_function_is_on_the_stack_while_its_yield_star_or_for_await_runs_a_generator() {
    judge_strictly(
        "function* walk(depth) {
           console.log('down', depth);
           if (depth > 0) yield* walk(depth - 1);
           console.log('up', depth);
           yield depth;
         }
         console.log([...walk(2)].length);
         function* listed(items) { yield* items; }
         console.log([listed([1]).next(), walk(0).next()].length);
         async function* source() {
           console.log('first');
           yield 1;
           console.log('second');
           await null;
           console.log('after await');
           yield 2;
         }
         async function* doubled() {
           for await (const item of source()) yield item * 2;
         }
         async function* passedOn() {
           yield* source();
         }
         (async () => {
           for await (const item of doubled()) console.log(item);
           for await (const item of passedOn()) console.log(item);
         })();",
    );
}

#[test]
fn calls_that_the_language_makes_have_true_frames() {
    judge_strictly(
        "const say = (value) => (console.log(value), value);
         class Base {
           constructor() { say('base'); }
           get value() { return say('getter'); }
         }
         class Derived extends Base {
           constructor() {
             super();
             say('derived');
           }
         }
         new Derived().value;
         if (say(0)) {
           say('never');
         } else if (say(1)) {
           say('second');
         }
         switch (say(3)) {
           case say(2):
             break;
           default:
             say('default');
         }
         function tag() { say('tag'); } tag``;
         `${{ toString() { return say('coerced'); } }}`;
         [2, 1].sort((a, b) => say(a - b));
         try {
           (function thrower() { throw 1; })();
         } catch {
           say('caught');
         } finally {
           say('finally');
         }",
    );
}

#[test]
fn a_function_that_throws_is_not_called_finished() {
    let trace = trace_of(
        "function thrower() { throw 1; }
         function passer() { return thrower(); }
         function catcher() { try { passer(); } catch {} }
         async function rejecter() { await null; null.x; }
         function fine() {}
         catcher();
         rejecter().catch(fine);
         process.on('uncaughtException', fine);
         setImmediate(function late() { fine().x; });
         require('fs').writeFileSync('bad.js', 'throw 1'); try { require('./bad.js'); } catch {}",
    );
    let subjects = |words| {
        let mut found = sentences_with(&trace, words);
        found.dedup();
        Vec::from_iter(found.iter().map(|sentence| sentence.split_once(words).unwrap().0.to_owned()))
    };
    assert_eq!(subjects(" is cut short"), ["thrower", "passer", "The top level of bad.js", "rejecter", "late"]);
    assert!(subjects(" is finished").iter().all(|name| name == "catcher" || name == "fine"));
    assert_eq!(subjects(" has ended in an exception"), ["late"]);
}

#[test]
fn threads_finish_their_jobs_while_the_main_thread_is_blocked() {
    for ending in ["", "process.exit();"] {
        let trace = trace_of(&format!("{FIVE_JOBS}\n{ending}"));
        let blocked = first_step(&trace, |event| matches!(event, Event::Blocked { .. }));
        let state = trace.state_at(blocked);
        assert_eq!(state.threads, [None; 4], "{ending}");
        assert_eq!((state.pool_queue.len(), state.queue(Queue::Poll).len()), (0, 5));
    }
    assert_eq!(sentences_with(&trace_of(FIVE_JOBS), "ago, while the main thread was busy").len(), 5);
}

#[test]
fn a_new_job_goes_straight_to_an_idle_thread() {
    let trace = trace_of(FIVE_JOBS);
    let busy_and_waiting = |queued| {
        let state = trace.state_at(queued);
        (state.threads.iter().flatten().count(), state.pool_queue.len())
    };
    let jobs = trace.tasks.iter().filter(|task| task.job().is_some());
    assert_eq!(Vec::from_iter(jobs.map(|job| busy_and_waiting(job.queued))), [(1, 0), (2, 0), (3, 0), (4, 0), (4, 1)]);
}

#[test]
fn an_interval_keeps_the_process_alive_during_its_callback() {
    let source = "const timer = setInterval(() => {
      console.log('running');
      timer.unref(); console.log('unref');
      timer.ref(); console.log('ref');
      clearInterval(timer); console.log('cleared');
    }, 5);";
    assert_eq!(alive_at_each_print(&trace_of(source)), ["1 interval (L1)", "nothing", "1 interval (L1)", "nothing"]);
    judge_strictly(source);

    let trace = trace_of("let left = 3; const timer = setInterval(() => --left || clearInterval(timer), 5);");
    let counts: Vec<_> = trace.steps_with_ids().map(|(step, _)| trace.holds_at(step).count()).collect();
    assert_eq!(Vec::from_iter(counts.chunk_by(PartialEq::eq).map(|same| same[0])), [0, 1, 0]);
}

#[test]
fn a_socket_counts_until_it_has_closed_and_an_idle_one_holds_nothing() {
    judge_strictly(
        "const net = require('net');
         const server = net.createServer({ pauseOnConnect: true }, (accepted) => setImmediate(() => {
           console.log('accepted');
           client.destroy(); server.close();
           console.log('closing');
           client.on('close', () => setImmediate(() => console.log('closed')));
         })).listen(0);
         const client = net.connect(server.address().port, '127.0.0.1');
         process.on('exit', () => console.log('exit'));",
    );
    let trace = trace_of(
        "const net = require('net');
        const server = net.createServer({ pauseOnConnect: true }, () => server.close()).listen(0);
        net.connect(server.address().port).unref();",
    );
    let alive = Words::default().alive(&trace, &trace.state_at(trace.last_step()));
    assert_eq!(alive, "nothing. Open, but waiting for nothing: 1 socket (L3)");
}

#[test]
fn nodes_own_timers_hold_nothing_name_no_line_and_are_no_stops() {
    let trace = trace_of(ROUND_TRIP);
    let timers: Vec<_> = trace.tasks_with_ids().filter(|(_, task)| task.due().is_some()).collect();
    assert!(timers.len() > 3);
    for (id, timer) in timers {
        let caption = Words::default().task(&trace, id, trace.step(timer.queued).at);
        assert!(caption.title == "Node's own timer" && !caption.detail.contains(" · L"), "{caption:?}");
        assert!(!Words::default().holds(&trace, &trace.state_at(timer.queued).holds).contains("timer"));
        for step in [Some(timer.queued), timer.started, timer.ended].into_iter().flatten() {
            assert_ne!(trace.next_stop(step - 1, Stride::Line), step);
            assert!(!Words::default().step(&trace, step).to_string().contains("on line"));
        }
    }
}

#[test]
fn the_immediates_of_fetch_and_of_an_observer_are_not_the_programs() {
    let trace = trace_of(
        "const server = require('http').createServer((request, response) => response.end()).listen(0);
         fetch(`http://127.0.0.1:${server.address().port}/`).then(() => server.close());
         new PerformanceObserver(() => {}).observe({ type: 'mark' });
         performance.mark('here');",
    );
    assert_eq!(sentences_with(&trace, "setImmediate"), [""; 0]);
    assert_eq!(sentences_with(&trace, "Node queues an immediate of its own").len(), 2);
}

#[test]
fn an_http_callback_is_not_called_a_data_listener() {
    let trace = trace_of(ROUND_TRIP);
    assert_eq!(sentences_with(&trace, "listener"), [""; 0]);
    let prints = ["The callback on line 2 prints “request”.", "The callback on line 6 prints “response”."];
    assert_eq!(sentences_with(&trace, " prints "), prints);
    assert_eq!(Words::default().task(&trace, trace.output[0].task.unwrap(), 0).detail, "http.createServer · L2");
}

#[test]
fn a_sleep_says_whose_timer_ended_it() {
    let ends = |source| {
        let sleeps = sentences_with(&trace_of(source), "Poll slept");
        Vec::from_iter(sleeps.iter().map(|sleep| sleep.split_once("until ").unwrap().1.to_owned()))
    };
    let stale = "the time set for a timer that has since been cleared or restarted.";
    let own = "one of Node's own timers was due.";
    let due = "the next timer was due.";
    assert_eq!(ends("clearTimeout(setTimeout(() => {}, 20).unref()); setTimeout(() => {}, 50);"), [stale, due]);
    assert_eq!(ends("new (require('net').Socket)().setTimeout(20); setTimeout(() => {}, 50);"), [own, due]);
}

#[test]
fn a_print_is_credited_to_the_function_that_makes_it() {
    let trace = trace_of(
        "const emitter = new (require('events'))();
         emitter.on('ping', () => console.log('listener'));
         emitter.on('ping', function second() { console.log('named'); });
         setTimeout(() => { emitter.emit('ping'); console.log('timer'); });",
    );
    let prints = [
        "The function on line 2 prints “listener”.",
        "second prints “named”.",
        "The setTimeout callback on line 4 prints “timer”.",
    ];
    assert_eq!(sentences_with(&trace, " prints "), prints);
}

#[test]
fn a_timer_is_no_later_for_its_own_running_time() {
    let trace = trace_of(
        "setTimeout(() => { const end = Date.now() + 500; while (Date.now() < end); console.log('a'); }, 10);
         setTimeout(() => console.log('b'), 110);",
    );
    let status = |write: usize| {
        let step = trace.step(trace.output[write].step.unwrap());
        Words::default().task(&trace, step.task.unwrap(), step.at).detail
    };
    assert_eq!(status(0), "setTimeout · L1 · due");
    assert!(status(1).ends_with(" ms late"), "{}", status(1));
}

#[test]
fn the_export_has_timers_requests_and_iterations_as_threads_whose_bars_do_not_overlap() {
    let mut program = hexloop_lessons::find("real-fetch").unwrap().program();
    program.files[0].text += "\nfor (let ms = 1; ms <= 9; ms++) setTimeout(function waited() {}, ms * 10);";
    let trace = run_recorded(&hexloop_tests::with_samples(program));
    let export: serde_json::Value = serde_json::from_str(&Words::default().chrome_trace(&trace)).unwrap();
    let events = export["traceEvents"].as_array().unwrap();
    assert!(events.iter().all(|event| event["ph"] == "X" || event["ph"] == "M"), "DevTools draws nothing else");

    let bars_of = |thread: &serde_json::Value| {
        Vec::from_iter(events.iter().filter(|event| event["ph"] == "X" && event["tid"] == thread["tid"]))
    };
    let threads: Vec<_> = events.iter().filter(|event| event["name"] == "thread_name").collect();
    for thread in &threads {
        let time = |bar: &serde_json::Value, field: &str| bar[field].as_u64().unwrap();
        assert!(bars_of(thread).is_sorted_by(|a, b| time(a, "ts") + time(a, "dur") <= time(b, "ts")), "{thread}");
    }
    let count = |name: &str| -> usize {
        threads.iter().filter(|thread| thread["args"]["name"] == name).map(|thread| bars_of(thread).len()).sum()
    };
    assert_eq!(count("timers"), trace.tasks.iter().filter(|task| task.due().is_some()).count());
    assert_eq!(count("requests"), 1);
    assert_eq!(count("iterations"), trace.steps.last().unwrap().iteration as usize);
}

#[test]
fn a_function_stays_on_the_stack_while_it_asks_a_hand_written_iterator_or_reads_a_then_getter() {
    judge_strictly(
        "const counter = { left: 2,
           [Symbol.asyncIterator]() { console.log('iterator'); return this; },
           async next() { console.log('next'); return { done: this.left-- === 0 }; },
           return() { console.log('return'); return {}; } };
         async function main() {
           for await (const item of counter) if (counter.left === 0) break;
           await { get then() { console.log('getter'); } };
         }
         const later = () => console.log('not asked');
         [main(), later()];",
    );
}
