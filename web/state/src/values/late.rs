//! Why a line prints the value that it does, where the value changed while the line's callback was waiting.

use hexloop_trace::{Access, AccessKind, AccessLog, Event, Trace};

/// A value that a printing statement read, and that was another when its callback was queued.
#[derive(Clone, Debug, PartialEq)]
pub struct LateChange<'a> {
    pub read: &'a Access,
    /// The last write before the callback was queued.
    pub earlier: &'a Access,
    /// The last write before the read. The callback was still waiting then.
    pub write: &'a Access,
}

impl<'a> LateChange<'a> {
    /// `write` is an index into the trace's output, and `log` holds all that is shared.
    pub fn behind(trace: &Trace, log: &'a AccessLog, write: usize) -> Option<Self> {
        let output = trace.output.get(write).filter(|_| log.complete)?;
        let (printed, task) = (output.step?, trace.task(output.task?));
        let waiting = task.queued..task.started?;
        let begins_print = |&id: &u32| trace.step(id).event == Event::Statement && trace.step(id).site == output.site;
        let statement = (waiting.end..printed).rfind(begins_print)?;

        let is_read_by_print = |access: &Access| {
            access.kind == AccessKind::Read && access.site == output.site && (statement..printed).contains(&access.step)
        };
        let change_behind = |index: usize| {
            let read = &log.accesses[index];
            let before = log.accesses[..index].iter().rev();
            let mut writes = before.filter(|access| access.subject == read.subject && access.kind != AccessKind::Read);
            let write = writes.next().filter(|write| waiting.contains(&write.step) && write.value == read.value)?;
            let earlier = writes.find(|earlier| earlier.step < waiting.start)?;
            // An object may have changed inside since it was written, so its preview from then proves nothing.
            let is_plain = |access: &Access| !access.value.ends_with(['}', ']']);
            (earlier.value != read.value && is_plain(earlier) && is_plain(read)).then_some(Self {
                read,
                earlier,
                write,
            })
        };
        (0..log.accesses.len()).filter(|&index| is_read_by_print(&log.accesses[index])).find_map(change_behind)
    }
}
