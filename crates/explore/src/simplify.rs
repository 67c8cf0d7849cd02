//! Takes out of an outcome's timing the departures that it does not need, so that none is named as a cause.
//!
//! The search tries few departures first, but one may be there only to save slack: a quick first write lets a file be
//! late by less. And a try of other random values changes them all.

use hexloop_core::{ChoiceKind, ChoicePoint, Chooser, Replay, Trail};
use hexloop_runtime::{Entry, Journal};
use hexloop_trace::SearchLimit;

use crate::{
    knowledge::Knowledge,
    outcomes::{Printed, Run},
    timing::{KnownDeparture, Timing},
};

/// It stops once there is no work left to spend on this.
pub fn simplify(outcome: usize, known: &mut Knowledge<'_>) -> Result<(), SearchLimit> {
    let departures = &known.outcomes.distinct[outcome].timing.0;
    if departures.last().is_some_and(|last| last.kind == ChoiceKind::Random) {
        // Putting one value back may let another go back too.
        while drop_needless(outcome, known.outcomes.distinct[outcome].timing.0.len(), known)? {}
        return Ok(());
    }
    // The last departure is always needed, or else the search would have found the outcome without it.
    drop_needless(outcome, departures.len().saturating_sub(1), known).map(drop)
}

/// Tries the outcome without each of its first `count` departures. Returns whether it could do without any.
fn drop_needless(outcome: usize, count: usize, known: &mut Knowledge<'_>) -> Result<bool, SearchLimit> {
    let mut dropped_any = false;
    for dropped in (0..count).rev() {
        let mut shorter = known.outcomes.distinct[outcome].timing.clone();
        shorter.0.remove(dropped);
        let predicted = known.predict(known.new_loop(), &mut Replay::new(&shorter.schedule(), ""))?;
        if shorter.0.is_empty() || predicted.is_some_and(|ending| known.outcome_of(ending) != Some(outcome)) {
            continue;
        }
        let (trace, journal) = known.run_engine(known.new_loop(), &shorter.schedule())?;
        if known.outcomes.find(&Printed::of(&trace)) == Some(outcome)
            && let Some(timing) = refit(&shorter, &journal, known)
        {
            known.outcomes.distinct[outcome] = Run { timing, trace, journal: journal.into() };
            dropped_any = true;
        }
    }
    Ok(dropped_any)
}

/// The same departures, as they fall in this journal and with its ids. None if one does not fit.
pub fn refit(timing: &Timing, journal: &Journal, known: &Knowledge<'_>) -> Option<Timing> {
    let mut core = known.new_loop();
    let mut fitter = Fitter { departures: &timing.0, trail: known.trail, entry: 0, taken: Vec::new() };
    for (index, entry) in journal.entries.iter().enumerate() {
        if fitter.taken.len() == timing.0.len() {
            break;
        }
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
        let listed = point.alternatives(u32::MAX).into_iter().find(|it| it.answer == wanted.alternative.answer);
        let drawn = (point.kind == ChoiceKind::Random).then_some(wanted.alternative);
        let Some(alternative) = listed.or(drawn) else { return 0 };
        self.taken.push(KnownDeparture {
            entry: self.entry,
            ..KnownDeparture::new(point.kind, alternative, number, self.trail)
        });
        alternative.answer
    }
}
