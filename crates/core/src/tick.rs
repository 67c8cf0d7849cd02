//! A system on which a sleep ends only at a tick of its timer.
//!
//! On Windows, libuv's poll passes its timeout to `GetQueuedCompletionStatusEx` and waits again if that returns early
//! (`src/win/core.c`). Its clock is precise, so only the sleep is coarse. None of this has been measured.

use crate::{Alternative, ChoiceKind, Chooser, MILLI, Nanos, START, choice::ask};

/// The period of Windows' timer, unless some program has asked for a shorter one.
pub const WINDOWS_TICK: Nanos = 15_625_000;

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Tick {
    period: Nanos,
    /// The time of one tick, no later than the start.
    origin: Nanos,
}

impl Tick {
    /// A process starts anywhere between two ticks. By default it starts on one.
    pub fn new(period: Nanos, chooser: &mut dyn Chooser) -> Self {
        let sooner_by = |ms| Alternative { answer: ms, slack_ms: 1, subject: None, sooner: true };
        let ms = ask(chooser, ChoiceKind::TickPhase, &|_| (1..=(period / MILLI) as u32).map(sooner_by).collect());
        Self { period: period.max(1), origin: START.saturating_sub(Nanos::from(ms) * MILLI) }
    }

    /// The first tick at or after `time`.
    pub fn round_up(self, time: Nanos) -> Nanos {
        let ticks = time.saturating_sub(self.origin).div_ceil(self.period);
        self.origin.saturating_add(ticks.saturating_mul(self.period))
    }
}
