//! Remembers the results of long recursions that only do arithmetic, so that no call is made twice.

use std::collections::BTreeMap;

use hexloop_instrument::MOST_RECALLED_ARGUMENTS;
use hexloop_trace::SiteId;

/// A recursion of fewer calls is simply run, so that all of it can be stepped through.
const FEWEST_RECALLED_CALLS: u64 = 250;

/// A call whose arguments are all numbers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Question {
    pub function: SiteId,
    /// The bits of each.
    pub arguments: [u64; MOST_RECALLED_ARGUMENTS],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Known {
    pub answer: f64,
    /// How many calls it took.
    pub calls: u64,
}

#[derive(Default)]
pub(super) struct Recursions {
    /// Calls made or skipped.
    calls: u64,
    /// What the call at each depth of the stack was asked, and `calls` at that moment.
    open: BTreeMap<usize, (Question, u64)>,
    known: BTreeMap<Question, Known>,
}

impl Recursions {
    /// A call begins at `depth`. If its result is known, it need not run.
    pub fn begin(&mut self, depth: usize, question: Option<Question>) -> Option<Known> {
        self.open.remove(&depth);
        let question = question?;
        let known = self.known.get(&question).copied();
        if known.is_none() {
            self.open.insert(depth, (question, self.calls));
        }
        self.calls += known.map_or(1, |known| known.calls);
        known
    }

    /// The call at `depth` returns a number.
    pub fn end(&mut self, depth: usize, answer: f64) {
        let Some((question, before)) = self.open.remove(&depth) else { return };
        let calls = self.calls - before;
        // A hook cannot return a negative zero.
        if calls >= FEWEST_RECALLED_CALLS && answer.to_bits() != (-0.0_f64).to_bits() {
            self.known.insert(question, Known { answer, calls });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn question(n: u64) -> Option<Question> {
        Some(Question { function: 1, arguments: [n, 0, 0] })
    }

    fn fib(recursions: &mut Recursions, depth: usize, n: u64) -> f64 {
        if let Some(known) = recursions.begin(depth, question(n)) {
            return known.answer;
        }
        let answer =
            if n < 2 { n as f64 } else { fib(recursions, depth + 1, n - 1) + fib(recursions, depth + 1, n - 2) };
        recursions.end(depth, answer);
        answer
    }

    #[test]
    fn a_long_call_is_known_with_all_the_calls_behind_it_and_a_short_one_is_not() {
        let mut recursions = Recursions::default();
        fib(&mut recursions, 0, 20);
        assert_eq!(recursions.begin(0, question(20)), Some(Known { answer: 6765.0, calls: 21891 }));
        assert_eq!(recursions.begin(0, question(5)), None);
    }
}
