//! Labels for the timeline.

use hexloop_trace::{Bar, LaneKind, Role, Trace};

use crate::{Words, catalogue::say};

impl Words {
    pub fn lane(&self, lane: LaneKind) -> String {
        let name = match lane {
            LaneKind::Main => say!(self, "lane-main"),
            LaneKind::Loop(_) => say!(self, "lane-other-loop"),
            LaneKind::Thread(thread) => say!(self, "lane-thread", thread = thread + 1),
            LaneKind::Timers(_) => say!(self, "lane-timers"),
            LaneKind::Requests(_) => say!(self, "lane-requests"),
        };
        name.to_string()
    }

    /// Like [`Self::lane`], with the number of a worker or a child process.
    pub fn lane_in(&self, trace: &Trace, lane: LaneKind) -> String {
        if let LaneKind::Loop(thread) = lane { self.thread(trace.thread_name(thread)) } else { self.lane(lane) }
    }

    pub fn bar(&self, trace: &Trace, lane: LaneKind, bar: &Bar) -> String {
        let Some(task) = bar.task else { return say!(self, "bar-sleep").to_string() };
        match (lane, trace.task(task).job()) {
            // A worker's script runs later, in poll.
            (LaneKind::Loop(_), _) if trace.task(task).role == Role::Script && trace.user_code(task).is_none() => {
                say!(self, "timeline-start").to_string()
            }
            (LaneKind::Thread(_), Some(job)) => job.operation.clone(),
            (_, Some(_)) if trace.user_code(task).is_none() => self.queue(trace.task(task).queue),
            _ => self.task_title(trace, task),
        }
    }

    /// The timeline as JSON in Chrome's trace event format.
    pub fn chrome_trace(&self, trace: &Trace) -> String {
        trace.chrome_trace(|lane| self.lane_in(trace, lane), |lane, bar| self.bar(trace, lane, bar))
    }
}
