//! The first steps and the phases.

use hexloop_trace::{Event, Phase, Queue, Wake};

use crate::Claims;

pub const CLAIMS: &[Claims] = &[
    (
        "four-queues",
        &[
            ("This one goes to the timers", |now| now.queued().queue == Queue::Timers && now.printed().is_empty()),
            ("Four callbacks wait in four queues", |now| {
                let queues = [Queue::Timers, Queue::Check, Queue::Microtask, Queue::Tick];
                now.printed().is_empty() && queues.map(|queue| now.waiting(queue)) == [1; 4]
            }),
            ("the nextTick queue goes first", |now| now.printed() == ["nextTick"] && now.runs_from(Queue::Tick)),
            ("has still not started", |now| now.is_before_the_loop() && now.runs_from(Queue::Microtask)),
            ("beginning with timers", |now| now.is_in(Phase::Timers) && now.state.iteration == 1 && now.orders() == 2),
            ("waits for the check phase", |now| now.is_in(Phase::Check)),
            ("After it all queues are empty", |now| now.is_last_callback()),
            ("went by the timers with nothing to do", |now| now.is_in(Phase::Check) && !now.has_served(Queue::Timers)),
            ("comes round again", |now| now.state.iteration > now.printing("immediate").state.iteration),
        ],
    ),
    (
        "now-next-later",
        &[
            ("The immediate is queued first", |now| now.waiting(Queue::Check) == 1 && now.waiting(Queue::Tick) == 0),
            ("Plain code always runs to its end", |now| now.printed() == ["log"] && now.runs_from(Queue::Script)),
            ("still beats the immediate", |now| now.state.stack.len() == 1 && now.waiting(Queue::Check) == 1),
            ("The loop has reached check", |now| now.is_in(Phase::Check)),
        ],
    ),
    (
        "two-timers",
        &[
            ("at almost the same moment", |now| now.waiting(Queue::Timers) == 2 && now.clock_within(0..=2)),
            ("until the nearest deadline", |now| now.is_in(Phase::Poll) && now.clock_within(1000..=1005)),
            ("a little late", |now| now.is_in(Phase::Timers) && (1..5000).contains(&now.lateness())),
            ("The second is later still", |now| now.lateness() > now.printing("first").lateness()),
        ],
    ),
    (
        "one-thread",
        &[
            ("hands it to a pool thread", |now| now.queued().job().is_some()),
            ("The pool thread is still working", |now| now.busy_threads() == 1 && now.is_in(Phase::Timers)),
            ("through the poll phase", |now| now.is_in(Phase::Poll) && now.runs_from(Queue::Poll)),
        ],
    ),
    (
        "six-phases",
        &[
            ("Timers: ", |now| now.is_in(Phase::Timers)),
            ("usually empty, as it is here", |now| now.is_in(Phase::Pending) && now.waiting(Queue::Pending) == 0),
            ("Idle and prepare", |now| now.is_in(Phase::IdlePrepare)),
            ("Poll: ", |now| now.is_in(Phase::Poll)),
            ("straight after poll", |now| {
                now.is_in(Phase::Check) && now.state.iteration == now.printing("poll").state.iteration
            }),
            ("Close callbacks", |now| now.is_in(Phase::Close)),
        ],
    ),
    (
        "timer-threshold",
        &[
            ("the 50 ms one goes first", |now| now.task().delay_ms() == Some(50) && now.printed().len() == 1),
            ("falls due while this callback is busy", |now| now.has_due_timer() && now.task().delay_ms() == Some(50)),
            ("about 150 ms late", |now| (145_000..160_000).contains(&now.lateness())),
        ],
    ),
    (
        "interval-drift",
        &[
            ("The first beat is on time", |now| now.clock_within(200..=210)),
            ("past both 400 and 600 ms", |now| now.state.at > 600_000 && now.printed().len() == 1),
            ("only one runs", |now| now.clock_within(700..=710) && now.printed().len() == 2),
            ("200 ms after the late one", |now| now.clock_within(900..=910) && now.printed().len() == 3),
        ],
    ),
    (
        "pending-phase",
        &[
            ("it puts the callback off", |now| now.waiting(Queue::Pending) + now.waiting(Queue::Tick) > 0),
            ("from a tick, still within this phase", |now| now.is_in(Phase::Pending) && now.runs_from(Queue::Tick)),
            ("The immediate was queued earlier", |now| {
                now.is_in(Phase::Check) && now.task().queued < now.printing("pending").task().queued
            }),
        ],
    ),
    (
        "poll-phase",
        &[
            ("open, stat, read and close", |now| now.trace.tasks.iter().filter_map(|task| task.job()).count() == 4),
            ("before the file", |now| {
                let mut so_far = now.trace.steps[..now.state.step as usize].iter();
                now.printed() == ["immediate"] && !so_far.any(|step| matches!(step.event, Event::Slept { .. }))
            }),
            ("each trip needed a new one", |now| now.is_in(Phase::Poll) && now.state.iteration >= 4),
            ("Only the timer is left", |now| {
                now.holds() == [Some(8)] && matches!(now.event(), Event::Slept { woken_by: Wake::Timer, .. })
            }),
        ],
    ),
    (
        "timeout-or-immediate",
        &[
            ("from 0 to 1 ms away", |now| now.queued().due().unwrap() <= now.state.at + 1000),
            ("If the clock has ticked over by now", |now| {
                let has_ticked = now.trace.step(now.state.step + 1).stage == now.state.stage;
                now.orders() == 2 && has_ticked == now.prints_first("timeout", "immediate")
            }),
            ("in the first check phase either way", |now| now.is_in(Phase::Check) && now.state.iteration == 1),
        ],
    ),
    (
        "immediate-inside-io",
        &[
            ("while the loop is in poll", |now| {
                now.is_in(Phase::Poll) && [Queue::Timers, Queue::Check].map(|queue| now.waiting(queue)) == [1, 1]
            }),
            ("Check is the very next phase", |now| {
                now.is_in(Phase::Check) && now.state.iteration == now.trace.step(now.task().queued).iteration
            }),
            ("wait for the next iteration", |now| now.state.iteration > now.printing("immediate").state.iteration),
        ],
    ),
    (
        "socket-close",
        &[
            ("waiting in the close phase's queue", |now| {
                now.waiting(Queue::Close) > 0 && now.printed() == ["destroyed"]
            }),
            ("check comes before close", |now| now.is_in(Phase::Check) && now.waiting(Queue::Close) > 0),
            ("has let go of the socket", |now| now.is_in(Phase::Close)),
        ],
    ),
];
