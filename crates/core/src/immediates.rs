//! The immediate queue.

use std::collections::BTreeMap;

use crate::CallbackId;

/// In order of creation. Check runs a batch: an immediate set during it waits for the next.
#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Immediates {
    /// Whether each is ref'd.
    queue: BTreeMap<CallbackId, bool>,
    refed: usize,
    batch_end: Option<CallbackId>,
}

impl Immediates {
    pub fn push(&mut self, id: CallbackId) {
        self.queue.insert(id, true);
        self.refed += 1;
    }

    pub fn remove(&mut self, id: CallbackId) -> bool {
        self.set_ref(id, false);
        self.queue.remove(&id).is_some()
    }

    pub fn set_ref(&mut self, id: CallbackId, refed: bool) {
        if let Some(was) = self.queue.get_mut(&id) {
            self.refed = self.refed + usize::from(refed) - usize::from(*was);
            *was = refed;
        }
    }

    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    pub fn any_refed(&self) -> bool {
        self.refed > 0
    }

    pub fn start_batch(&mut self) {
        self.batch_end = self.queue.keys().next_back().copied();
    }

    pub fn next_in_batch(&self) -> Option<CallbackId> {
        self.queue.keys().next().copied().filter(|&id| Some(id) <= self.batch_end)
    }
}
