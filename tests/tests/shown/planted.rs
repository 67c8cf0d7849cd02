//! Each judge passes a true trace, and catches a fault that is put into it.

use hexloop_runtime::{Host, accesses, inspect};
use hexloop_tests::run_recorded;
use hexloop_trace::{AccessKind, Detail, Event, HoldKind, SourceFile, Trace};

use crate::{agreement, alive, program_of, promises, real_node, stack, variables};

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

#[test]
fn the_judges_of_values_catch_a_stale_value_a_lost_variable_an_early_settlement_and_a_lost_write() {
    let source = "let total = 0;
        async function add(amount) { await null; total += amount; console.log(total); }
        add(2).then(() => add(3));";
    let program = program_of(SourceFile::new("main.js", source));
    let (trace, pauses) = (run_recorded(&program), real_node::pauses(&program));
    let print = &real_node::shared_prints(&trace, &pauses)[1];
    let values_at = |step| inspect(&program, &trace, step, Host::default());

    let mut values = values_at(print.step);
    assert!(variables::judge(&trace, print, &values).faults.is_empty());
    assert_eq!(variables::judge(&trace, print, &values_at(print.step - 2)).faults.len(), 1);
    values.stack[0].variables.remove(0);
    assert_eq!(variables::judge(&trace, print, &values).faults.len(), 1);

    assert!(promises::judge(&trace, print).faults.is_empty());
    let early = with_fault(&trace, |trace| trace.promises[1].settled.as_mut().unwrap().step = print.step);
    assert_eq!(promises::judge(&early, print).faults.len(), 1);
    let lost = with_fault(&trace, |trace| _ = trace.promises.remove(1));
    assert_eq!(promises::judge(&lost, print).faults.len(), 1);

    let mut log = accesses(&program, &trace, None, Host::default());
    assert!(variables::judge_log(&trace, &log).faults.is_empty());
    log.accesses.retain(|access| access.kind != AccessKind::Write || access.value != "5");
    assert_eq!(variables::judge_log(&trace, &log).faults.len(), 1);
}
