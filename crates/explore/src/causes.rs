//! Says in the program's terms how a timing differs from the likely one.

use hexloop_core::{CallbackId, ChoiceKind, Op, Place};
use hexloop_runtime::{Entry, Origin};
use hexloop_trace::{Cause, Effect};

use crate::timing::{Deviation, Timing};

pub fn causes(timing: &Timing, journal: &[Entry]) -> Vec<Cause> {
    let mut causes: Vec<_> = timing.0.iter().map(|deviation| cause(deviation, journal)).collect();
    causes.dedup();
    causes
}

fn cause(deviation: &Deviation, journal: &[Entry]) -> Cause {
    let (alternative, ms) = (deviation.alternative, deviation.alternative.answer);
    let asked = journal.get(deviation.entry).and_then(origin);
    let subject = alternative.subject.and_then(|id| journal.iter().find(|entry| queues(entry, id))).and_then(origin);
    let (effect, origin) = match deviation.kind {
        ChoiceKind::TimerStart => (Effect::TimerSetLater { ms }, asked),
        ChoiceKind::ClockRead => (Effect::ClockReadLater { ms }, asked),
        ChoiceKind::FirstUse if alternative.answer > 1 => (Effect::SlowStart, asked),
        ChoiceKind::FirstUse => (Effect::QuickStart, asked),
        ChoiceKind::TimersPhase => (Effect::TimerAlreadyDue, subject),
        ChoiceKind::LoopStart | ChoiceKind::Wake if subject.is_some() => (Effect::TimerNotDue, subject),
        // With no timer waiting, an earlier loop meets only the pool.
        ChoiceKind::LoopStart | ChoiceKind::Wake => (Effect::IoFinishedLater, first_job(journal)),
        ChoiceKind::Completion if alternative.sooner => (Effect::IoFinishedSooner, subject),
        ChoiceKind::Completion | ChoiceKind::Arrival => (Effect::IoFinishedLater, subject),
    };
    let Origin { api, site, line } = origin.cloned().unwrap_or_default();
    Cause { effect, api, site, line }
}

fn origin(entry: &Entry) -> Option<&Origin> {
    if let Entry::Applied { origin, .. } = entry { origin.as_deref() } else { None }
}

fn queues(entry: &Entry, callback: CallbackId) -> bool {
    matches!(entry, Entry::Applied { op: Op::StartTimer { id, .. } | Op::Enqueue { id, .. }, .. } if *id == callback)
}

fn first_job(journal: &[Entry]) -> Option<&Origin> {
    let is_job = |op: &Op| matches!(op, Op::Enqueue { place: Place::Pool { .. }, .. });
    journal.iter().find(|entry| matches!(entry, Entry::Applied { op, .. } if is_job(op))).and_then(origin)
}
