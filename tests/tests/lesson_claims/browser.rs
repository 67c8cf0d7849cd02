//! The browser.

use hexloop_trace::{NodeVersion, Phase, Queue};

use crate::{Claims, moment::Moment};

/// The texts that the frames have drawn by a step.
fn drawn(now: &Moment, step: u32) -> Vec<String> {
    now.trace.paint_at(step).iter().flat_map(|paint| &paint.nodes).map(|node| node.text.trim().to_owned()).collect()
}

pub const CLAIMS: &[Claims] = &[
    (
        "browser-vs-node",
        &[
            ("waits outside the task queue", |now| now.waiting(Queue::Timers) == 1 && now.waiting(Queue::Task) == 0),
            ("joins the task queue at once", |now| now.waiting(Queue::Task) == 1),
            ("before the next timer", |now| now.runs_from(Queue::Microtask) && now.prints_first("promise", "1 ms")),
            ("set first runs last", |now| {
                now.is_last_callback() && now.stdout_on(NodeVersion::V24).starts_with("script\n1 ms\n")
            }),
        ],
    ),
    (
        "real-click",
        &[
            ("a microtask is still waiting", |now| now.state.stack.len() == 2 && now.waiting(Queue::Microtask) == 1),
            ("Only when the script has ended", |now| now.state.stack.len() == 1 && now.printed().len() == 3),
            ("nothing is beneath it", |now| now.state.stack.len() == 1 && now.is_in(Phase::Task)),
            ("before the click bubbles up", |now| now.prints_first("real microtask", "real click on box")),
        ],
    ),
    (
        "frames-and-timers",
        &[
            ("joins no task queue", |now| now.queued().queue == Queue::Frame),
            ("no task can come in between", |now| {
                now.printed().ends_with(&["frame: first", "frame: second"]) && now.waiting(Queue::Task) > 0
            }),
            ("after that frame has ended", |now| now.state.iteration > now.printing("frame: second").state.iteration),
        ],
    ),
    (
        "frozen-page",
        &[
            ("the screen still says", |now| drawn(now, now.state.step).contains(&"ready".to_owned())),
            ("For 300 ms no frame can come", |now| now.waiting(Queue::Frame) == 1 && now.state.at >= 299_000),
            ("Nobody ever sees", |now| {
                let has_seen = |step| drawn(now, step).contains(&"working…".to_owned());
                now.printed() == ["the task ends", "the frame sees done"] && !(0..=now.trace.last_step()).any(has_seen)
            }),
        ],
    ),
];
