//! Node's timer lists (`lib/internal/timers.js`): one list for each delay, first in, first out.

use std::collections::{BTreeMap, BTreeSet};

use crate::{CallbackId, clock::Millis};

/// Comparing more lists at each timer would make a run quadratic.
const MOST_LISTS_COMPARED: usize = 200;

#[derive(Clone, Copy, Debug, Hash)]
struct Timer {
    due: Millis,
    delay: u32,
    refed: bool,
    /// Whether it counts from before it was set, as an interval's next firing does.
    backdated: bool,
}

/// A list's place among the lists. A tie goes to the one that was made or rescheduled earlier.
#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq, PartialOrd, Ord)]
struct ListRank {
    expiry: Millis,
    serial: u64,
    delay: u32,
}

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct TimerLists {
    timers: BTreeMap<CallbackId, Timer>,
    /// Each list's timers, by delay. Ids grow, so their order is the order of insertion.
    members: BTreeSet<(u32, CallbackId)>,
    lists: BTreeMap<u32, ListRank>,
    ranking: BTreeSet<ListRank>,
    /// The timer for which each list was made, by delay. It may have left the list since.
    founders: BTreeMap<u32, CallbackId>,
    refed: usize,
}

impl TimerLists {
    /// A new list expires when its first timer is due. Joining a list never changes its expiry.
    pub fn insert(&mut self, id: CallbackId, start: Millis, delay: u32, backdated: bool) {
        let due = start + u64::from(delay);
        self.timers.insert(id, Timer { due, delay, refed: true, backdated });
        self.members.insert((delay, id));
        self.refed += 1;
        if !self.lists.contains_key(&delay) {
            self.reschedule(delay, due);
            self.founders.insert(delay, id);
        }
    }

    /// Takes a timer out and leaves its list as it is, even if empty.
    pub fn take(&mut self, id: CallbackId) -> bool {
        self.set_ref(id, false);
        self.timers.remove(&id).is_some_and(|timer| self.members.remove(&(timer.delay, id)))
    }

    /// Clearing a list's last timer deletes the list only if that timer is ref'd.
    pub fn clear(&mut self, id: CallbackId) -> bool {
        let Some(&timer) = self.timers.get(&id) else { return false };
        self.take(id);
        if timer.refed {
            self.delete_if_empty(timer.delay);
        }
        true
    }

    pub fn delete_if_empty(&mut self, delay: u32) {
        if self.head(delay).is_none() {
            self.delete_list(delay);
        }
    }

    pub fn set_ref(&mut self, id: CallbackId, refed: bool) {
        if let Some(timer) = self.timers.get_mut(&id) {
            self.refed = self.refed + usize::from(refed) - usize::from(timer.refed);
            timer.refed = refed;
        }
    }

    pub fn any_refed(&self) -> bool {
        self.refed > 0
    }

    pub fn len(&self) -> usize {
        self.timers.len()
    }

    pub fn oldest(&self) -> Option<CallbackId> {
        self.timers.keys().next().copied()
    }

    pub fn newest(&self) -> Option<CallbackId> {
        self.timers.keys().next_back().copied()
    }

    /// Whether the oldest timer runs first however late anything is: each other list has a longer delay, and started
    /// counting after it.
    pub fn oldest_is_always_first(&self) -> bool {
        let Some((&oldest, &Timer { delay: own_delay, .. })) = self.timers.first_key_value() else { return true };
        let comes_later = |(&delay, &founder): (&u32, &CallbackId)| {
            let counts_from_later = founder > oldest && self.timers.get(&founder).is_some_and(|it| !it.backdated);
            delay == own_delay || (delay > own_delay && counts_from_later)
        };
        self.founders.len() <= MOST_LISTS_COMPARED && self.founders.iter().all(comes_later)
    }

    pub fn due(&self, id: CallbackId) -> Option<Millis> {
        self.timers.get(&id).map(|timer| timer.due)
    }

    pub fn next_expiry(&self) -> Option<Millis> {
        self.ranking.first().map(|list| list.expiry)
    }

    /// The head of the list that expires first.
    pub fn next_timer(&self) -> Option<CallbackId> {
        self.head(self.ranking.first()?.delay)
    }

    /// The delay of the first list that has expired.
    pub fn expired_list(&self, now: Millis) -> Option<u32> {
        self.ranking.first().filter(|list| list.expiry <= now).map(|list| list.delay)
    }

    /// The head of an expired list, if it is due. If not, the list is rescheduled, or deleted when empty.
    pub fn due_head(&mut self, delay: u32, now: Millis) -> Option<CallbackId> {
        match self.head(delay).map(|id| (id, self.timers[&id].due)) {
            Some((id, due)) if due <= now => return Some(id),
            Some((_, due)) if self.lists[&delay].expiry <= now => self.reschedule(delay, due),
            Some(_) => {}
            None => self.delete_list(delay),
        }
        None
    }

    /// The first timer to fall due in each millisecond after `now`, up to `until`.
    pub fn falling_due(&self, now: Millis, until: Millis) -> BTreeMap<Millis, CallbackId> {
        let soon = self.timers.iter().rev().filter(|(_, timer)| now < timer.due && timer.due <= until);
        soon.map(|(&id, timer)| (timer.due, id)).collect()
    }

    fn head(&self, delay: u32) -> Option<CallbackId> {
        self.members.range((delay, 0)..=(delay, CallbackId::MAX)).next().map(|&(_, id)| id)
    }

    fn reschedule(&mut self, delay: u32, expiry: Millis) {
        self.unrank(delay);
        // Counting only among equal expiries keeps equal states equal, however they were reached.
        let last_possible = ListRank { expiry, serial: u64::MAX, delay: 0 };
        let tied = self.ranking.range(..last_possible).next_back().filter(|list| list.expiry == expiry);
        let rank = ListRank { expiry, serial: tied.map_or(0, |list| list.serial + 1), delay };
        self.lists.insert(delay, rank);
        self.ranking.insert(rank);
    }

    fn delete_list(&mut self, delay: u32) {
        self.unrank(delay);
        self.founders.remove(&delay);
    }

    fn unrank(&mut self, delay: u32) {
        if let Some(rank) = self.lists.remove(&delay) {
            self.ranking.remove(&rank);
        }
    }
}
