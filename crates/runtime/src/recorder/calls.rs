//! Gives each call an identity that lasts across its suspensions.

use hexloop_trace::{CallId, Invocation, SiteId};

use super::{Moment, Recorder};

impl Recorder {
    /// The next step is the call's first. `depth` is that of the stack beneath it.
    pub fn begin_call(
        &mut self,
        function: SiteId,
        arguments: String,
        caller: Moment,
        depth: usize,
        is_async: bool,
    ) -> CallId {
        self.realise_unqueued();
        let id = self.recording.calls.len() as CallId;
        let promise = self.ledger.call_begins(id, is_async, caller.site, depth);
        self.recording.calls.push(Invocation {
            function,
            arguments,
            caller: caller.frame.and_then(|frame| self.recording.frames[frame as usize].call),
            began: self.next_step(),
            ended: None,
            promise,
            task: self.running,
        });
        id
    }

    pub fn caller_of(&self, call: CallId) -> Option<CallId> {
        self.recording.calls.get(call as usize)?.caller
    }

    /// The next step is the call's last. `statement` is the one that it ended in.
    pub fn end_call(&mut self, call: CallId, statement: SiteId) {
        self.recording.calls[call as usize].ended = Some(self.next_step());
        self.ledger.last_statements.insert(call, statement);
    }
}
