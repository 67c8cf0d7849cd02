//! The answers that a run gives at its choice points, and the journal that lets a search try others.

use hexloop_core::Replay;

use crate::{Entry, Journal, Mark, driver::Plan};

pub struct Choices {
    pub replay: Replay,
    journal: Option<Journal>,
    /// Whether another timing could have changed anything so far.
    timing_had_say: bool,
    /// How many writes came before it could.
    fixed_writes: usize,
}

impl Choices {
    pub fn new(plan: &Plan<'_>) -> Self {
        let entry_text = plan.program.files.first().map_or("", |entry| &entry.text);
        Self {
            replay: Replay::new(plan.schedule, entry_text),
            journal: plan.keeps_journal.then(Journal::default),
            timing_had_say: false,
            fixed_writes: 0,
        }
    }

    /// `entry` is made only if a journal is kept.
    pub fn add_to_journal(&mut self, entry: impl FnOnce() -> Entry) {
        if let Some(journal) = &mut self.journal {
            journal.entries.push(entry());
        }
    }

    pub fn mark(&mut self, mark: Mark) {
        if let Some(journal) = &mut self.journal {
            journal.marks.push((journal.entries.len(), mark));
        }
    }

    /// `can_change` says whether timing can change what the core does next. It is asked until it first can.
    pub fn watch_for_timing(&mut self, can_change: impl FnOnce() -> bool) {
        self.timing_had_say = self.timing_had_say || can_change();
    }

    pub fn count_write(&mut self) {
        if !self.timing_had_say {
            self.fixed_writes += 1;
        }
        if let Some(journal) = &mut self.journal {
            journal.writes.push(journal.entries.len());
        }
    }

    pub fn fixed_writes(&self) -> usize {
        self.fixed_writes
    }

    /// Empty unless one was kept.
    pub fn take_journal(&mut self, work: u64) -> Journal {
        Journal { work, timing_had_say: self.timing_had_say, ..self.journal.take().unwrap_or_default() }
    }
}
