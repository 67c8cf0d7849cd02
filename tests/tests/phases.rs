//! Which callback the trace shows in each of the six phases.

use hexloop_tests::run_recorded;
use hexloop_trace::{Event, NodeVersion, Phase, Program, Queue, Stage, Trace};

const SOURCE: &str = "
const fs = require('fs');
const net = require('net');
setTimeout(() => console.log('timeout'), 1);
setImmediate(() => console.log('immediate'));
fs.stat('.', () => console.log('stat'));
const server = net.createServer((socket) => socket.resume()).listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1', () => {
    console.log('connect');
    setImmediate(() => client.end(() => console.log('end')));
  });
  client.resume().on('close', () => {
    console.log('socket close');
    server.close();
  });
});
";

fn traces() -> impl Iterator<Item = Trace> {
    NodeVersion::ALL.into_iter().map(|node| {
        let mut program = Program::from_source(SOURCE);
        program.settings.node = node;
        let trace = run_recorded(&program);
        assert_eq!(trace.ending.exit_code(), 0, "on Node {node}: {:?}", trace.ending);
        trace
    })
}

/// Asserts that exactly these lines were printed in the phase, in any order.
fn assert_phase_prints(phase: Phase, queue: Queue, wanted: &[&str]) {
    for trace in traces() {
        let in_phase = || trace.steps.iter().filter(|step| step.stage == Stage::Loop(phase));
        let mut printed: Vec<_> = in_phase()
            .filter_map(|step| match step.event {
                Event::Printed(index) => Some(trace.output[index as usize].text.trim_end()),
                _ => None,
            })
            .collect();
        printed.sort_unstable();
        assert_eq!(printed, wanted, "on Node {}", trace.node);

        for step in in_phase() {
            let Event::Started(task) = step.event else { continue };
            let from = trace.tasks[task as usize].queue;
            assert!([queue, Queue::Tick, Queue::Microtask].contains(&from), "a task of {from:?} ran in {phase:?}");
        }
    }
}

#[test]
fn timers_runs_a_timeout() {
    assert_phase_prints(Phase::Timers, Queue::Timers, &["timeout"]);
}

#[test]
fn pending_runs_the_callback_of_a_socket_end() {
    assert_phase_prints(Phase::Pending, Queue::Pending, &["end"]);
}

#[test]
fn idle_and_prepare_run_nothing() {
    for trace in traces() {
        let steps: Vec<_> = trace.steps.iter().filter(|step| step.stage == Stage::Loop(Phase::IdlePrepare)).collect();
        assert!(!steps.is_empty(), "the loop never passed through idle and prepare");
        for step in steps {
            assert!(matches!(step.event, Event::StageEntered | Event::JobFinished(_)), "{step:?}");
        }
    }
}

#[test]
fn poll_runs_file_and_socket_callbacks() {
    assert_phase_prints(Phase::Poll, Queue::Poll, &["connect", "stat"]);
}

#[test]
fn check_runs_an_immediate() {
    assert_phase_prints(Phase::Check, Queue::Check, &["immediate"]);
}

#[test]
fn close_runs_a_sockets_close_event() {
    assert_phase_prints(Phase::Close, Queue::Close, &["socket close"]);
}
