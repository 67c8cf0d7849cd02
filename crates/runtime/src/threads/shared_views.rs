//! One thread's copies of shared memory, and its atomic operations.

use std::ops::Range;

use hexloop_core::Nanos;
use hexloop_trace::Note;
use rquickjs::TypedArray;

use super::{
    Letter, Link, Mailbox,
    memory::{BufferId, Change},
};
use crate::{
    agent::Agent,
    engine::{Kept, with_bytes},
};

/// A thread may be held up before each of its first this many atomic operations.
const ATOMICS_WITH_CHOICE: u32 = 100;
/// Comparing this many bytes costs about as much as a statement.
const BYTES_PER_STATEMENT: usize = 4096;
/// Beside each thread's copy, a buffer has a twin there, and four bytes for each of its own that name the last writer.
const BYTES_KEPT_PER_BYTE: u64 = 5;
/// A notice says nothing but that it has come.
const WAKE_UP: &str = "true";

struct View {
    buffer: BufferId,
    /// A `Uint8Array` over all of it.
    array: Kept,
    /// Its bytes as the other threads know them.
    twin: Vec<u8>,
}

#[derive(Default)]
pub struct Views {
    all: Vec<View>,
    /// How many of the run's changes they have had.
    seen: usize,
    atomics: u32,
}

impl Views {
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }
}

impl View {
    fn with_bytes<T>(&mut self, agent: &Agent, work: impl FnOnce(&mut [u8], &mut [u8]) -> T) -> T {
        agent.engine.with_ctx(|ctx| {
            let array = TypedArray::<u8>::from_value(agent.engine.kept(&ctx, self.array)).expect("it was kept as one");
            with_bytes(&array, |bytes| work(bytes, &mut self.twin))
        })
    }

    fn apply<'a>(&mut self, agent: &Agent, changes: impl Iterator<Item = &'a Change>) {
        let buffer = self.buffer;
        self.with_bytes(agent, |bytes, twin| {
            for change in changes.filter(|change| change.buffer == buffer) {
                let range = change.offset..change.offset + change.bytes.len();
                bytes[range.clone()].copy_from_slice(&change.bytes);
                twin[range].copy_from_slice(&change.bytes);
            }
        });
    }
}

/// The stretches in which two copies differ.
fn differences(bytes: &[u8], twin: &[u8]) -> Vec<Range<usize>> {
    const BLOCK: usize = 256;
    let mut found: Vec<Range<usize>> = Vec::new();
    let blocks = bytes.chunks(BLOCK).zip(twin.chunks(BLOCK)).enumerate();
    for (block, (bytes, twin)) in blocks.filter(|(_, (bytes, twin))| bytes != twin) {
        for offset in (0..bytes.len()).filter(|&index| bytes[index] != twin[index]).map(|it| block * BLOCK + it) {
            match found.last_mut() {
                Some(last) if last.end == offset => last.end += 1,
                _ => found.push(offset..offset + 1),
            }
        }
    }
    found
}

impl Link {
    /// Makes one of this thread's buffers known to the others.
    pub fn share(&self, agent: &Agent, array: &TypedArray<'_, u8>) -> rquickjs::Result<BufferId> {
        agent.check_native_memory(array.len() as u64 * BYTES_KEPT_PER_BYTE)?;
        self.threads.rule_out_one_way();
        let buffer = self.once(agent, || Ok(self.threads.memory.borrow_mut().add_buffer(array.len())))?;
        self.adopt(agent, buffer, array)?;
        Ok(buffer)
    }

    /// Makes `array` this thread's copy of a buffer.
    pub fn adopt(&self, agent: &Agent, buffer: BufferId, array: &TypedArray<'_, u8>) -> rquickjs::Result<()> {
        let mut view = View { buffer, array: agent.engine.keep(array.as_value()), twin: vec![0; array.len()] };
        let mut views = self.views.borrow_mut();
        view.apply(agent, self.threads.memory.borrow().changes[..views.seen].iter());
        views.all.push(view);
        drop(views);
        self.publish(agent)?;
        self.refresh(agent)
    }

    /// Tells the others of this thread's plain writes.
    pub(super) fn publish(&self, agent: &Agent) -> rquickjs::Result<()> {
        let mut changes = Vec::new();
        for view in &mut self.views.borrow_mut().all {
            let buffer = view.buffer;
            agent.world.budget.borrow_mut().add_statements((view.twin.len() / BYTES_PER_STATEMENT) as u64);
            view.with_bytes(agent, |bytes, twin| {
                for range in differences(bytes, twin) {
                    twin[range.clone()].copy_from_slice(&bytes[range.clone()]);
                    let (offset, bytes) = (range.start, bytes[range].into());
                    changes.push(Change { buffer, offset, bytes, thread: self.id, is_atomic: false });
                }
            });
        }
        if changes.is_empty() { Ok(()) } else { self.add_changes(agent, changes) }
    }

    /// Brings in what the others have written. Nothing of this thread's may be unpublished.
    pub(super) fn refresh(&self, agent: &Agent) -> rquickjs::Result<()> {
        if self.views.borrow().is_empty() {
            return Ok(());
        }
        let seen = self.views.borrow().seen;
        let count = self.once(agent, || {
            let (memory, views) = (self.threads.memory.borrow(), self.views.borrow());
            let holds = |buffer| views.all.iter().any(|view| view.buffer == buffer);
            if memory.has_unordered(seen..memory.changes.len(), self.id, holds) {
                self.threads.main().world.note(Note::UnorderedMemory { conflict: false });
            }
            Ok(memory.changes.len())
        })?;
        let mut views = self.views.borrow_mut();
        views.seen = count;
        for view in views.all.iter_mut().filter(|_| count > seen) {
            view.apply(agent, self.threads.memory.borrow().changes[seen..count].iter());
        }
        Ok(())
    }

    /// Readies this thread's copy for an atomic operation, which the library then does on it.
    pub fn before_atomic(&self, agent: &Agent, buffer: BufferId, offset: usize) -> rquickjs::Result<()> {
        self.meet(agent)?;
        if self.views.borrow().atomics < ATOMICS_WITH_CHOICE {
            self.views.borrow_mut().atomics += 1;
            self.hold_up(agent, "Atomics")?;
        }
        let time = self.once(agent, || {
            self.let_others_near(agent)?;
            Ok(self.threads.memory.borrow_mut().use_cell(self.id, buffer, offset, agent.now()))
        })?;
        agent.spend(time.saturating_sub(agent.now()));
        self.refresh(agent)
    }

    /// Tells the others of the write that an atomic operation has made.
    pub fn after_atomic(&self, agent: &Agent, buffer: BufferId, range: Range<usize>) -> rquickjs::Result<()> {
        let mut views = self.views.borrow_mut();
        let view = views.all.iter_mut().find(|view| view.buffer == buffer).expect("the library names a shared buffer");
        let bytes = view.with_bytes(agent, |bytes, twin| {
            twin[range.clone()].copy_from_slice(&bytes[range.clone()]);
            bytes[range.clone()].into()
        });
        drop(views);
        self.add_changes(agent, vec![Change { buffer, offset: range.start, bytes, thread: self.id, is_atomic: true }])
    }

    /// `mailbox` gets a letter when the place is notified or, with no `offset`, when the buffer changes.
    pub fn enlist(
        &self,
        agent: &Agent,
        buffer: BufferId,
        offset: Option<usize>,
        mailbox: Mailbox,
    ) -> rquickjs::Result<()> {
        self.once(agent, || {
            self.threads.memory.borrow_mut().enlist(buffer, offset, mailbox);
            Ok(())
        })
    }

    /// False if it has been woken.
    pub fn delist(&self, agent: &Agent, mailbox: Mailbox) -> rquickjs::Result<bool> {
        self.once(agent, || Ok(self.threads.memory.borrow_mut().delist(mailbox)))
    }

    pub fn notify(&self, agent: &Agent, buffer: BufferId, offset: usize, count: usize) -> rquickjs::Result<usize> {
        self.once(agent, || Ok(self.wake(buffer, Some(offset), count, agent.now())))
    }

    fn wake(&self, buffer: BufferId, offset: Option<usize>, count: usize, sent: Nanos) -> usize {
        let mut memory = self.threads.memory.borrow_mut();
        let woken = memory.wake(buffer, offset, count);
        for &to in &woken {
            let knows = memory.release(self.id);
            self.threads.mail.borrow_mut().send(Letter { to, from: self.id, sent, text: WAKE_UP.into(), knows });
        }
        woken.len()
    }

    fn add_changes(&self, agent: &Agent, changes: Vec<Change>) -> rquickjs::Result<()> {
        self.once(agent, || {
            for change in changes {
                let buffer = change.buffer;
                let conflict = self.threads.memory.borrow_mut().add(change);
                if conflict {
                    self.threads.main().world.note(Note::UnorderedMemory { conflict });
                }
                self.wake(buffer, None, usize::MAX, agent.now());
            }
            Ok(())
        })
    }
}
