//! The myths.

use hexloop_tests::run_recorded;
use hexloop_trace::{Event, ModuleKind, NodeVersion, Phase, Queue, Stage, Stream};

use crate::Claims;

pub const CLAIMS: &[Claims] = &[
    (
        "myth-between-phases",
        &[
            ("this one check phase", |now| now.state.iteration == now.printing("second").state.iteration),
            ("The phase is not over", |now| now.is_in(Phase::Check) && now.waiting(Queue::Check) == 1),
            ("The promise callback is next", |now| now.output()[now.state.printed] == "promise"),
            ("they run after every callback", |now| now.printed().len() == 4),
            ("up to Node 10", |now| now.stdout_on(NodeVersion::V10).ends_with("immediate\ntick\npromise\n")),
        ],
    ),
    (
        "myth-timeout-first",
        &[
            ("no such thing as a 0 ms timer", |now| now.queued().delay_ms() == Some(1)),
            ("only the timers that are due", |now| now.is_in(Phase::Timers) && now.state.iteration == 1),
            ("it is a race", |now| now.orders() == 2),
            ("the myth looks true", |now| {
                let program = now.edited("'immediate'));", "'immediate'));\nconsole.log('end');");
                run_recorded(&program).text(Stream::Stdout) == "end\ntimeout\nimmediate\n"
            }),
        ],
    ),
    (
        "myth-script-in-poll",
        &[
            ("before the loop has started", |now| now.is_before_the_loop()),
            ("the timer goes first", |now| now.printed() == ["timeout"] && now.state.iteration == 1),
            ("there it does run in poll", |now| {
                let runs_in_poll = |node| {
                    let steps = now.under(node, ModuleKind::Module).steps;
                    steps.iter().find(|step| step.event == Event::Statement).unwrap().stage == Stage::Loop(Phase::Poll)
                };
                let versions =
                    [NodeVersion::V18, NodeVersion::V20, NodeVersion::V22, NodeVersion::V24, NodeVersion::V26];
                versions.map(runs_in_poll) == [true, true, false, false, false]
            }),
        ],
    ),
    (
        "myth-refused-in-pending",
        &[
            ("from a tick, still within poll", |now| {
                now.is_in(Phase::Poll) && now.runs_from(Queue::Tick) && !now.has_served(Queue::Pending)
            }),
            ("Check comes first", |now| now.prints_first("check", "poll")),
            ("False for TCP on Linux", |now| !now.has_served(Queue::Pending)),
        ],
    ),
    (
        "myth-phase-limit",
        &[
            ("2000 immediates are still waiting", |now| now.has_due_timer() && now.waiting(Queue::Check) == 2000),
            ("every one of them ran first", |now| now.printed() == ["timer after 2000"]),
        ],
    ),
    (
        "myth-close-exits",
        &[
            ("Here it has nothing to do", |now| now.is_in(Phase::Close) && now.waiting(Queue::Close) == 0),
            ("after the loop, in no phase", |now| now.state.stage == Stage::BeforeExit),
            ("the spy was never called", |now| !now.output().contains(&"process.exit")),
            ("would also have skipped beforeExit", |now| {
                let spy = "process.exit = () => console.log('process.exit');";
                now.node_prints_after(spy, "setImmediate(() => process.exit());").unwrap() == "exit\n"
            }),
        ],
    ),
];
