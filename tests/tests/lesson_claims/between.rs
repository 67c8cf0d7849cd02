//! What happens between callbacks, and what modules, versions and the exit change.

use hexloop_tests::run_recorded;
use hexloop_trace::{Ending, ModuleKind, NodeVersion, Queue, Stage, Stream};

use crate::Claims;

pub const CLAIMS: &[Claims] = &[
    (
        "ticks-and-promises",
        &[
            ("the nextTick queue goes first", |now| now.printed() == ["tick 1"] && now.waiting(Queue::Microtask) == 1),
            ("It still goes first", |now| now.task().queued > now.printing("promise 1").task().queued),
            ("A tick is waiting", |now| now.waiting(Queue::Tick) == 1 && now.runs_from(Queue::Microtask)),
            ("go back to the ticks", |now| now.runs_from(Queue::Tick) && now.waiting(Queue::Microtask) == 0),
        ],
    ),
    (
        "await-hops",
        &[
            ("The first hidden hop", |now| now.task().hop.is_some() && now.printed().is_empty()),
            ("takes one hop", |now| now.prints_first("returned a value", "hop 1")),
            ("The second hidden hop", |now| now.task().hop.is_some() && now.printed().last() == Some(&"hop 1")),
            ("arrives on the third hop", |now| now.printed().contains(&"hop 2") && !now.printed().contains(&"hop 3")),
            ("and it takes two", |now| {
                now.node_prints_after("return value()", "return await value()")
                    .unwrap()
                    .contains("1\nreturned a promise\nhop 2")
            }),
        ],
    ),
    (
        "starvation",
        &[
            ("the queue is never empty", |now| now.runs_from(Queue::Tick) && now.waiting(Queue::Tick) == 1),
            ("the loop has not even started", |now| {
                let ticks = now.trace.tasks.iter().filter(|task| task.queue == Queue::Tick && task.callback.is_some());
                now.is_before_the_loop() && ticks.count() == 1000
            }),
            ("The timer was due all along", |now| now.printing("script done").has_due_timer()),
            ("the loop turns between the rounds", |now| {
                let printed = now.node_prints_after("process.nextTick(again)", "setImmediate(again)").unwrap();
                printed.ends_with("timer, at last\nticks done\n")
            }),
        ],
    ),
    (
        "es-modules",
        &[
            ("inside a microtask", |now| now.runs_from(Queue::Microtask)),
            ("before it looks at the ticks", |now| now.runs_from(Queue::Microtask) && now.waiting(Queue::Tick) > 0),
            ("Only the top level is affected", |now| {
                let mut program = now.edited("process.nextTick", "setImmediate(() => { process.nextTick");
                program.files[0].text += "});";
                program.settings.module = ModuleKind::Module;
                run_recorded(&program).text(Stream::Stdout) == "module\ntick\npromise\n"
            }),
        ],
    ),
    (
        "node-11",
        &[
            ("that would run next", |now| now.stdout_on(NodeVersion::V18).starts_with("immediate 1\npromise 1\n")),
            ("Node 10 leaves it waiting", |now| now.waiting(Queue::Microtask) == 1),
            ("after every callback", |now| now.stdout_on(NodeVersion::V24).ends_with("1\nimmediate 2\npromise 2\n")),
        ],
    ),
    (
        "node-20",
        &[
            ("does not keep the process alive", |now| !now.printing("extra").holds().contains(&Some(5))),
            ("Nothing is, so it exits", |now| {
                now.holds().is_empty() && !now.stdout_on(NodeVersion::V18).contains("extra")
            }),
            ("gets a last turn", |now| {
                now.runs_from(Queue::Timers) && now.stdout_on(NodeVersion::V20).contains("extra")
            }),
        ],
    ),
    (
        "why-it-exits",
        &[
            ("Only the timer on line 3", |now| now.holds() == [Some(3)]),
            ("Nothing holds it now", |now| now.holds().is_empty() && now.state.stage == Stage::BeforeExit),
            ("started the loop again", |now| now.state.iteration > now.printing("beforeExit").state.iteration),
            ("with the promise still pending", |now| {
                now.state.stage == Stage::Exit && !now.output().contains(&"never")
            }),
            ("a process that never ends", |now| {
                matches!(run_recorded(&now.edited(".unref()", "")).ending, Ending::LimitReached { .. })
            }),
        ],
    ),
];
