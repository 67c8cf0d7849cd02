//! Long recursions that only do arithmetic: a call that has been made before is charged for, and not made again.

use std::collections::BTreeMap;

use hexloop_core::Nanos;
use hexloop_instrument::MOST_RECALLED_ARGUMENTS;
use hexloop_trace::{Blocker, SiteId};

use super::Session;

const NANOS_PER_CALL: Nanos = 4;
/// A recursion of fewer calls is simply run, so that all of it can be stepped through.
const FEWEST_RECALLED_CALLS: u64 = 250;

/// A function, and the bits of its arguments.
pub type Question = (SiteId, [u64; MOST_RECALLED_ARGUMENTS]);

#[derive(Default)]
pub(super) struct Recursions {
    /// Calls made or charged for.
    calls: u64,
    /// What the call at each depth of the stack was asked, and `calls` at that moment.
    open: BTreeMap<usize, (Question, u64)>,
    /// Each answer, and the calls that it took.
    known: BTreeMap<Question, (f64, u64)>,
}

impl Session {
    /// The call on top of the stack begins. Gives its result if that is known. Only numbers make a question.
    pub fn recall(&self, question: Option<Question>) -> rquickjs::Result<Option<f64>> {
        let (depth, mut recursions) = (self.depth(), self.recursions.borrow_mut());
        recursions.open.remove(&depth);
        let Some(question) = question else { return Ok(None) };
        let before = recursions.calls;
        let Some(&(answer, calls)) = recursions.known.get(&question) else {
            recursions.calls += 1;
            recursions.open.insert(depth, (question, before));
            return Ok(None);
        };
        recursions.calls += calls;
        self.charge_for_skipped(calls * NANOS_PER_CALL, Blocker::Recursion);
        self.check_virtual_time().map(|()| Some(answer))
    }

    /// The call on top of the stack returns a number.
    pub fn remember(&self, answer: f64) {
        let mut recursions = self.recursions.borrow_mut();
        if let Some((question, before)) = recursions.open.remove(&self.depth()) {
            let calls = recursions.calls - before;
            // A hook cannot return a negative zero.
            if calls >= FEWEST_RECALLED_CALLS && answer.to_bits() != (-0.0_f64).to_bits() {
                recursions.known.insert(question, (answer, calls));
            }
        }
    }
}
