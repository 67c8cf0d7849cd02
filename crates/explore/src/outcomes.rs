//! Collects the distinct outcomes. Outputs that differ only in printed clock readings or random numbers are one.
//!
//! A number is known for a reading by experiment: two runs had the same callbacks in the same order, and it differed.
//! So `timer 1` and `timer 2` stay distinct even in a program that reads the clock.

use std::{
    cell::Cell,
    collections::HashMap,
    hash::{DefaultHasher, Hash, Hasher},
    mem,
    rc::Rc,
};

use hexloop_core::Reply;
use hexloop_runtime::{Entry, Journal};
use hexloop_trace::{CaveatKind, Output, Readings, Trace};

use crate::{digest::Table, timing::Timing};

/// One run of the engine.
pub struct Run {
    pub timing: Timing,
    pub trace: Trace,
    pub journal: Rc<Journal>,
}

/// What makes a run's outcome.
pub struct Printed {
    output: Vec<Output>,
    exit_code: i32,
    /// Its digest, and how often readings had been learnt when that was made.
    digest: Cell<Option<(u64, u32)>>,
}

impl Printed {
    pub fn of(trace: &Trace) -> Self {
        Self { output: trace.output.clone(), exit_code: trace.ending.exit_code(), digest: Cell::new(None) }
    }
}

#[derive(Default)]
pub struct Outcomes {
    /// The first run to give each outcome. That with the default timing comes first.
    pub distinct: Vec<Run>,
    pub readings: Readings,
    times_learnt: u32,
    /// The index of each outcome, by its digest.
    digests: Table,
    /// The first output of each order of callbacks, among the runs that read the clock or draw random values.
    by_order: HashMap<u64, Vec<Output>>,
}

impl Outcomes {
    pub fn add(&mut self, run: Run) {
        if run.trace.read_clock || run.trace.caveats().has(&CaveatKind::RandomValues) {
            self.learn_readings(&run);
        }
        self.keep_if_new(run);
    }

    /// The index of the outcome that prints the same.
    pub fn find(&self, printed: &Printed) -> Option<usize> {
        let digest = match printed.digest.get() {
            Some((digest, times_learnt)) if times_learnt == self.times_learnt => digest,
            _ => self.digest(&printed.output, printed.exit_code),
        };
        printed.digest.set(Some((digest, self.times_learnt)));
        self.digests.get(&digest).map(|&index| index as usize)
    }

    pub fn has_order_of(&self, run: &Run) -> bool {
        self.by_order.contains_key(&order_of_callbacks(&run.journal))
    }

    /// A new reading can merge outcomes.
    pub fn learn_readings(&mut self, run: &Run) {
        let output = &run.trace.output;
        let first = self.by_order.entry(order_of_callbacks(&run.journal)).or_insert_with(|| output.clone());
        if self.readings.learn(first, output) {
            self.times_learnt += 1;
            self.digests.clear();
            for earlier in mem::take(&mut self.distinct) {
                self.keep_if_new(earlier);
            }
        }
    }

    fn keep_if_new(&mut self, run: Run) {
        let digest = self.digest(&run.trace.output, run.trace.ending.exit_code());
        if !self.digests.contains_key(&digest) {
            self.digests.insert(digest, self.distinct.len() as u32);
            self.distinct.push(run);
        }
    }

    fn digest(&self, output: &[Output], exit_code: i32) -> u64 {
        let mut digest = DefaultHasher::new();
        exit_code.hash(&mut digest);
        for write in self.readings.blank(output).iter() {
            (write.stream, &write.text).hash(&mut digest);
        }
        digest.finish()
    }
}

fn order_of_callbacks(journal: &Journal) -> u64 {
    let mut order = DefaultHasher::new();
    for entry in &journal.entries {
        match entry {
            Entry::Next(action) => action.hash(&mut order),
            Entry::Applied { reply: Reply::Jobs(jobs), .. } => jobs.hash(&mut order),
            Entry::Applied { .. } => {}
        }
    }
    order.finish()
}
