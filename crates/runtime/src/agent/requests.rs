//! Who waits for a generator's next value, so that `at async` frames go on through `for await` and `next()`.

use hexloop_trace::SiteId;

use super::{
    Agent,
    awaiters::Awaiter,
    call_stack::{Call, Token},
};

#[derive(Clone, Copy)]
pub struct Request {
    /// The call whose `for await` asked, and the site of that loop. None if `next` was called by name.
    by_loop: Option<(Token, SiteId)>,
    /// Whether the one who asked is still beneath it on the stack.
    is_on_stack: bool,
}

impl Call {
    /// The call whose `for await` has asked this one for a value.
    pub(super) fn asking_loop(&self) -> Option<Token> {
        Some(self.request?.by_loop?.0)
    }
}

impl Agent {
    /// `call` is about to be pushed, as it begins or resumes.
    pub(super) fn follow_request(&self, call: &mut Call) {
        if call.has_resumed && !self.is_yield(call.site) {
            call.request = call.request.map(|request| Request { is_on_stack: false, ..request });
            return;
        }
        let iterating = self.stack.borrow().iterating;
        let is_loop = |asker: &Call| self.iterates_at(asker.site) && !self.is_yield(asker.site);
        let asker = iterating.filter(|asker| asker.token != call.token && is_loop(asker) && self.asks(asker, call));
        let by_loop = asker.map(|asker| (asker.token, asker.site));
        if by_loop.is_none() && self.is_generator(call.function) {
            // A call of `next` makes its promise just before the generator goes on.
            call.promise = self.awaiters.borrow().newest_promise().filter(|_| self.depth() > 0);
        } else if by_loop.is_none() {
            return;
        }
        call.request = Some(Request { by_loop, is_on_stack: true });
    }

    /// Who waits for the result of a call, or for its next value.
    pub(super) fn awaiter_of(&self, call: &Call) -> Option<Awaiter> {
        match call.request.and_then(|request| request.by_loop) {
            Some((token, site)) => Some(Awaiter::Call(token, site)),
            None => self.awaiters.borrow().of(call.promise?).cloned(),
        }
    }

    /// Who waits for the call that the running microtask has resumed, given the outermost call on the stack.
    pub(super) fn awaiter_beneath(&self, outermost: &Call) -> Option<Awaiter> {
        let resumed = match outermost.request.filter(|request| request.is_on_stack) {
            Some(request) => *self.stack.borrow().suspended().get(&request.by_loop?.0)?,
            None => *outermost,
        };
        self.awaiter_of(&resumed).filter(|_| resumed.has_resumed)
    }
}
