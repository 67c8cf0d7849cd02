//! A short cut for programs whose timers are so far apart that no timing can matter. The search would find the same,
//! but the ways to spread the slack over many timers are too many to try.

use hexloop_core::{
    ChoicePoint, Chooser, EventLoop, LONGEST_OVERSLEEP, MILLI, Nanos, Notice, Op, Place, SLOW_BUILD_FACTORS,
};
use hexloop_runtime::Entry;
use hexloop_trace::Settings;

#[derive(Default)]
struct Calendar {
    deadlines: Vec<Nanos>,
    /// When poll began and ended each sleep, in order.
    sleeps: Vec<(Nanos, Nanos)>,
}

impl Chooser for Calendar {
    fn choose(&mut self, _point: &ChoicePoint<'_>) -> u32 {
        0
    }

    fn observe(&mut self, at: Nanos, notice: Notice) {
        match notice {
            Notice::TimerSet { due, .. } => self.deadlines.push(due),
            Notice::Slept { nanos, .. } => self.sleeps.push((at - nanos, at)),
            _ => {}
        }
    }
}

/// Whether only timers wait for the clock in the likely run, and each falls due alone, deep in a sleep of poll.
pub fn timers_are_far_apart(journal: &[Entry], settings: &Settings) -> bool {
    let (mut core, mut calendar) = (EventLoop::new(settings.node), Calendar::default());
    // The most that two moments can move against each other. A millisecond of slack buys a stall or a punctual wake.
    let mut margin = (u64::from(settings.slack_ms) + 1) * (LONGEST_OVERSLEEP + MILLI);
    for entry in journal {
        let Entry::Applied { op, .. } = *entry else {
            core.next(&mut calendar);
            continue;
        };
        match op {
            Op::ReadClock { .. } => return false,
            Op::Enqueue { place: Place::Pool { .. } | Place::Poll { delay: 1.. }, .. } => return false,
            Op::FirstUse(nanos) => margin += nanos,
            Op::FirstWrite(nanos) => margin += nanos * Nanos::from(SLOW_BUILD_FACTORS[1]),
            _ => {}
        }
        core.apply(op, &mut calendar);
    }
    let Calendar { mut deadlines, sleeps } = calendar;
    deadlines.sort_unstable();
    let in_deep_sleep = |&due: &Nanos| match sleeps.get(sleeps.partition_point(|&(_, end)| end < due)) {
        Some(&(start, _)) => start + margin < due,
        None => core.now() + margin < due,
    };
    deadlines.windows(2).all(|pair| pair[0] + margin < pair[1]) && deadlines.iter().all(in_deep_sleep)
}
