//! Real work.

use hexloop_check::{Effort, check};
use hexloop_runtime::Host;
use hexloop_trace::{Event, Phase, Program, Queue, Wake};

use crate::Claims;

fn has_race(program: &Program) -> bool {
    let found = check(program, Host::default(), Effort { runs: 40, ..Effort::default() });
    found.failure.is_some() || !found.hazards.is_empty()
}

pub const CLAIMS: &[Claims] = &[
    (
        "blocking",
        &[
            ("any slow synchronous work", |now| now.runs_from(Queue::Script) && now.clock_within(299..=305)),
            ("about 290 ms late", |now| (285_000..300_000).contains(&now.lateness())),
            ("almost at once", |now| now.task().job().unwrap().finished < Some(10_000) && now.state.at > 300_000),
        ],
    ),
    (
        "worker",
        &[
            ("holds the main thread for 300 ms", |now| now.clock_within(299..=305) && now.has_due_timer()),
            ("about 150 ms late", |now| (145_000..165_000).contains(&now.lateness())),
            ("This timer is on time", |now| {
                now.lateness() < 10_000 && now.prints_first("second timer", "done in a worker")
            }),
            ("in the poll phase", |now| now.is_in(Phase::Poll)),
        ],
    ),
    (
        "fifth-job",
        &[
            ("Four slow hashes hold all four threads", |now| {
                now.busy_threads() == 4 && now.state.pool_queue.len() == 1
            }),
            ("The main thread has nothing to do", |now| {
                matches!(now.event(), Event::Slept { woken_by: Wake::Pool, .. })
            }),
            ("only when a slow job had finished", |now| {
                let first_finished = now.trace.tasks.iter().filter_map(|task| task.job()?.finished).min();
                now.task().job().unwrap().taken.map(|(_, time)| time) >= first_finished
            }),
        ],
    ),
    (
        "refused-connection",
        &[
            ("without complaint", |now| now.printed() == ["connecting"] && now.is_before_the_loop()),
            ("from a tick right after", |now| now.is_in(Phase::Poll) && now.runs_from(Queue::Tick)),
            ("the process crashes", |now| now.node_prints_after("socket.on('error'", "void ('error'").is_none()),
            ("in the close phase", |now| now.is_in(Phase::Close)),
        ],
    ),
    (
        "real-fetch",
        &[
            ("while the request is in flight", |now| now.state.in_flight.len() == 1 && now.busy_threads() == 0),
            ("continues as a microtask", |now| now.is_in(Phase::Poll) && now.runs_from(Queue::Microtask)),
            ("The body takes a second await", |now| now.state.running != now.printing("status").state.running),
        ],
    ),
    (
        "lost-update",
        &[
            ("copies the balance and then waits", |now| now.printed() == ["10 reads 100"]),
            ("reads the same 100", |now| now.printed() == ["10 reads 100", "20 reads 100"]),
            ("wakes and writes 110", |now| now.printed().last() == Some(&"10 writes 110")),
            ("The second writes 120", |now| now.printed().last() == Some(&"20 writes 120")),
            ("Hexloop still finds the run", |now| {
                let (from, to) = ("deposit(20)", "setTimeout(deposit, 50, 20)");
                now.node_prints_after(from, to).unwrap().ends_with("130\n") && has_race(&now.edited(from, to))
            }),
            ("the race is gone", |now| {
                let wait = "  await sleep(10); // hexloop: io\n";
                let mut program = now.edited(wait, "");
                program.files[0].text = program.files[0].text.replace("  const old", &format!("{wait}  const old"));
                !has_race(&program)
            }),
        ],
    ),
    (
        "concurrency-limit",
        &[
            ("Nothing has been called for c yet", |now| now.printed() == ["start a", "start b"]),
            ("The first worker to be free", |now| now.state.running == now.printing("end b").state.running),
            ("as long as the slowest job", |now| now.clock_within(500..=515)),
        ],
    ),
    (
        "lag-monitor",
        &[
            ("every 50 ms", |now| matches!(now.event(), Event::Slept { micros: 40_000..=55_000, .. })),
            ("the monitor knows nothing", |now| now.printed() == ["at once, lag: false"] && now.state.at > 520_000),
            ("recorded the long gap", |now| now.printed().last() == Some(&"later, lag: true")),
        ],
    ),
    (
        "lost-context",
        &[
            ("so it has the store", |now| now.printed().last() == Some(&"immediate sees Ann")),
            ("runs inside the timer", |now| {
                now.runs_from(Queue::Timers) && now.output().contains(&"plain job sees undefined")
            }),
            ("took the store along", |now| now.printed().last() == Some(&"bound job sees Ann")),
        ],
    ),
];
