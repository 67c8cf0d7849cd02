//! Gives each call its frame in the trace.
//!
//! The hooks suspend a function at `yield*` or `for await` before it asks the iterator for a value. It is really on
//! the stack while a generator or a hand-written iterator works that value out, so its frame goes beneath theirs. The
//! same holds for an `await` that reads a `then` getter.

use hexloop_instrument::Fact;
use hexloop_trace::{SiteId, SiteKind};

use super::{
    Agent,
    call_stack::{Call, Token},
};

const ITERATOR_MAKERS: [&str; 2] = ["[Symbol.iterator]", "[Symbol.asyncIterator]"];
const ITERATOR_METHODS: [&str; 2] = ["next", "return"];

impl Agent {
    /// Says that a call has just suspended, on a value that may run the program's code before the call really leaves
    /// the stack.
    pub fn expect_iterator(&self, token: Token) {
        let call = self.stack.borrow().suspended().get(&token).copied();
        self.stack.borrow_mut().iterating = call;
    }

    /// `call` has returned. If it made an iterator, the call that asked for that goes on to ask it for a value.
    pub(super) fn return_to_asker(&self, call: &Call) {
        if let Some(asker) =
            call.asker.or(call.asking_loop()).filter(|_| self.is_named(call.function, &ITERATOR_MAKERS))
        {
            self.expect_iterator(asker);
        }
    }

    /// `call` is about to be pushed, as it begins or resumes.
    pub(super) fn give_frame(&self, call: &mut Call) {
        let iterating = self.stack.borrow_mut().iterating.take();
        if !self.world.is_recording() || self.is_spinning() {
            return;
        }
        let asker = iterating.filter(|asker| asker.token != call.token && self.asks(asker, call));
        call.asker = asker.map(|asker| asker.token);
        // With nobody to ask it, an async generator goes on in a microtask of its own.
        let is_asked = asker.is_some() || self.depth() > 0;
        let mut delegators = if is_asked { self.delegators_of(call) } else { Vec::new() };
        if let Some(asker) = asker.filter(|asker| self.is_yield(asker.site)) {
            delegators.clear();
            call.delegator = Some((asker.token, asker.site));
        }
        call.frame = self.record(|recorder, mut caller| {
            if let Some(asker) = asker {
                caller.frame = asker.frame;
                caller.site = Some(asker.site);
            }
            if recorder.has_room_for_frames(delegators.len()) {
                for outer in delegators.iter().rev() {
                    caller.frame = Some(recorder.add_frame(outer.function, outer.id, caller));
                    caller.site = Some(outer.site);
                }
            }
            recorder.add_frame(call.function, call.id, caller)
        });
    }

    /// The generators through whose `yield*` a call is resumed, the nearest first.
    fn delegators_of(&self, call: &Call) -> Vec<Call> {
        let mut delegators = Vec::new();
        if !self.is_yield(call.site) {
            return delegators;
        }
        let stack = self.stack.borrow();
        let mut link = call.delegator;
        while let Some((token, site)) = link
            && let Some(&outer) = stack.suspended().get(&token).filter(|outer| outer.site == site)
            && delegators.len() < stack.suspended().len()
        {
            delegators.push(outer);
            link = outer.delegator;
        }
        delegators
    }

    /// Whether the suspension of `asker` can be what runs `call`.
    pub(super) fn asks(&self, asker: &Call, call: &Call) -> bool {
        if self.iterates_at(asker.site) {
            self.is_generator(call.function)
                || [&ITERATOR_MAKERS, &ITERATOR_METHODS].iter().any(|names| self.is_named(call.function, *names))
        } else {
            !self.is_yield(asker.site) && !call.has_resumed && self.is_named(call.function, &["then"])
        }
    }

    fn is_named(&self, function: SiteId, names: &[&str]) -> bool {
        self.world.sources().get(function).is_some_and(|site| names.contains(&site.label.as_str()))
    }

    pub(super) fn is_yield(&self, site: SiteId) -> bool {
        self.world.sources().is_kind(site, SiteKind::Yield)
    }

    pub(super) fn iterates_at(&self, site: SiteId) -> bool {
        matches!(self.world.sources().fact(site), Some(Fact::Iterates))
    }

    pub(super) fn is_generator(&self, function: SiteId) -> bool {
        matches!(self.world.sources().fact(function), Some(Fact::Function(fact)) if fact.is_generator)
    }
}
