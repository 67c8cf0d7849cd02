//! A short cut for programs whose timers are so far apart that no timing can matter. It follows the loop itself, so
//! unlike the survey it also serves for a program with sockets or ports.

use hexloop_core::{ChoicePoint, Chooser, LONGEST_OVERSLEEP, MILLI, Nanos, Notice, Op, Place, Scheduler};
use hexloop_runtime::Entry;

#[derive(Default)]
struct Calendar {
    deadlines: Vec<Nanos>,
    /// When the loop began and ended each sleep, in order.
    sleeps: Vec<(Nanos, Nanos)>,
    /// Whether any choice could do more than move the clock.
    has_other_choices: bool,
}

impl Chooser for Calendar {
    fn choose(&mut self, point: &ChoicePoint<'_>) -> u32 {
        self.has_other_choices |= !point.kind.only_moves_clock() && !point.alternatives(1000).is_empty();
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

/// Whether only timers wait for the clock in the likely run, and each falls due alone, deep in a sleep of the loop.
pub fn timers_are_far_apart(mut core: impl Scheduler, journal: &[Entry], slack_ms: u32) -> bool {
    let mut calendar = Calendar::default();
    // The most that two moments can move against each other. Each millisecond of slack can stall the thread by that
    // much, or take away a whole oversleep.
    let mut margin = (u64::from(slack_ms) + 1) * (LONGEST_OVERSLEEP + MILLI);
    for entry in journal {
        let Entry::Applied { op, .. } = *entry else {
            core.next(&mut calendar);
            continue;
        };
        match op {
            Op::ReadClock { .. } | Op::TimerTick(_) | Op::Enqueue { place: Place::Pool { .. }, .. } => return false,
            Op::FirstUse(typical) => margin += typical,
            Op::FirstUseOrSlower { typical, slow_factors } => {
                margin += typical * Nanos::from(slow_factors.iter().copied().max().unwrap_or(1));
            }
            _ => {}
        }
        core.apply(op, &mut calendar);
    }
    let Calendar { mut deadlines, sleeps, has_other_choices } = calendar;
    deadlines.sort_unstable();
    let in_deep_sleep = |&due: &Nanos| match sleeps.get(sleeps.partition_point(|&(_, end)| end < due)) {
        Some(&(start, _)) => start + margin < due,
        None => core.now() + margin < due,
    };
    let are_apart = deadlines.windows(2).all(|pair| pair[0] + margin < pair[1]);
    !has_other_choices && are_apart && deadlines.iter().all(in_deep_sleep)
}
