//! Each judge passes a true trace, and catches a fault that is put into it.

use hexloop_tests::run_recorded;
use hexloop_trace::{Detail, Event, HoldKind, SourceFile, Trace};

use crate::{agreement, alive, program_of, real_node, stack};

const PROGRAM: &str = "function report() {
  console.log('beat');
}
const timer = setInterval(() => {
  report();
  clearInterval(timer);
}, 50);
require('crypto').pbkdf2('a', 'b', 1000, 8, 'sha1', () => {});";

fn with_fault(trace: &Trace, plant: impl FnOnce(&mut Trace)) -> Trace {
    let mut faulty = trace.clone();
    plant(&mut faulty);
    faulty
}

#[test]
fn the_judges_on_real_node_catch_a_wrong_line_a_lost_frame_and_a_dropped_interval() {
    let program = program_of(SourceFile::new("main.js", PROGRAM));
    let trace = run_recorded(&program);
    let pauses = real_node::pauses(&program);
    let print = trace.step(trace.output[0].step.unwrap());
    let top = print.frame.unwrap() as usize;

    assert!(stack::judge(&trace, &pauses).faults.is_empty());
    let wrong_line = with_fault(&trace, |trace| trace.frames[top].called_from = print.site);
    assert_eq!(stack::judge(&wrong_line, &pauses).faults.len(), 1);
    let lost_frame = with_fault(&trace, |trace| trace.frames[top].caller = None);
    assert_eq!(stack::judge(&lost_frame, &pauses).faults.len(), 1);

    assert!(alive::judge(&trace, &pauses, alive::Timing::Free).faults.is_empty());
    let dropped = with_fault(&trace, |trace| {
        let started = trace.task(print.task.unwrap()).started;
        trace.holds.iter_mut().find(|hold| hold.kind == HoldKind::Interval).unwrap().until = started;
    });
    assert_eq!(alive::judge(&dropped, &pauses, alive::Timing::Free).faults.len(), 1);
}

#[test]
fn the_views_are_caught_when_one_of_them_is_wrong() {
    let trace = run_recorded(&program_of(SourceFile::new("main.js", PROGRAM)));
    let timeline = trace.timeline();
    assert!(agreement::judge(&trace, &timeline).faults.is_empty());
    let is_caught = |faulty: &Trace, claim: &str| {
        agreement::judge(faulty, &timeline).faults.iter().any(|fault| fault.contains(claim))
    };

    let never_taken = with_fault(&trace, |trace| {
        for task in &mut trace.tasks {
            if let Detail::Job(job) = &mut task.detail {
                job.taken = None;
            }
        }
    });
    assert!(is_caught(&never_taken, "the same job in the pool box and the timeline"));
    assert!(is_caught(&never_taken, "jobs wait only while every thread is busy"));

    let unheld = with_fault(&trace, |trace| trace.holds.clear());
    assert!(trace.steps.iter().any(|step| matches!(step.event, Event::Slept { .. })));
    assert!(is_caught(&unheld, "something keeps a sleeping process alive"));
}
