//! Who waits for each promise, from which a stack trace gets its `at async` frames.

use std::collections::BTreeMap;

use hexloop_trace::SiteId;

use super::call_stack::Token;

/// A promise's address, which a later promise may have again.
pub type PromiseId = usize;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Awaiter {
    /// A call that is suspended at this `await`.
    Call(Token, SiteId),
    /// The promise that `then` or `Promise.race` returned.
    Promise(PromiseId),
    /// `Promise.all` or its kin, which has the promise as its item at `index`.
    Combinator { name: String, index: usize, result: PromiseId },
    /// V8 follows none of them.
    Several,
}

#[derive(Default)]
pub(super) struct Awaiters {
    by_promise: BTreeMap<PromiseId, Awaiter>,
    newest: Option<PromiseId>,
}

impl Awaiters {
    /// `parent` is the promise whose `then` made it.
    pub fn promise_made(&mut self, promise: PromiseId, parent: Option<PromiseId>) {
        self.by_promise.remove(&promise);
        self.newest = Some(promise);
        if let Some(parent) = parent {
            self.add(parent, Awaiter::Promise(promise));
        }
    }

    pub fn newest_promise(&self) -> Option<PromiseId> {
        self.newest
    }

    pub fn add(&mut self, promise: PromiseId, awaiter: Awaiter) {
        self.by_promise.entry(promise).and_modify(|earlier| *earlier = Awaiter::Several).or_insert(awaiter);
    }

    /// Says who was really behind the one `then` that has just been called on `promise`.
    pub fn replace(&mut self, promise: PromiseId, awaiter: Awaiter) {
        if let Some(earlier @ Awaiter::Promise(_)) = self.by_promise.get_mut(&promise) {
            *earlier = awaiter;
        }
    }

    pub fn of(&self, promise: PromiseId) -> Option<&Awaiter> {
        self.by_promise.get(&promise)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_promise_at_a_reused_address_has_none_of_the_old_ones_awaiters() {
        let mut awaiters = Awaiters::default();
        awaiters.promise_made(2, Some(1));
        assert_eq!(awaiters.of(1), Some(&Awaiter::Promise(2)));
        awaiters.add(1, Awaiter::Call(7, 0));
        assert_eq!(awaiters.of(1), Some(&Awaiter::Several));
        awaiters.promise_made(1, None);
        assert_eq!(awaiters.of(1), None);
    }
}
