//! Decides which loops are busy waits, and when the clock may be moved on for one.

use std::collections::{BTreeMap, BTreeSet};

use hexloop_core::{MILLI, Nanos};
use hexloop_instrument::{PassKind, WaitFact};
use hexloop_trace::{SiteId, Span};

use super::call_stack::Token;

/// A busy wait's first passes are shown as they are.
const PASSES_SHOWN: u32 = 2;

/// How many passes are really run before the clock is fast-forwarded. The less that is proved, the more are run.
const IDLE_PASSES: u32 = 8;
const COUNTING_PASSES: u32 = 20_000;
const WORKING_PASSES: u32 = 250_000;
/// Each pass that awaits is a microtask with steps of its own, so fewer fit in a run.
const AWAITING_PASSES: u32 = 10_000;
/// For a loop that works against a deadline, and may well finish first.
const DEADLINE_PASSES: u32 = 1_000_000;

/// Each skip is longer than the last, up to a millisecond, so that a short wait is not overshot by much.
const FIRST_SKIP: f64 = 2_000.0;
const SKIP_GROWTH: f64 = 1.5;

/// One evaluation of a loop's exit that has read the clock.
#[derive(Clone, Copy)]
pub(super) struct Pass {
    pub call: Token,
    /// The loop.
    pub site: SiteId,
    pub span: Span,
    pub fact: WaitFact,
    /// Whether the value is, or goes into, a comparison. If not, the loop may only be stamping its work with the time.
    pub is_comparison: bool,
    pub now: Nanos,
}

/// The busy wait that is running, which the trace shows as one step.
#[derive(Clone, Copy)]
pub(super) struct Spin {
    call: Token,
    span: Span,
    pub site: SiteId,
    pub since: Nanos,
}

/// How many of the program's functions have begun.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct CallCounts {
    idle: u64,
    working: u64,
}

struct Wait {
    passes: u32,
    kind: PassKind,
    /// As of the last pass.
    calls: CallCounts,
    /// The call that it last ran in, until that call leaves the stack.
    call: Option<Token>,
    has_awaited: bool,
}

#[derive(Default)]
pub(super) struct Blocking {
    /// The loops whose exit has read the clock, with no output and nothing queued since.
    waits: BTreeMap<SiteId, Wait>,
    /// The loops that have been fast-forwarded before.
    skipped: BTreeSet<SiteId>,
    calls: CallCounts,
    spin: Option<Spin>,
}

impl Blocking {
    pub fn count_call(&mut self, is_idle: bool) {
        if is_idle {
            self.calls.idle += 1;
        } else {
            self.calls.working += 1;
        }
    }

    /// Gives how far to move the clock on, if at all.
    pub fn pass(&mut self, pass: Pass) -> Option<Nanos> {
        let Pass { call, site, span, fact, .. } = pass;
        let first = Wait { passes: 0, kind: fact.pass, calls: self.calls, call: None, has_awaited: false };
        let wait = self.waits.entry(site).or_insert(first);
        // Even an idle function could read a count and decide by it.
        let could_read_count = wait.kind == PassKind::Counting && wait.calls != self.calls;
        if could_read_count || wait.calls.working != self.calls.working {
            wait.kind = PassKind::Working;
        }
        wait.calls = self.calls;
        if wait.kind == PassKind::Working && !pass.is_comparison {
            return None;
        }

        let has_stayed = wait.call.replace(call) == Some(call);
        wait.has_awaited |= wait.passes > 0 && !has_stayed;
        wait.passes += 1;
        if has_stayed && wait.passes > PASSES_SHOWN && self.spin.is_none() {
            self.spin = Some(Spin { call, span, site, since: pass.now });
        }
        let real_passes = match wait.kind {
            PassKind::Idle => IDLE_PASSES,
            PassKind::Counting if wait.has_awaited => IDLE_PASSES,
            PassKind::Counting => COUNTING_PASSES,
            PassKind::Working if !fact.has_one_exit => DEADLINE_PASSES,
            PassKind::Working if wait.has_awaited => AWAITING_PASSES,
            PassKind::Working if self.skipped.contains(&site) => COUNTING_PASSES,
            PassKind::Working => WORKING_PASSES,
        };
        let skips = wait.passes.checked_sub(real_passes)?;
        self.skipped.insert(site);
        let skip = (0..skips.min(32)).fold(FIRST_SKIP, |skip, _| skip * SKIP_GROWTH);
        Some((skip as Nanos).min(MILLI))
    }

    /// Starts every wait's count afresh, since a loop that prints or queues work is not only waiting.
    pub fn forget_waits(&mut self) {
        self.waits.clear();
    }

    /// `call` begins the statement `site`, at the offset `start`. True if that takes it out of the running spin.
    pub fn reach(&mut self, call: Token, site: SiteId, start: u32) -> bool {
        if !self.waits.is_empty() {
            self.waits.remove(&site);
        }
        self.spin.is_some_and(|spin| {
            spin.call == call && (site == spin.site || start < spin.span.start || start >= spin.span.end)
        })
    }

    /// `call` returns or suspends. True if the running spin is in it.
    pub fn leave(&mut self, call: Token) -> bool {
        for wait in self.waits.values_mut() {
            wait.call.take_if(|last| *last == call);
        }
        self.spin.is_some_and(|spin| spin.call == call)
    }

    pub fn is_spinning(&self) -> bool {
        self.spin.is_some()
    }

    pub fn take_spin(&mut self) -> Option<Spin> {
        self.spin.take()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The pass at which the clock is first moved on, if `between` happens before each.
    fn first_skip(kind: PassKind, is_comparison: bool, between: fn(&mut Blocking)) -> Option<u32> {
        let fact = WaitFact { pass: kind, has_one_exit: true };
        let pass = Pass { call: 1, site: 5, span: Span::default(), fact, is_comparison, now: 0 };
        let mut blocking = Blocking::default();
        (1..=WORKING_PASSES).find(|_| {
            between(&mut blocking);
            blocking.pass(pass).is_some()
        })
    }

    #[test]
    fn a_function_with_effects_voids_the_proof_that_a_loop_is_idle() {
        assert_eq!(first_skip(PassKind::Idle, true, |it| it.count_call(true)), Some(IDLE_PASSES));
        assert_eq!(first_skip(PassKind::Idle, true, |it| it.count_call(false)), Some(WORKING_PASSES));
        assert_eq!(first_skip(PassKind::Counting, true, |it| it.count_call(true)), Some(WORKING_PASSES));
    }

    #[test]
    fn a_loop_that_prints_or_compares_nothing_is_never_fast_forwarded() {
        assert_eq!(first_skip(PassKind::Idle, true, Blocking::forget_waits), None);
        assert_eq!(first_skip(PassKind::Idle, false, |it| it.count_call(false)), None);
    }
}
