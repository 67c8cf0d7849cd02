//! Collects the distinct outcomes. Outputs that differ only in printed clock readings are one.
//!
//! A number is known for a reading by experiment: two runs had the same callbacks in the same order, and it differed.
//! So `timer 1` and `timer 2` stay distinct even in a program that reads the clock.

use std::{
    collections::{HashMap, HashSet},
    hash::{DefaultHasher, Hash, Hasher},
    mem,
    rc::Rc,
};

use hexloop_core::Reply;
use hexloop_runtime::{Entry, Journal};
use hexloop_trace::{Output, Readings, Trace};

use crate::timing::Timing;

/// One run of the engine.
pub struct Run {
    pub timing: Timing,
    pub trace: Trace,
    pub journal: Rc<Journal>,
}

#[derive(Default)]
pub struct Outcomes {
    /// The first run to give each outcome, the likely one first.
    pub distinct: Vec<Run>,
    pub readings: Readings,
    digests: HashSet<u64>,
    /// The first output of each order of callbacks, among the runs that read the clock.
    by_order: HashMap<u64, Vec<Output>>,
}

impl Outcomes {
    pub fn add(&mut self, run: Run) {
        if run.trace.read_clock && self.learn_readings(&run) {
            self.digests.clear();
            for earlier in mem::take(&mut self.distinct) {
                self.keep_if_new(earlier);
            }
        }
        self.keep_if_new(run);
    }

    fn keep_if_new(&mut self, run: Run) {
        let mut digest = DefaultHasher::new();
        run.trace.ending.exit_code().hash(&mut digest);
        for write in self.readings.blank(&run.trace.output).iter() {
            (write.stream, &write.text).hash(&mut digest);
        }
        if self.digests.insert(digest.finish()) {
            self.distinct.push(run);
        }
    }

    /// Whether it found a new one.
    fn learn_readings(&mut self, run: &Run) -> bool {
        let output = &run.trace.output;
        let first = self.by_order.entry(order_of_callbacks(&run.journal)).or_insert_with(|| output.clone());
        self.readings.learn(first, output)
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
