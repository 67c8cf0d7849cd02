//! Code that holds the main thread: busy waits, counted loops that do nothing, and synchronous calls.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
};

use hexloop_core::{MILLI, Nanos, Op};
use hexloop_trace::{Blocker, Event, Note, SiteId, Span};

use super::{Session, call_stack::Token};

/// A busy wait's first passes are shown as they are.
const PASSES_SHOWN: u32 = 2;
/// The clock is fast-forwarded after this many passes, if nothing else can end the loop.
const PASSES_UNTIL_SKIP: u32 = 8;
/// And after this many if something else can, since a loop that works against a deadline is no busy wait.
const PASSES_UNTIL_SKIP_UNSURE: u32 = 1_000_000;
/// Each skip is longer than the last, up to a millisecond, so that a short wait is not overshot by much.
const FIRST_SKIP: f64 = 2_000.0;
const SKIP_GROWTH: f64 = 1.5;

const NANOS_PER_EMPTY_PASS: f64 = 0.6;
/// A counted loop with fewer passes than this is simply run.
const FEWEST_SKIPPED_PASSES: f64 = 1000.0;
const MAX_SAFE_INTEGER: f64 = 9_007_199_254_740_991.0;

#[derive(Default)]
pub(super) struct Blocking {
    /// The loops whose exit has read the clock in every pass, with no output and nothing queued between passes.
    waits: RefCell<BTreeMap<SiteId, Wait>>,
    spin: Cell<Option<Spin>>,
}

#[derive(Default)]
struct Wait {
    passes: u32,
    /// The call that it last ran in, until that call leaves the stack.
    call: Option<Token>,
}

/// The busy wait that is running.
#[derive(Clone, Copy)]
struct Spin {
    call: Token,
    site: SiteId,
    span: Span,
    since: Nanos,
}

impl Session {
    /// A synchronous call that takes `nanos`.
    pub fn block(&self, api: String, nanos: Nanos) {
        self.note_activity();
        self.spend(nanos);
        self.record_step(Event::Blocked { micros: nanos / 1000, by: Blocker::SyncCall(api) });
    }

    /// An expression that can end the loop at `site` has been evaluated. The clock had been read `reads` times before.
    pub fn probe(&self, call: Token, site: SiteId, sole_exit: bool, reads: u32) -> rquickjs::Result<()> {
        self.count_statement()?;
        let span = self.sources.borrow().sites.get(site as usize).map(|site| site.span);
        let Some(span) = span.filter(|_| reads != self.clock_reads()) else { return Ok(()) };
        let mut waits = self.blocking.waits.borrow_mut();
        let wait = waits.entry(site).or_default();
        wait.passes += 1;
        if wait.call.replace(call) == Some(call) && wait.passes > PASSES_SHOWN && !self.is_spinning() {
            self.blocking.spin.set(Some(Spin { call, site, span, since: self.now() }));
        }
        let threshold = if sole_exit { PASSES_UNTIL_SKIP } else { PASSES_UNTIL_SKIP_UNSURE };
        if let Some(skips) = wait.passes.checked_sub(threshold) {
            if skips == 0 {
                self.note(Note::BusyWaitSkipped { site });
            }
            let skip = (0..skips.min(32)).fold(FIRST_SKIP, |skip, _| skip * SKIP_GROWTH);
            self.apply(Op::Spin((skip as Nanos).min(MILLI)), "");
        }
        Ok(())
    }

    /// Charges for the passes of a loop that only counts, and gives the counter's value in the last of them.
    pub fn skip_passes(&self, counter: f64, bound: f64, step: f64, inclusive: bool) -> Option<f64> {
        let steps = (bound - counter) / step;
        let passes = if inclusive { steps.floor() } else { steps.ceil() - 1.0 };
        let exact = [counter, step].iter().all(|n| n.fract() == 0.0)
            && [counter, bound - counter, bound.abs() + step.abs()].iter().all(|n| n.abs() <= MAX_SAFE_INTEGER);
        (exact && passes.is_finite() && passes >= FEWEST_SKIPPED_PASSES).then(|| {
            self.charge_for_skipped((passes * NANOS_PER_EMPTY_PASS) as Nanos, Blocker::CountedLoop);
            counter + passes * step
        })
    }

    pub(super) fn charge_for_skipped(&self, nanos: Nanos, by: Blocker) {
        self.spend(nanos);
        if !self.is_spinning() {
            self.record_step(Event::Blocked { micros: nanos / 1000, by });
        }
    }

    pub(super) fn is_spinning(&self) -> bool {
        self.blocking.spin.get().is_some()
    }

    /// A loop that prints or queues work takes its time honestly.
    pub(super) fn note_activity(&self) {
        self.blocking.waits.borrow_mut().clear();
        self.end_spin_if_on_top();
    }

    pub(super) fn reach_statement(&self, call: Token, site: SiteId) {
        self.blocking.waits.borrow_mut().remove(&site);
        if let Some(spin) = self.blocking.spin.get().filter(|spin| spin.call == call) {
            let start = self.sources.borrow().sites[site as usize].span.start;
            if site == spin.site || !(spin.span.start..spin.span.end).contains(&start) {
                self.end_spin();
            }
        }
    }

    pub(super) fn leave_frame(&self, call: Token) {
        for wait in self.blocking.waits.borrow_mut().values_mut() {
            wait.call.take_if(|last| *last == call);
        }
        if self.blocking.spin.get().is_some_and(|spin| spin.call == call) {
            self.end_spin();
        }
    }

    /// Calls made during a spin have no frames in the trace, so it can end only when they are gone.
    fn end_spin_if_on_top(&self) {
        if self.stack.borrow().position().0.is_some() {
            self.end_spin();
        }
    }

    pub(super) fn end_spin(&self) {
        if let Some(spin) = self.blocking.spin.take() {
            let event = Event::Blocked { micros: (self.now() - spin.since) / 1000, by: Blocker::BusyWait };
            self.record(|recorder, moment| recorder.step(moment.at_site(spin.site), event));
        }
    }
}
