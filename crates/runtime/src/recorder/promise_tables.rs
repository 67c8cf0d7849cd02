//! Turns the ledger into the trace's tables: the program's promises, the waits for them, and the hidden hops.

use hexloop_trace::{Hop, HopKind, Maker, Promise, PromiseId, Settlement, Site, SiteId, StepId, TaskId, Wait, Waiter};

use super::{
    Recording, chains,
    ledger::{Entry, EntryId, Follow, Ledger, Purpose},
};

/// `renumber` gives the final number of a step that was noted during the run. The recording's steps and tasks have
/// theirs already.
pub(super) fn fill(recording: &mut Recording, ledger: &Ledger, sites: &[Site], renumber: &dyn Fn(StepId) -> StepId) {
    let mut tables = Tables { ids: ids_of_shown(ledger), recording, ledger, renumber, served: Vec::new() };
    tables.add_promises(sites);
    tables.renumber_calls();
    tables.add_awaits();
    for (id, entry) in (0..).zip(&ledger.entries) {
        tables.add_subscription(id, entry);
    }
    let mut has_followed = vec![false; ledger.entries.len()];
    for follow in &ledger.follows {
        tables.add_follow(follow, !std::mem::replace(&mut has_followed[follow.follower as usize], true));
    }
    let served = tables.served;
    let mut order: Vec<(usize, usize)> = recording.waits.iter().map(|wait| wait.from as usize).zip(0..).collect();
    order.sort_unstable();
    recording.waits = order.into_iter().map(|(_, index)| recording.waits[index]).collect();
    chains::fill(recording, sites, &served);
}

fn own_maker(entry: &Entry) -> Option<Maker> {
    match entry.purpose {
        Purpose::Own(maker) => Some(maker),
        _ => None,
    }
}

/// The id in the trace of each entry that the program made or waited for.
fn ids_of_shown(ledger: &Ledger) -> Vec<Option<PromiseId>> {
    let is_own = |id| own_maker(ledger.entry(id)).is_some();
    let subscribed = ledger.entries.iter().filter_map(|entry| match entry.purpose {
        Purpose::Own(_) => entry.parent,
        Purpose::Counts(waiter) | Purpose::Finishes(waiter) => entry.parent.filter(|_| is_own(waiter)),
        _ => None,
    });
    let followed = ledger.follows.iter().filter(|follow| is_own(follow.follower)).filter_map(|follow| follow.promise);
    let awaited = ledger.awaits.iter().filter_map(|wait| wait.promise);
    let mut is_shown: Vec<_> = ledger.entries.iter().map(|entry| own_maker(entry).is_some()).collect();
    for id in subscribed.chain(followed).chain(awaited) {
        is_shown[id as usize] |= ledger.entry(id).purpose == Purpose::Foreign;
    }
    let mut ids = 0..;
    is_shown.into_iter().map(|is_shown| if is_shown { ids.next() } else { None }).collect()
}

struct Tables<'a> {
    recording: &'a mut Recording,
    ledger: &'a Ledger,
    renumber: &'a dyn Fn(StepId) -> StepId,
    ids: Vec<Option<PromiseId>>,
    /// The promise that each microtask works for.
    served: Vec<(TaskId, PromiseId)>,
}

impl Tables<'_> {
    fn id(&self, entry: Option<EntryId>) -> Option<PromiseId> {
        self.ids[entry? as usize]
    }

    /// The id of a promise that the program itself made.
    fn own_id(&self, entry: EntryId) -> Option<PromiseId> {
        own_maker(self.ledger.entry(entry)).and(self.id(Some(entry)))
    }

    /// The step from which on something shows that happened after the noted step.
    fn after(&self, step: StepId) -> StepId {
        ((self.renumber)(step) + 1).min(self.recording.steps.len().saturating_sub(1) as StepId)
    }

    fn add_promises(&mut self, sites: &[Site]) {
        let last = self.recording.steps.len().saturating_sub(1) as StepId;
        for (serial, entry) in
            (0..).zip(&self.ledger.entries).filter(|&(serial, _)| self.ids[serial as usize].is_some())
        {
            let maker = own_maker(entry).unwrap_or(Maker::Other);
            let site = match maker {
                // A call that Node makes, of a listener or a callback, has no statement.
                Maker::Call(call) => entry.site.or(Some(self.recording.calls[call as usize].function)),
                _ => entry.site,
            };
            // A rejection that is dated by a job may have come after the last step of a truncated trace.
            let settled = entry.settled.as_ref().filter(|settled| (self.renumber)(settled.step) < last);
            self.recording.promises.push(Promise {
                maker,
                site,
                span: entry.span.or(site.map(|site| sites[site as usize].span)).unwrap_or_default(),
                made: self.after(entry.made),
                settled: settled.map(|settled| Settlement { step: self.after(settled.step), ..settled.clone() }),
                chain: 0,
                serial,
            });
        }
    }

    fn renumber_calls(&mut self) {
        for call in &mut self.recording.calls {
            call.began = (self.renumber)(call.began);
            call.ended = call.ended.map(self.renumber);
            call.promise = call.promise.and_then(|entry| self.ids[entry as usize]);
        }
    }

    fn add_awaits(&mut self) {
        for wait in &self.ledger.awaits {
            self.recording.waits.push(Wait {
                promise: self.id(wait.promise),
                waiter: Waiter::Await(wait.call),
                site: Some(wait.site),
                from: (self.renumber)(wait.suspended),
                until: wait.resumed.map(self.renumber),
            });
            self.served.extend(wait.task.zip(self.recording.calls[wait.call as usize].promise));
        }
    }

    /// For an entry that a `then` made, whoever called that.
    fn add_subscription(&mut self, id: EntryId, entry: &Entry) {
        let from = self.id(entry.parent);
        let (to, waiter, kind): (_, fn(PromiseId) -> Waiter, _) = match entry.purpose {
            Purpose::Own(_) | Purpose::Foreign if from.is_some() => (self.id(Some(id)), Waiter::Then, HopKind::Passes),
            Purpose::Counts(combinator) => (self.own_id(combinator), Waiter::Combinator, HopKind::Counts),
            Purpose::Finishes(finally) => (self.own_id(finally), Waiter::Follower, HopKind::Finishes),
            _ => return,
        };
        let Some(to) = to else { return };
        let site = self.recording.promises[to as usize].site;
        if from.is_some() || kind == HopKind::Counts {
            let wait = Wait { promise: from, waiter: waiter(to), site, from: self.after(entry.made), until: None };
            self.recording.waits.push(Wait { until: self.heard(Some(entry), to), ..wait });
        }
        let Some((task, has_handler)) = entry.reaction else { return };
        self.served.push((task, from.filter(|_| kind == HopKind::Counts).unwrap_or(to)));
        if kind != HopKind::Passes || (!has_handler && own_maker(entry).is_some()) {
            self.recording.tasks[task as usize].hop = Some(Hop { kind, from, to, site });
        }
    }

    /// `is_first` is false where a thenable resolves its follower with yet another.
    fn add_follow(&mut self, follow: &Follow, is_first: bool) {
        let Some(to) = self.own_id(follow.follower) else { return };
        let from = self.id(follow.promise);
        let subscription = follow.subscription.map(|id| self.ledger.entry(id));
        let is_finally = follow.promise.is_some_and(|id| matches!(self.ledger.entry(id).purpose, Purpose::Finishes(_)));
        let returned = self.returning_site(self.ledger.entry(follow.follower)).filter(|_| is_first && !is_finally);
        let task = &self.recording.tasks[follow.task as usize];
        let site = if is_finally { self.recording.promises[to as usize].site } else { returned.or(task.origin) };
        let until = self.heard(subscription, to);
        self.recording.waits.push(Wait { promise: from, waiter: Waiter::Follower(to), site, from: task.queued, until });

        let adoption = subscription.and_then(|entry| entry.reaction).map(|(task, _)| (task, HopKind::Adopts));
        for (task, kind) in
            [(follow.task, HopKind::Follows { returned: returned.is_some() })].into_iter().chain(adoption)
        {
            let kind = if is_finally { HopKind::Finishes } else { kind };
            self.recording.tasks[task as usize].hop = Some(Hop { kind, from, to, site });
            self.served.push((task, to));
        }
    }

    /// The code whose result a promise is resolved with, if a `return` resolves it.
    fn returning_site(&self, entry: &Entry) -> Option<SiteId> {
        let call = match own_maker(entry)? {
            Maker::Call(call) => return self.ledger.last_statements.get(&call).copied(),
            _ => entry.callback?,
        };
        let callback = &self.recording.calls[call as usize];
        // An async callback returns a promise whatever its statements do.
        if callback.promise.is_some() {
            Some(callback.function)
        } else {
            self.ledger.last_statements.get(&call).copied()
        }
    }

    /// The step at which `waiter` heard through its subscription. With no job of its own, it hears as it settles.
    fn heard(&self, subscription: Option<&Entry>, waiter: PromiseId) -> Option<StepId> {
        match subscription.map(|entry| (entry.reaction, entry.purpose)) {
            Some((Some((task, _)), _)) => self.recording.tasks[task as usize].started,
            Some((None, Purpose::Counts(_))) => None,
            _ => Some(self.recording.promises[waiter as usize].settled.as_ref()?.step),
        }
    }
}
