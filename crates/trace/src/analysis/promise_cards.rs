//! The promises that matter at one step, few enough to draw.

use crate::{CallId, Event, Maker, PromiseId, PromiseState, SiteId, StepId, Trace, Waiter};

/// With more promises than this, those that were made by the same code and are in the same state share a card.
pub const MOST_PROMISE_CARDS: usize = 12;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PromiseCards {
    /// In the order in which their promises were made.
    pub cards: Vec<PromiseCard>,
    /// How many promises matter but have no card.
    pub left_out: usize,
    /// The paused calls that have no promise, and so no card: a module's top level, and async generators.
    pub paused: Vec<PausedCall>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PromiseCard {
    /// For a group, its first.
    pub promise: PromiseId,
    /// How many promises it stands for.
    pub count: usize,
    pub state: PromiseState,
    /// The [`PromiseCard::promise`] of each card that it waits for.
    pub waits_for: Vec<PromiseId>,
    /// For the promise of an async call, the `await` that holds the call.
    pub paused_at: Option<SiteId>,
    /// For the promise of an async call, whether the call is on the stack.
    pub is_running: bool,
    /// For a combinator, how many of its items it has heard from, and how many it has.
    pub progress: Option<(u32, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PausedCall {
    pub call: CallId,
    pub at: Option<SiteId>,
    /// The [`PromiseCard::promise`] of the card that it waits for.
    pub waits_for: Option<PromiseId>,
}

impl Trace {
    /// It takes one pass over the promises and two over the waits.
    pub fn promise_cards(&self, step: StepId) -> PromiseCards {
        let mut shown = PromiseCards::default();
        let mut card_of = vec![None; self.promises.len()];
        for group in self.grouped(self.promises_that_matter(step), step, &mut shown.left_out) {
            for &member in &group {
                card_of[member as usize] = Some(shown.cards.len());
            }
            shown.cards.push(self.new_card(&group, step));
        }
        let heads: Vec<_> = shown.cards.iter().map(|card| card.promise).collect();
        for wait in self.waits.iter().filter(|wait| wait.from <= step) {
            let lasts = wait.covers(step);
            let awaited = wait.promise.and_then(|promise| card_of[promise as usize]).map(|card| heads[card]);
            let Some(waiter) = self.waiting_promise(wait.waiter) else {
                if let Waiter::Await(call) = wait.waiter
                    && lasts
                    && shown.paused.len() < MOST_PROMISE_CARDS
                {
                    shown.paused.push(PausedCall { call, at: wait.site, waits_for: awaited });
                }
                continue;
            };
            let Some(card) = card_of[waiter as usize].map(|card| &mut shown.cards[card]) else { continue };
            match wait.waiter {
                Waiter::Await(_) if lasts && waiter == card.promise => card.paused_at = wait.site,
                Waiter::Combinator(_) if card.count == 1 => {
                    let (heard, items) = card.progress.unwrap_or_default();
                    card.progress = Some((heard + u32::from(!lasts), items + 1));
                }
                _ => {}
            }
            if let Some(awaited) = awaited.filter(|_| lasts && card.state == PromiseState::Pending)
                && (awaited != card.promise || card.count == 1)
                && !card.waits_for.contains(&awaited)
            {
                card.waits_for.push(awaited);
            }
        }
        shown
    }

    /// The most cards that any step has, or a few more. The page can keep room for them.
    pub fn most_promise_cards(&self) -> usize {
        let mut changes = vec![0_i32; self.steps.len() + 1];
        for (promise, last) in self.promises.iter().zip(self.last_steps_that_matter()) {
            changes[promise.made as usize] += 1;
            changes[last.min(self.last_step()) as usize + 1] -= 1;
        }
        let (mut now, mut most) = (0, 0);
        for change in changes {
            now += change;
            most = most.max(now);
        }
        MOST_PROMISE_CARDS.min(most as usize)
    }

    /// Those that are pending or have just settled, that something has yet to hear from, or whose rejection nothing
    /// handles.
    pub fn promises_that_matter(&self, step: StepId) -> Vec<PromiseId> {
        let last_steps = self.last_steps_that_matter();
        let matters = |&id: &PromiseId| self.promise(id).made <= step && step <= last_steps[id as usize];
        (0..self.promises.len() as PromiseId).filter(matters).collect()
    }

    /// The promise that a waiter goes on to settle.
    pub fn waiting_promise(&self, waiter: Waiter) -> Option<PromiseId> {
        match waiter {
            Waiter::Then(promise) | Waiter::Combinator(promise) | Waiter::Follower(promise) => Some(promise),
            Waiter::Await(call) => self.call(call).promise,
        }
    }

    fn last_steps_that_matter(&self) -> Vec<StepId> {
        let mut last_heard = vec![None; self.promises.len()];
        for wait in &self.waits {
            if let Some(promise) = wait.promise {
                let heard = &mut last_heard[promise as usize];
                *heard = (*heard).max(Some(wait.until.unwrap_or(StepId::MAX)));
            }
        }
        let last_steps = self.promises.iter().zip(last_heard).map(|(promise, heard)| match &promise.settled {
            Some(settled) if heard.is_some() || !settled.rejected => {
                self.end_of_task(heard.unwrap_or(0).max(settled.step))
            }
            _ => StepId::MAX,
        });
        last_steps.collect()
    }

    /// The step that ends the task which runs at `step`.
    fn end_of_task(&self, step: StepId) -> StepId {
        match self.steps.get(step as usize) {
            Some(now) if now.event != Event::Finished => {
                now.task.map_or(step, |task| self.task(task).ended.unwrap_or(StepId::MAX).max(step))
            }
            _ => step,
        }
    }

    fn grouped(&self, promises: Vec<PromiseId>, step: StepId, left_out: &mut usize) -> Vec<Vec<PromiseId>> {
        if promises.len() <= MOST_PROMISE_CARDS {
            return promises.into_iter().map(|promise| vec![promise]).collect();
        }
        let likeness = |id| {
            let promise = self.promise(id);
            let function = match promise.maker {
                Maker::Call(call) => Some(self.call(call).function),
                _ => None,
            };
            (promise.site, promise.span.start, function, promise.maker.code(), promise.state_at(step))
        };
        // The promises that the step itself is about come first, so that they are never the ones left out.
        let chain = self.chain_at(step);
        let (near, far): (Vec<_>, Vec<_>) = promises.into_iter().partition(|&id| Some(self.promise(id).chain) == chain);
        let mut likenesses = Vec::new();
        let mut groups: Vec<Vec<PromiseId>> = Vec::new();
        for id in near.into_iter().chain(far) {
            let own = likeness(id);
            match likenesses.iter().position(|other| *other == own) {
                Some(group) => groups[group].push(id),
                None if groups.len() < MOST_PROMISE_CARDS => {
                    likenesses.push(own);
                    groups.push(vec![id]);
                }
                None => *left_out += 1,
            }
        }
        for group in &mut groups {
            group.sort_unstable();
        }
        groups.sort_unstable_by_key(|group| group[0]);
        groups
    }

    fn new_card(&self, group: &[PromiseId], step: StepId) -> PromiseCard {
        let promise = self.promise(group[0]);
        let is_running = match promise.maker {
            Maker::Call(call) => self.frames_at(step).any(|frame| self.frame(frame).call == Some(call)),
            _ => false,
        };
        PromiseCard {
            promise: group[0],
            count: group.len(),
            state: promise.state_at(step),
            waits_for: Vec::new(),
            paused_at: None,
            is_running,
            progress: None,
        }
    }
}
