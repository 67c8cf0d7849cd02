//! The timings that are still to be tried.

use std::collections::{BTreeMap, VecDeque};

use crate::timing::Timing;

/// It gives out the timing with the fewest departures first, and among those the one that takes the least slack.
#[derive(Default)]
pub struct Frontier {
    timings: BTreeMap<(usize, u32), VecDeque<Timing>>,
    len: usize,
}

impl Frontier {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn push(&mut self, timing: Timing) {
        self.len += 1;
        self.timings.entry((timing.0.len(), timing.slack_ms())).or_default().push_back(timing);
    }

    pub fn pop(&mut self) -> Option<Timing> {
        let mut simplest = self.timings.first_entry()?;
        let timing = simplest.get_mut().pop_front();
        if simplest.get().is_empty() {
            simplest.remove();
        }
        self.len -= 1;
        timing
    }
}
