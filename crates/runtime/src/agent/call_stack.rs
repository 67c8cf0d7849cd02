//! The program's call stack, as the hooks report it.

use std::collections::BTreeMap;

use hexloop_diagnose::Activation;
use hexloop_trace::{CallId, FrameId, SiteId};

use super::{awaiters::PromiseId, requests::Request};
use crate::engine::Kept;

/// Names one call, from its entry hook on.
pub type Token = u32;

#[derive(Clone, Copy)]
pub struct Call {
    pub token: Token,
    pub function: SiteId,
    /// The statement that it is at, or the `await` or `yield`.
    pub site: SiteId,
    /// The statement that it is in.
    pub statement: SiteId,
    /// The generator whose `yield*` runs this one, and the site of that `yield*`.
    pub delegator: Option<(Token, SiteId)>,
    /// The call that had just suspended when it began or resumed, and is still beneath it.
    pub asker: Option<Token>,
    /// None unless the trace shows it.
    pub frame: Option<FrameId>,
    /// Its place among the calls of the trace.
    pub id: Option<CallId>,
    /// The object that it was called on, if that is known.
    pub receiver: Option<Kept>,
    /// The promise of an async function's result.
    pub promise: Option<PromiseId>,
    pub has_resumed: bool,
    /// For a generator or an iterator's method: who waits for the value that it is working out.
    pub request: Option<Request>,
}

impl Call {
    pub fn activation(&self) -> Activation {
        Activation { function: self.function, site: self.site }
    }
}

#[derive(Default)]
pub(super) struct CallStack {
    calls: Vec<Call>,
    suspended: BTreeMap<Token, Call>,
    last_token: Token,
    last_statement: Option<SiteId>,
    /// The call that has just suspended on something that it may yet call, until anything else happens.
    pub iterating: Option<Call>,
}

impl CallStack {
    /// A call of `function` that is yet to be pushed.
    pub fn new_call(&mut self, function: SiteId) -> Call {
        self.last_token += 1;
        let token = self.last_token;
        Call {
            token,
            function,
            site: function,
            statement: function,
            delegator: None,
            asker: None,
            frame: None,
            id: None,
            receiver: None,
            promise: None,
            has_resumed: false,
            request: None,
        }
    }

    pub fn push(&mut self, call: Call) {
        self.calls.push(call);
    }

    pub fn pop(&mut self) -> Option<Call> {
        self.iterating = None;
        self.calls.pop()
    }

    /// Sets aside the call on top, until [`Self::take_suspended`] asks for it.
    pub fn suspend(&mut self) -> Call {
        let call = self.calls.pop().expect("a call is running");
        self.suspended.insert(call.token, call);
        call
    }

    pub fn take_suspended(&mut self, token: Token) -> Option<Call> {
        self.suspended.remove(&token).map(|call| Call { has_resumed: true, ..call })
    }

    /// Says that the call on top has reached `site`.
    pub fn move_to(&mut self, site: SiteId) {
        self.iterating = None;
        self.last_statement = Some(site);
        self.calls.last_mut().expect("a call is running").site = site;
    }

    /// Says that the call on top is in this statement, whether it begins or goes on.
    pub fn set_statement(&mut self, site: SiteId) {
        let call = self.calls.last_mut().expect("a call is running");
        call.site = site;
        call.statement = site;
    }

    /// Outermost first.
    pub fn calls(&self) -> &[Call] {
        &self.calls
    }

    pub fn suspended(&self) -> &BTreeMap<Token, Call> {
        &self.suspended
    }

    pub fn top(&self) -> Option<Token> {
        self.calls.last().map(|call| call.token)
    }

    pub fn contains(&self, token: Token) -> bool {
        self.calls.iter().any(|call| call.token == token)
    }

    /// The frame and the site of the call on top.
    pub fn position(&self) -> (Option<FrameId>, Option<SiteId>) {
        self.calls.last().map_or((None, None), |call| (call.frame, Some(call.site)))
    }

    /// The statement that began last, even if its call has ended.
    pub fn last_statement(&self) -> Option<SiteId> {
        self.last_statement
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_suspended_call_leaves_its_caller_in_place_and_resumes_where_it_was() {
        let mut stack = CallStack::default();
        let [caller, callee] = [10, 20].map(|function| stack.new_call(function));
        stack.push(caller);
        stack.move_to(11);
        stack.push(callee);
        stack.move_to(21);
        stack.suspend();
        assert_eq!((stack.position().1, stack.last_statement()), (Some(11), Some(21)));
        assert!(!stack.contains(callee.token));

        let resumed = stack.take_suspended(callee.token).unwrap();
        assert_eq!((resumed.site, resumed.has_resumed), (21, true));
        assert!(stack.take_suspended(callee.token).is_none());
    }
}
