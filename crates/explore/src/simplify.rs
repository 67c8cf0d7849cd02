//! Takes out of an outcome's timing the departures that it does not need, so that none is named as a cause.
//!
//! The search tries few departures first, but one may be there only to save slack: a quick first write lets a file be
//! late by less.

use hexloop_core::{ChoicePoint, Chooser, Scheduler, Trail};
use hexloop_runtime::{Entry, Journal};
use hexloop_trace::{Stream, Trace};

use crate::{
    outcomes::Run,
    timing::{KnownDeparture, Timing},
};

/// `run_engine` gives None once there is no work left to spend on this.
pub fn simplify(
    run: &mut Run,
    start: &(impl Scheduler + Clone),
    trail: Trail,
    mut run_engine: impl FnMut(&Timing) -> Option<(Trace, Journal)>,
) {
    // The last departure is always needed, or else the search would have found the outcome without it.
    for dropped in (0..run.timing.0.len().saturating_sub(1)).rev() {
        let mut shorter = run.timing.clone();
        shorter.0.remove(dropped);
        let Some((trace, journal)) = run_engine(&shorter) else { return };
        if print_the_same(&trace, &run.trace)
            && let Some(timing) = refit(&shorter, start.clone(), trail, &journal)
        {
            *run = Run { timing, trace, journal: journal.into() };
        }
    }
}

fn print_the_same(a: &Trace, b: &Trace) -> bool {
    let streams = [Stream::Stdout, Stream::Stderr];
    a.ending.exit_code() == b.ending.exit_code() && streams.into_iter().all(|stream| a.text(stream) == b.text(stream))
}

/// The same departures, as they fall in this journal. None if one does not fit.
fn refit(timing: &Timing, mut core: impl Scheduler, trail: Trail, journal: &Journal) -> Option<Timing> {
    let mut fitter = Fitter { departures: &timing.0, trail, entry: 0, taken: Vec::new() };
    for (index, entry) in journal.entries.iter().enumerate() {
        fitter.entry = index;
        match *entry {
            Entry::Applied { op, .. } => _ = core.apply(op, &mut fitter),
            Entry::Next(_) => _ = core.next(&mut fitter),
        }
    }
    (fitter.taken.len() == timing.0.len()).then_some(Timing(fitter.taken))
}

/// Takes departures that were found in another timing, at whatever slack they need in this one.
struct Fitter<'a> {
    departures: &'a [KnownDeparture],
    trail: Trail,
    entry: usize,
    taken: Vec<KnownDeparture>,
}

impl Chooser for Fitter<'_> {
    fn choose(&mut self, point: &ChoicePoint<'_>) -> u32 {
        let number = self.trail.next_point(point.kind);
        self.trail.pass(point.kind);
        let next = self.departures.get(self.taken.len());
        let Some(&wanted) = next.filter(|it| it.point == number && it.kind == point.kind) else { return 0 };
        let mut alternatives = point.alternatives(u32::MAX).into_iter();
        let Some(alternative) = alternatives.find(|it| it.answer == wanted.alternative.answer) else { return 0 };
        self.taken.push(KnownDeparture {
            alternative,
            entry: self.entry,
            fingerprint: self.trail.fingerprint(),
            ..wanted
        });
        alternative.answer
    }
}
