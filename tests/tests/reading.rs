//! What is read from a trace: the state at each step, stepping, the timeline, comparisons and guesses.

use hexloop_explore::explore;
use hexloop_runtime::Host;
use hexloop_tests::{cases, run_recorded};
use hexloop_trace::{Breakpoint, Changes, Event, Judgement, LaneKind, Mistake, NodeVersion, Program, Queue, Stride};
use hexloop_words::{Language, Words};

/// Each case is read up to this step, since a state is derived afresh for each.
const STEPS_READ: usize = 200;

fn lesson(id: &str) -> Program {
    hexloop_lessons::find(id).unwrap().program()
}

#[test]
fn every_step_has_a_sentence_and_every_task_starts_from_the_head_of_its_queue() {
    for case in cases() {
        let trace = run_recorded(&case.program(NodeVersion::default()));
        for (id, step) in trace.steps_with_ids().take(STEPS_READ) {
            assert!(Language::ALL.iter().all(|&language| !Words::new(language).step(&trace, id).parts.is_empty()));
            match step.event {
                Event::Started(task) if !matches!(trace.task(task).queue, Queue::Script | Queue::Process) => {
                    let before = trace.state_at(id - 1);
                    let is_answer = before.in_flight.contains(&task);
                    let head =
                        before.queue(trace.task(task).queue).iter().find(|&&it| trace.task(it).started.is_some());
                    assert!(head == Some(&task) || is_answer, "{}, step {id}", case.path);
                }
                Event::Printed(write) => assert_eq!(trace.state_at(id).printed, write as usize + 1, "{}", case.path),
                _ => {}
            }
        }
        assert!(trace.truncated || trace.state_at(u32::MAX).printed == trace.output.len(), "{}", case.path);
    }
}

#[test]
fn the_state_shows_the_stack_the_pool_and_what_holds_the_process() {
    let trace = run_recorded(&lesson("fifth-job"));
    let fifth = trace.tasks.iter().filter(|task| task.job().is_some()).nth(4).unwrap();
    let state = trace.state_at(fifth.queued);
    let stack: Vec<_> =
        state.stack.iter().map(|call| (&*trace.site(call.function).label, trace.line(call.at))).collect();
    assert_eq!(stack, [("hash", Some(5)), ("main.js", Some(11))]);
    assert_eq!((state.threads.iter().flatten().count(), state.pool_queue.len()), (4, 1));
    assert!(state.queue(Queue::Poll).is_empty());
    assert_eq!(Words::default().holds(&trace, &state.holds), "5 pool jobs (L5)");
}

#[test]
fn stepping_back_visits_the_same_stops() {
    let trace = run_recorded(&Program::from_source(include_str!("../conformance/timers/four-queues-twice.js")));
    for stride in Stride::ALL {
        let mut at = 0;
        while at < trace.last_step() {
            let next = trace.next_stop(at, stride);
            assert!(next > at && trace.previous_stop(next, stride) == at, "{stride:?} from {at}");
            at = next;
        }
    }
    let breakpoints = [Breakpoint { file: 0, line: 11 }];
    let set = trace.next_breakpoint(0, &breakpoints).unwrap();
    let run = trace.next_breakpoint(set, &breakpoints).unwrap();
    assert_eq!([set, run].map(|step| trace.task(trace.step(step).task.unwrap()).queue), [Queue::Poll, Queue::Check]);
    assert_eq!(
        (trace.next_breakpoint(run, &breakpoints), trace.previous_breakpoint(run, &breakpoints)),
        (None, Some(set))
    );
}

#[test]
fn the_timeline_has_every_lane_and_exports_every_bar() {
    let trace = run_recorded(&lesson("poll-phase"));
    let timeline = trace.timeline();
    let count = |wanted: fn(LaneKind) -> bool| {
        timeline.lanes.iter().filter(|lane| wanted(lane.kind)).map(|lane| lane.bars.len()).sum::<usize>()
    };
    assert_eq!(count(|lane| matches!(lane, LaneKind::Thread(_))), 4);
    assert_eq!(count(|lane| matches!(lane, LaneKind::Timers(_))), 1);
    assert!(timeline.lanes.iter().all(|lane| lane.bars.is_sorted_by(|a, b| a.from <= a.to && a.to <= b.from)));
    assert!(timeline.marks.iter().map(|mark| mark.iteration).eq(1..=trace.steps.last().unwrap().iteration));

    let export: serde_json::Value = serde_json::from_str(&Words::default().chrome_trace(&trace)).unwrap();
    let events = |phase: &str| export["traceEvents"].as_array().unwrap().iter().filter(|it| it["ph"] == phase).count();
    assert_eq!(events("X"), count(|_| true) + timeline.marks.len());
}

#[test]
fn any_order_that_node_can_print_is_a_right_guess() {
    let program = Program::from_source(
        "setTimeout(() => console.log('a')); setImmediate(() => console.log('b'));
         setTimeout(() => console.log('c'), 99);",
    );
    let (trace, exploration) = (run_recorded(&program), explore(&program, Host::default()));
    let judge = |guess: &[usize]| trace.judge(guess, Some(&exploration));
    assert_eq!(judge(&[0, 1, 2]), Some(Judgement::Right { outcome: None }));
    assert_eq!(judge(&[1, 0, 2]), Some(Judgement::Right { outcome: Some(1) }));
    let mistake = Mistake { position: 1, expected: 0, guessed: 2, outcome: None };
    assert_eq!(judge(&[1, 2, 0]), Some(Judgement::Wrong(mistake)));
    assert_eq!([judge(&[0, 1]), judge(&[0, 0, 1]), judge(&[0, 1, 3])], [None; 3]);

    let changes = Changes::between(&exploration.outcomes[0].output, &exploration.outcomes[1].output);
    assert!([changes.left, changes.right].iter().all(|moved| moved[0] != moved[1] && !moved[2]));
}
