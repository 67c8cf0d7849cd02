//! What each thread of a run is doing at the cursor.

use hexloop_trace::{Event, Stage, StepId, ThreadId, Trace};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    /// Nothing has asked for it yet.
    Absent,
    Starting,
    Running,
    Waiting,
    /// It goes on, but its steps have reached their limit.
    Unrecorded,
    Ended,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ThreadGlance {
    pub thread: ThreadId,
    pub activity: Activity,
    /// None until it has begun, and once that is no longer known.
    pub stage: Option<Stage>,
    /// Whether the cursor's step is its own.
    pub is_in_focus: bool,
    /// The step that brings it into focus: its latest, or else its first.
    pub step: Option<StepId>,
}

/// Empty for a run with one thread.
pub fn thread_glances(trace: &Trace, cursor: StepId) -> Vec<ThreadGlance> {
    let now = trace.steps.get(cursor as usize).map_or(0, |step| step.at);
    let glance = |(thread, own): (ThreadId, &hexloop_trace::Thread)| {
        let latest = trace.latest_step_of(thread, cursor).filter(|_| !trace.steps.is_empty());
        let next = trace.next_step_of(thread, cursor + 1);
        let next_event = next.map(|next| &trace.step(next).event);
        let is_in_focus = trace.thread_of_step(cursor) == thread;
        let activity = match latest.map(|step| trace.step(step)) {
            _ if own.ended.is_some_and(|ended| ended < now) => Activity::Ended,
            None if now < own.requested => Activity::Absent,
            _ if trace.is_end_of_run(cursor) && matches!(trace.ending, hexloop_trace::Ending::Exited { .. }) => {
                Activity::Ended
            }
            None => Activity::Starting,
            Some(step) if step.event == Event::Finished && !trace.is_end_of_run(cursor) => Activity::Ended,
            Some(_) if own.truncated && next_event.is_none_or(|event| *event == Event::Finished) => {
                Activity::Unrecorded
            }
            Some(step)
                if step.task.is_none() && matches!(next_event, None | Some(Event::Slept { .. } | Event::Finished)) =>
            {
                Activity::Waiting
            }
            Some(_) => Activity::Running,
        };
        let stage = latest.filter(|_| matches!(activity, Activity::Running | Activity::Waiting));
        ThreadGlance {
            thread,
            activity,
            stage: stage.map(|step| trace.step(step).stage),
            is_in_focus,
            step: latest.or(next),
        }
    };
    if trace.steps.is_empty() { Vec::new() } else { (0..).zip(&trace.threads.all).map(glance).collect() }
}
