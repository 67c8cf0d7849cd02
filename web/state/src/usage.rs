//! How much of the loop a whole run uses. The stage shares its room by this, and so holds still while the run plays.

use hexloop_trace::{Callbacks, Detail, Event, Frame, Hold, HoldKind, Queue, TaskId, Trace};

/// No list is given room for more items than this.
const MOST_ROWS: usize = 6;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    /// The most items that each queue of the layout holds at once.
    longest: Vec<(Queue, usize)>,
    pub stack_rows: usize,
    pub has_pool: bool,
    pub has_sockets: bool,
    /// How many kinds of thing keep the process alive at some time.
    pub kinds_of_hold: usize,
}

impl Usage {
    pub fn of(trace: &Trace, callbacks: Callbacks) -> Self {
        let depth = |frame: &Frame| {
            std::iter::successors(Some(frame), |frame| Some(trace.frame(frame.caller?))).take(MOST_ROWS).count()
        };
        let mut kinds: Vec<HoldKind> = Vec::new();
        for hold in &trace.holds {
            if !kinds.contains(&hold.kind) {
                kinds.push(hold.kind);
            }
        }
        Self {
            longest: trace.layout.queues().map(|queue| (queue, longest(trace, queue, callbacks))).collect(),
            stack_rows: trace.frames.iter().map(depth).max().unwrap_or(1),
            has_pool: trace.layout.has_pool && trace.tasks.iter().any(|task| task.job().is_some()),
            has_sockets: trace.holds.iter().chain(&trace.idle_handles).any(is_socket),
            kinds_of_hold: kinds.len(),
        }
    }

    /// 0 for a queue that the run never uses.
    pub fn rows(&self, queue: Option<Queue>) -> usize {
        self.longest.iter().find(|(own, _)| Some(*own) == queue).map_or(0, |(_, rows)| *rows)
    }
}

/// Whether a task is drawn in its queue. A pool trip always is, since it stands for a call that the program made.
pub fn is_listed(trace: &Trace, task: TaskId, callbacks: Callbacks) -> bool {
    callbacks == Callbacks::All || trace.task(task).job().is_some() || !trace.is_internal(task)
}

pub fn is_socket(hold: &Hold) -> bool {
    matches!(hold.kind, HoldKind::Server | HoldKind::Socket)
}

/// Whether a task is in a queue at some time. One that is not ready at once starts in the layout's waiting room.
fn passes_through(trace: &Trace, task: TaskId, queue: Queue) -> bool {
    let task = trace.task(task);
    let waits = || matches!(task.detail, Detail::Response { .. }) || task.due() > Some(trace.step(task.queued).at);
    task.queue == queue || (trace.layout.waiting_room == Some(queue) && waits())
}

/// A phase goes on showing the task that it runs, while a drained queue hands it to the stack.
fn longest(trace: &Trace, queue: Queue, callbacks: Callbacks) -> usize {
    let keeps_running_task = trace.layout.phase_serving(queue).is_some();
    let (mut length, mut longest) = (0_usize, 0);
    for step in &trace.steps {
        let (task, joins) = match step.event {
            Event::Queued(task) => (task, true),
            Event::Cancelled(task) => (task, false),
            Event::Ended(task) if keeps_running_task => (task, false),
            Event::Started(task) if !keeps_running_task => (task, false),
            _ => continue,
        };
        if passes_through(trace, task, queue) && is_listed(trace, task, callbacks) {
            length = if joins { length + 1 } else { length.saturating_sub(1) };
            longest = longest.max(length);
        }
        if longest == MOST_ROWS {
            break;
        }
    }
    longest
}
