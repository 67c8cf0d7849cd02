//! Why a write shows the value that it does, where that is not the value that there was when its callback was queued.

use crate::{Access, AccessKind, AccessLog, Event, StepId, TaskId, Trace};

/// A statement that prints reads something that changed while its callback waited.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LateRead<'a> {
    pub read: &'a Access,
    /// The task that waited.
    pub task: TaskId,
    /// The last access before the wait began, which has the value of that time.
    pub earlier: &'a Access,
    /// The write that gave the value that was read.
    pub write: &'a Access,
}

impl AccessLog {
    /// `write` indexes [`Trace::output`]. The log must be the one that no watch narrows.
    pub fn late_reads<'a>(&'a self, trace: &Trace, write: usize) -> Vec<LateRead<'a>> {
        let Some((printed, task)) = trace.output.get(write).and_then(|output| output.step.zip(output.task)) else {
            return Vec::new();
        };
        let print = trace.step(printed);
        let begins = |&step: &StepId| {
            let step = trace.step(step);
            step.frame == print.frame && matches!(step.event, Event::Statement | Event::Resumed)
        };
        let (Some(frame), Some(began)) = (print.frame, (0..printed).rfind(begins)) else { return Vec::new() };
        let mut found: Vec<LateRead<'a>> = Vec::new();
        for (index, read) in self.accesses.iter().enumerate() {
            if read.kind == AccessKind::Read
                && (began..printed).contains(&read.step)
                && read.call == trace.frame(frame).call
                && found.iter().all(|late| late.read.subject != read.subject)
            {
                found.extend(late_read(trace, task, read, &self.accesses[..index]));
            }
        }
        found
    }
}

fn late_read<'a>(trace: &Trace, task: TaskId, read: &'a Access, before: &'a [Access]) -> Option<LateRead<'a>> {
    let started = trace.task(task).started?;
    // A promise's callback waits from its `then` or `await` on, which is before it is queued.
    let since = trace.wait_ended_by(task).map_or(trace.task(task).queued, |wait| wait.from);
    let history = || before.iter().rev().filter(|access| access.subject == read.subject);
    let write = history().find(|access| access.kind != AccessKind::Read)?;
    let earlier = history().find(|access| access.step < since)?;
    let is_late = (since..started).contains(&write.step) && write.value == read.value && earlier.value != read.value;
    is_late.then_some(LateRead { read, task, earlier, write })
}
