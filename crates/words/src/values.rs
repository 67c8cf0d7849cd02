//! Why a printed value is what it is, and why there may be no values to show.

use hexloop_trace::{Access, LateRead, LostStore, SiteKind, StepId, Trace};

use crate::{Sentence, Words, catalogue::say, promises::named_call};

impl Words {
    /// Such as "Why is `i` 3 here?"
    pub fn late_read_title(&self, late: &LateRead<'_>) -> Sentence {
        say!(self, "late-value-title", name = &late.read.name, value = &late.read.value)
    }

    pub fn late_read(&self, trace: &Trace, late: &LateRead<'_>) -> Sentence {
        let LateRead { read, task, earlier, write } = *late;
        // Only a write by the call that made the callback is the loop's own.
        let is_by_loop = read.is_loop_var && write.call == earlier.call && write.call != read.call;
        say!(
            self,
            if is_by_loop { "late-value-loop" } else { "late-value" },
            name = &read.name,
            value = &read.value,
            earlier = &earlier.value,
            task = self.task_name(trace, task),
            writer = self.writer(trace, write),
            place = self.place_in_file(trace, write.file, Some(write.span.line))
        )
    }

    /// Which callback began without the store of the code that made it.
    pub fn lost_store(&self, trace: &Trace, lost: &LostStore) -> Sentence {
        let callback = trace.call(lost.callback);
        let called_from = trace.step(callback.began).frame.and_then(|frame| trace.frame(frame).called_from);
        say!(
            self,
            "store-lost",
            store = &lost.value,
            made = self.place(trace, Some(callback.function)),
            direct = callback.caller.is_some() && called_from.is_some(),
            called = self.place(trace, called_from)
        )
    }

    /// Why `hexloop state` has nothing to show for a step.
    pub fn missing_state(&self, trace: &Trace, step: StepId) -> Sentence {
        let id = match trace.steps.get(step as usize) {
            Some(_) => "state-unknown",
            None if trace.steps.is_empty() => "state-no-steps",
            None if trace.truncated => "state-past-recording",
            None => "state-no-step",
        };
        // A step is typed as a plain number, so it gets no separators.
        say!(self, id, step = step.to_string(), last = trace.last_step().to_string(), ending = self.ending(trace))
    }

    fn writer(&self, trace: &Trace, write: &Access) -> Sentence {
        let Some(call) = write.call else { return say!(self, "late-value-writer") };
        let function = trace.site(trace.call(call).function);
        match named_call(trace, call) {
            Some(name) => say!(self, "name-code-of-function", name = name),
            None if function.kind == SiteKind::File && function.file == 0 => say!(self, "name-script"),
            None => say!(self, "late-value-writer"),
        }
    }
}
