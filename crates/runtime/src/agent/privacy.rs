//! Marks in the journal the work that the program cannot see, so that a search need not try it in every order.

use std::{
    collections::BTreeMap,
    hash::{DefaultHasher, Hash, Hasher},
};

use hexloop_core::Action;

use super::{
    Agent,
    awaiters::{Awaiter, PromiseId},
};
use crate::{Mark, Use};

#[derive(Default)]
pub(super) struct Privacy {
    /// How often the program's code had called a hook when this stretch of work began.
    hook_calls: u64,
    /// The work is private as long as the run's count of callbacks does not pass this.
    most_callbacks: Option<u64>,
    is_draining: bool,
    /// The pending promises of file operations, each with the promise of the first `Promise.all` that was given it.
    members: BTreeMap<PromiseId, Option<PromiseId>>,
    /// By the promise that `Promise.all` returned.
    groups: BTreeMap<PromiseId, Group>,
    groups_made: u32,
}

struct Group {
    number: u32,
    pending: u32,
}

impl Agent {
    /// Says that the running code uses a part of the disk.
    pub fn note_use(&self, how: Use, name: &str) {
        let mut resource = DefaultHasher::new();
        name.hash(&mut resource);
        self.mark(Mark::Used { resource: resource.finish() as u32, how });
    }

    /// Says that the running callback has changed nothing but the disk and its own operation.
    pub fn keep_private(&self) {
        self.privacy.borrow_mut().most_callbacks = Some(self.world.budget.borrow().callbacks());
    }

    pub fn expect_settling(&self, promise: PromiseId) {
        self.privacy.borrow_mut().members.insert(promise, None);
    }

    /// Call it just before settling a promise that was [expected](Self::expect_settling), after nothing but hops.
    pub fn note_settling(&self, promise: PromiseId, is_private: bool) {
        let mut privacy = self.privacy.borrow_mut();
        let Some(Some(result)) = privacy.members.remove(&promise) else { return };
        let Some(group) = privacy.groups.get_mut(&result) else { return };
        let joined = Mark::Joined { group: group.number, pending: group.pending };
        group.pending -= 1;
        if group.pending == 0 {
            privacy.groups.remove(&result);
        }
        let has_one_awaiter = matches!(self.awaiters.borrow().of(promise), Some(Awaiter::Combinator { .. }));
        let budget = self.world.budget.borrow();
        if is_private && has_one_awaiter && privacy.is_draining && privacy.hook_calls == budget.hook_calls() {
            // The one microtask that follows stores the value for `Promise.all`.
            privacy.most_callbacks = Some(budget.callbacks() + 1);
            drop((privacy, budget));
            self.flush_unspent();
            self.mark(Mark::Private);
            self.mark(joined);
        }
    }

    /// Only `all` and `allSettled` give the same result in whatever order their promises are fulfilled.
    pub(super) fn note_combined(&self, promise: PromiseId, combinator: &Awaiter) {
        let Awaiter::Combinator { name, result, .. } = combinator else { return };
        let privacy = &mut *self.privacy.borrow_mut();
        if let ("all" | "allSettled", Some(group @ None)) = (name.as_str(), privacy.members.get_mut(&promise)) {
            *group = Some(*result);
            privacy.groups_made += u32::from(!privacy.groups.contains_key(result));
            privacy.groups.entry(*result).or_insert(Group { number: privacy.groups_made, pending: 0 }).pending += 1;
        }
    }

    pub(super) fn end_turn(&self) {
        let (privacy, budget) = (self.privacy.borrow(), self.world.budget.borrow());
        let ran_nothing_else = privacy.most_callbacks.is_some_and(|most| budget.callbacks() <= most);
        if ran_nothing_else && privacy.hook_calls == budget.hook_calls() {
            self.mark(Mark::Private);
        }
    }

    /// A drain that finds nothing to run is private.
    pub(super) fn begin_turn(&self, action: Action) {
        let (mut privacy, budget) = (self.privacy.borrow_mut(), self.world.budget.borrow());
        privacy.hook_calls = budget.hook_calls();
        privacy.is_draining = action == Action::Drain;
        privacy.most_callbacks = privacy.is_draining.then(|| budget.callbacks());
    }

    fn mark(&self, mark: Mark) {
        self.world.choices.borrow_mut().mark(mark);
    }
}
