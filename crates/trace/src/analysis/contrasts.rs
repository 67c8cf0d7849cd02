//! How the orders of one program differ from each other.

use std::{borrow::Cow, ops::Range};

use super::writes::places;
use crate::{Exploration, Movement, Output, Trace};

/// What sets an outcome apart from the likely one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Contrast {
    /// Of these writes of its own, the first has overtaken the others.
    Advances(Range<usize>),
    /// Of these writes of its own, the last has fallen behind the others.
    Delays(Range<usize>),
    /// These writes of its own come in another order, and the rest are in place.
    Reorders(Range<usize>),
    /// The likely outcome lacks this write of its own.
    Adds(usize),
    /// It lacks this write of the likely outcome.
    Omits(usize),
    /// It prints the same.
    ExitCode,
}

impl Exploration {
    /// One for each outcome after the likely one. `trace` is any run of the program.
    pub fn contrasts(&self, trace: &Trace) -> Vec<Contrast> {
        let (_, lines) = self.lines(trace);
        let contrast = |index: usize| {
            let exact = || Contrast::between(&self.outcomes[0].output, &self.outcomes[index].output);
            Contrast::between(&lines[0], &lines[index]).or_else(exact).unwrap_or(Contrast::ExitCode)
        };
        (1..lines.len()).map(contrast).collect()
    }

    /// For each write of `trace`, whether one of the outcomes in `others` lacks it or swaps it with another.
    pub fn moved(&self, trace: &Trace, others: Range<usize>) -> Vec<bool> {
        let (own, lines) = self.lines(trace);
        let mut moved = vec![false; own.len()];
        for other in &lines[others] {
            for (moved, movement) in moved.iter_mut().zip(Movement::of_each(&own, other)) {
                *moved |= movement != Movement::default();
            }
        }
        moved
    }

    /// The output of `trace` and those of the outcomes, with the clock readings [blanked](Readings::blank).
    pub(crate) fn lines<'a>(&'a self, trace: &'a Trace) -> (Cow<'a, [Output]>, Vec<Cow<'a, [Output]>>) {
        let outcomes = self.outcomes.iter().map(|outcome| self.readings.blank(&outcome.output));
        (self.readings.blank(&trace.output), outcomes.collect())
    }
}

impl Contrast {
    fn between(likely: &[Output], own: &[Output]) -> Option<Self> {
        let missing = |writes: &[Output], other| places(writes.iter(), other).iter().position(Option::is_none);
        let differs = |(a, b): (&Output, &Output)| a.text != b.text;
        let pairs = || likely.iter().zip(own);
        let reordered = || {
            let (first, last) = (pairs().position(differs)?, pairs().rposition(differs)?);
            let is_shifted = |a: &[Output], b: &[Output]| !a[first..last].iter().zip(&b[first + 1..]).any(differs);
            Some(match (is_shifted(likely, own), is_shifted(own, likely)) {
                (true, _) => Self::Advances(first..last + 1),
                (_, true) => Self::Delays(first..last + 1),
                _ => Self::Reorders(first..last + 1),
            })
        };
        missing(own, likely).map(Self::Adds).or_else(|| missing(likely, own).map(Self::Omits)).or_else(reordered)
    }
}
