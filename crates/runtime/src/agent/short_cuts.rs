//! Charges for code that holds the main thread, without running all of it: busy waits, counted loops, recursions and
//! synchronous calls.

use hexloop_core::{MILLI, Nanos, Op};
use hexloop_instrument::Fact;
use hexloop_trace::{Blocker, Event, Note, SiteId};

use super::{Agent, blocking::Pass, call_stack::Token, recursion::Question};

const NANOS_PER_EMPTY_PASS: f64 = 0.6;
const NANOS_PER_SKIPPED_CALL: Nanos = 4;
/// A counted loop with fewer passes than this is simply run.
const FEWEST_SKIPPED_PASSES: f64 = 1000.0;
const MAX_SAFE_INTEGER: f64 = 9_007_199_254_740_991.0;
/// A call of a built-in that takes this long is a step of its own.
const LONG_BUILT_IN: Nanos = 10 * MILLI;

#[derive(Clone, Copy)]
pub struct CountedLoop {
    pub counter: f64,
    pub bound: f64,
    pub step: f64,
    /// Whether the loop also runs with the counter at the bound.
    pub inclusive: bool,
}

impl CountedLoop {
    /// How many passes come before the last, if they are many and the counter stays exact in all of them.
    fn skippable_passes(self) -> Option<f64> {
        let Self { counter, bound, step, inclusive } = self;
        let steps = (bound - counter) / step;
        let passes = if inclusive { steps.floor() } else { steps.ceil() - 1.0 };
        let is_exact = [counter, step].iter().all(|n| n.fract() == 0.0)
            && [counter, bound - counter, bound.abs() + step.abs()].iter().all(|n| n.abs() <= MAX_SAFE_INTEGER);
        (is_exact && passes.is_finite() && passes >= FEWEST_SKIPPED_PASSES).then_some(passes)
    }
}

impl Agent {
    /// A synchronous call of Node's API that takes `nanos`.
    pub fn block(&self, api: String, nanos: Nanos) {
        self.note_activity();
        self.spend(nanos);
        self.record_step(Event::Blocked { micros: nanos / 1000, by: Blocker::SyncCall(api) });
    }

    /// A call of a built-in of the language has taken `nanos`. It may have taken much real time too.
    pub fn charge_built_in(&self, name: &str, nanos: Nanos) -> rquickjs::Result<()> {
        if nanos >= LONG_BUILT_IN && self.statement().is_some() {
            self.charge_blocker(nanos, Blocker::BuiltIn(name.to_owned()));
        } else {
            self.spend(nanos);
        }
        self.check_limits()
    }

    /// An expression that can end the loop at `site` has been evaluated. The clock had been read `reads` times before.
    pub fn probe(&self, call: Token, site: SiteId, is_comparison: bool, reads: u32) -> rquickjs::Result<()> {
        self.count_statement()?;
        if reads == self.clock_reads() {
            return Ok(());
        }
        let Some(Fact::Wait(fact)) = self.world.sources().fact(site).cloned() else { return Ok(()) };
        let span = self.world.sources().span(site);
        let skip = self.blocking.borrow_mut().pass(Pass { call, site, span, fact, is_comparison, now: self.now() });
        if let Some(nanos) = skip {
            self.world.note(Note::BusyWaitSkipped { site });
            self.apply(Op::Spin(nanos), "");
        }
        Ok(())
    }

    /// Charges for the passes of the loop at `site`, and gives the counter's value in the last of them.
    pub fn skip_passes(&self, site: SiteId, counted: CountedLoop) -> Option<f64> {
        let passes = counted.skippable_passes().filter(|_| self.world.sources().has(site))?;
        self.world.note(Note::LoopSkipped { site });
        self.charge_blocker((passes * NANOS_PER_EMPTY_PASS) as Nanos, Blocker::CountedLoop);
        Some(counted.counter + passes * counted.step)
    }

    /// The call on top of the stack begins. Gives its result if that is known.
    pub fn recall(&self, question: Option<Question>) -> rquickjs::Result<Option<f64>> {
        let question = question.filter(|question| self.world.sources().has(question.function));
        let known = self.recursions.borrow_mut().begin(self.depth(), question);
        let (Some(known), Some(question)) = (known, question) else { return Ok(None) };
        self.world.note(Note::RecursionSkipped { site: question.function });
        self.charge_blocker(known.calls * NANOS_PER_SKIPPED_CALL, Blocker::Recursion);
        self.check_virtual_time().map(|()| Some(known.answer))
    }

    /// The call on top of the stack returns a number.
    pub fn remember(&self, answer: f64) {
        self.recursions.borrow_mut().end(self.depth(), answer);
    }

    fn charge_blocker(&self, nanos: Nanos, by: Blocker) {
        self.spend(nanos);
        if !self.is_spinning() {
            self.record_step(Event::Blocked { micros: nanos / 1000, by });
        }
    }

    pub fn is_spinning(&self) -> bool {
        self.blocking.borrow().is_spinning()
    }

    /// The program has printed or queued something.
    pub(super) fn note_activity(&self) {
        self.blocking.borrow_mut().forget_waits();
        // Calls made during a spin have no frames in the trace, so it can end only when they are gone.
        if self.stack.borrow().position().0.is_some() {
            self.end_spin();
        }
    }

    pub(super) fn reach_statement(&self, call: Token, site: SiteId) {
        let start = self.world.sources().span(site).start;
        if self.blocking.borrow_mut().reach(call, site, start) {
            self.end_spin();
        }
    }

    pub(super) fn leave_waits(&self, call: Token) {
        if self.blocking.borrow_mut().leave(call) {
            self.end_spin();
        }
    }

    pub(super) fn end_spin(&self) {
        let Some(spin) = self.blocking.borrow_mut().take_spin() else { return };
        let event = Event::Blocked { micros: (self.now() - spin.since) / 1000, by: Blocker::BusyWait };
        self.record(|recorder, moment| recorder.step(moment.at_site(spin.site), event));
    }
}
