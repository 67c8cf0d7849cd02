//! Shared memory, as a list of changes that each thread applies to a copy of its own.
//!
//! Vector clocks say which changes a thread is sure to come after. Messages, starts, ends and `Atomics` pass that
//! knowledge on. A plain write that meets a thread without it is a data race, or may be one, and the run says so.

use std::{collections::BTreeMap, ops::Range, rc::Rc};

use hexloop_core::Nanos;
use hexloop_trace::ThreadId;

use super::Mailbox;

pub type BufferId = u32;

/// For each thread, the length that the list of changes had when that thread was last heard of.
pub type Knowledge = Rc<[u32]>;

pub struct Change {
    pub buffer: BufferId,
    pub offset: usize,
    pub bytes: Box<[u8]>,
    pub thread: ThreadId,
    pub is_atomic: bool,
}

/// A place that `Atomics` has been used on.
#[derive(Default)]
struct Cell {
    knows: Vec<u32>,
    last_use: Nanos,
}

struct Waiter {
    buffer: BufferId,
    /// None for a busy wait, which any change to the buffer ends.
    offset: Option<usize>,
    mailbox: Mailbox,
}

#[derive(Default)]
pub struct Memory {
    pub changes: Vec<Change>,
    /// For each byte of each buffer, one more than the number of its latest change.
    writers: Vec<Vec<u32>>,
    /// By thread.
    knows: Vec<Vec<u32>>,
    cells: BTreeMap<(BufferId, usize), Cell>,
    /// First come, first woken.
    waiters: Vec<Waiter>,
}

fn join(own: &mut Vec<u32>, other: &[u32]) {
    own.resize(own.len().max(other.len()), 0);
    for (own, &other) in own.iter_mut().zip(other) {
        *own = other.max(*own);
    }
}

impl Memory {
    pub fn add_buffer(&mut self, length: usize) -> BufferId {
        self.writers.push(vec![0; length]);
        self.writers.len() as BufferId - 1
    }

    /// True if it overwrites another thread's change with nothing to order the two.
    pub fn add(&mut self, change: Change) -> bool {
        let range = change.offset..change.offset + change.bytes.len();
        let conflicts = self.writers[change.buffer as usize][range.clone()].iter().any(|&writer| {
            let Some(earlier) = (writer as usize).checked_sub(1) else { return false };
            let both_are_atomic = change.is_atomic && self.changes[earlier].is_atomic;
            !both_are_atomic && !self.comes_before(earlier, change.thread)
        });
        self.writers[change.buffer as usize][range].fill(self.changes.len() as u32 + 1);
        self.changes.push(change);
        conflicts
    }

    /// Whether any of these changes is a plain write to one of the buffers that the thread may have read meanwhile.
    pub fn has_unordered(&self, changes: Range<usize>, thread: ThreadId, holds: impl Fn(BufferId) -> bool) -> bool {
        changes.into_iter().any(|index| {
            let change = &self.changes[index];
            !change.is_atomic && holds(change.buffer) && !self.comes_before(index, thread)
        })
    }

    fn comes_before(&self, change: usize, thread: ThreadId) -> bool {
        let writer = self.changes[change].thread;
        let heard = self.knows.get(thread as usize).and_then(|knows| knows.get(writer as usize));
        writer == thread || heard.is_some_and(|&heard| change < heard as usize)
    }

    /// What a thread knows, its own changes so far included.
    fn knowledge(&mut self, thread: ThreadId) -> &mut Vec<u32> {
        let thread = thread as usize;
        self.knows.resize(self.knows.len().max(thread + 1), Vec::new());
        let knows = &mut self.knows[thread];
        knows.resize(knows.len().max(thread + 1), 0);
        knows[thread] = self.changes.len() as u32;
        knows
    }

    pub fn release(&mut self, thread: ThreadId) -> Knowledge {
        self.knowledge(thread).as_slice().into()
    }

    /// For a thread that ends, and may have yet to come so far.
    pub fn release_all(&mut self, thread: ThreadId) -> Knowledge {
        let mut knows = self.knowledge(thread).clone();
        knows[thread as usize] = u32::MAX;
        knows.into()
    }

    pub fn acquire(&mut self, thread: ThreadId, knows: &[u32]) {
        join(self.knowledge(thread), knows);
    }

    pub fn inherit(&mut self, thread: ThreadId, parent: ThreadId) {
        let knows = self.release(parent);
        self.acquire(thread, &knows);
    }

    /// An atomic operation. It comes after the last one on the same place, so this gives the time at which it does.
    pub fn use_cell(&mut self, thread: ThreadId, buffer: BufferId, offset: usize, now: Nanos) -> Nanos {
        let mut cell = self.cells.remove(&(buffer, offset)).unwrap_or_default();
        let knows = self.knowledge(thread);
        join(knows, &cell.knows);
        cell.knows.clone_from(knows);
        // The change that this operation is about to make comes before the next operation too.
        cell.knows[thread as usize] += 1;
        cell.last_use = cell.last_use.max(now);
        self.cells.entry((buffer, offset)).or_insert(cell).last_use
    }

    pub fn enlist(&mut self, buffer: BufferId, offset: Option<usize>, mailbox: Mailbox) {
        self.waiters.push(Waiter { buffer, offset, mailbox });
    }

    /// False if it has been woken.
    pub fn delist(&mut self, mailbox: Mailbox) -> bool {
        let place = self.waiters.iter().position(|waiter| waiter.mailbox == mailbox);
        place.map(|place| self.waiters.remove(place)).is_some()
    }

    /// Takes the first `count` waiters of a place off the list.
    pub fn wake(&mut self, buffer: BufferId, offset: Option<usize>, count: usize) -> Vec<Mailbox> {
        let waits_here = |waiter: &mut Waiter| waiter.buffer == buffer && waiter.offset == offset;
        self.waiters.extract_if(.., waits_here).take(count).map(|waiter| waiter.mailbox).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn write(memory: &mut Memory, thread: ThreadId, offset: usize) -> bool {
        memory.add(Change { buffer: 0, offset, bytes: [1].into(), thread, is_atomic: false })
    }

    #[test]
    fn plain_writes_conflict_unless_a_message_or_an_atomic_orders_them() {
        let mut memory = Memory::default();
        memory.add_buffer(8);
        assert!(!write(&mut memory, 1, 0));
        assert!(!write(&mut memory, 2, 1), "another byte");
        assert!(write(&mut memory, 2, 0));

        let knows = memory.release(2);
        memory.acquire(1, &knows);
        assert!(!write(&mut memory, 1, 0), "after a message");

        memory.use_cell(1, 0, 4, 0);
        memory.use_cell(2, 0, 4, 0);
        assert!(!write(&mut memory, 2, 0), "after a lock");
    }
}
