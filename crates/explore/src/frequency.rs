//! Sorts the outcomes into common and rare, by following timings that are drawn at random.
//!
//! The chances below stand for a quiet Linux machine. They are rough, and come from what Node's calls cost there: a
//! millisecond boundary falls in a stretch of work about as often as that work is a share of a millisecond.

use hexloop_core::{Alternative, ChoiceKind, ChoicePoint, Chooser, Nanos, Notice, Trail};
use hexloop_trace::{Frequency, SearchLimit, Wake};

use crate::{
    knowledge::Knowledge,
    outcomes::Printed,
    timing::{KnownDeparture, Timing},
};

const SAMPLES: u64 = 200;
/// With fewer samples than this, nothing is called common or rare.
const FEWEST_SAMPLES: u32 = 25;
/// The common outcomes are the fewest that together have this percentage of the samples.
const COMMON_PERCENT: u32 = 95;
/// Each further millisecond of lateness is this much less likely.
const DECAY_PER_MS: f32 = 0.25;

/// One for each outcome. None if too few timings could be followed.
pub fn frequencies(known: &mut Knowledge<'_>) -> Option<Vec<Frequency>> {
    let mut counts = vec![0; known.outcomes.distinct.len()];
    let mut samples = 0;
    for seed in 0..SAMPLES {
        let Ok(outcome) = sample(known, seed) else { break };
        samples += 1;
        if let Some(outcome) = outcome {
            counts[outcome] += 1;
        }
    }
    if samples < FEWEST_SAMPLES {
        return None;
    }
    let listed: u32 = counts.iter().sum();
    let of_more_frequent = |count| counts.iter().filter(|&&other| other > count).sum::<u32>();
    let is_common = |count| count > 0 && of_more_frequent(count) * 100 < listed * COMMON_PERCENT;
    // The default timing has the typical cost for everything, so its outcome is never far-fetched.
    let label = |(outcome, &count)| if outcome == 0 || is_common(count) { Frequency::Common } else { Frequency::Rare };
    Some(counts.iter().enumerate().map(label).collect())
}

/// The outcome of one timing. None if that is not listed, as when the timing goes beyond the slack.
fn sample(known: &mut Knowledge<'_>, seed: u64) -> Result<Option<usize>, SearchLimit> {
    let random = fastrand::Rng::with_seed(seed);
    let mut sampler = Sampler { random, trail: known.trail, since_sleep: [0; 3], taken: Timing::default() };
    let ending = match known.predict(known.new_loop(), &mut sampler)? {
        Some(ending) => ending,
        // From here on, this sample keeps to the default timing.
        None => {
            let (trace, journal) = known.run_engine(known.new_loop(), &sampler.taken.schedule())?;
            known.learn(&journal, Printed::of(&trace))?
        }
    };
    Ok(known.outcome_of(ending))
}

struct Sampler {
    random: fastrand::Rng,
    trail: Trail,
    /// How many timer starts, timers phases and clock readings there have been since the loop last slept.
    since_sleep: [u32; 3],
    taken: Timing,
}

impl Sampler {
    /// The chance of a departure of this kind that takes a millisecond of slack.
    fn chance(&mut self, kind: ChoiceKind) -> f32 {
        match kind {
            ChoiceKind::TimerStart => self.while_cold(0, 0.3),
            ChoiceKind::TimersPhase => self.while_cold(1, 0.3),
            ChoiceKind::ClockRead => self.while_cold(2, 0.1),
            ChoiceKind::TickPhase => 15.0 / 16.0,
            ChoiceKind::LoopStart => 0.5,
            ChoiceKind::FirstUse | ChoiceKind::Wake | ChoiceKind::Arrival => 0.3,
            ChoiceKind::Completion | ChoiceKind::EngineTask => 0.2,
            ChoiceKind::Frame | ChoiceKind::IdlePeriod => 0.3,
            ChoiceKind::Loading => 0.1,
            ChoiceKind::SlowJob => 0.04,
            ChoiceKind::ClockReadAgain | ChoiceKind::EventDelay => 0.005,
            _ => 0.0,
        }
    }

    /// Code is slowest when it has not run for a while, so a boundary most often falls in its first few calls.
    fn while_cold(&mut self, counter: usize, first_chance: f32) -> f32 {
        self.since_sleep[counter] += 1;
        let calls = self.since_sleep[counter] as f32;
        first_chance / calls.max(calls * calls / 4.0)
    }

    fn pick(&mut self, point: &ChoicePoint<'_>) -> Option<Alternative> {
        if self.random.f32() >= self.chance(point.kind) {
            return None;
        }
        // The most slack that this departure may take.
        let mut slack_ms = 1;
        while self.random.f32() < DECAY_PER_MS {
            slack_ms += 1;
        }
        self.random.choice(point.alternatives(slack_ms))
    }
}

impl Chooser for Sampler {
    fn choose(&mut self, point: &ChoicePoint<'_>) -> u32 {
        let number = self.trail.next_point(point.kind);
        self.trail.pass(point.kind);
        let Some(alternative) = self.pick(point) else { return 0 };
        self.taken.0.push(KnownDeparture::new(point.kind, alternative, number, self.trail));
        alternative.answer
    }

    fn observe(&mut self, _at: Nanos, notice: Notice) {
        if matches!(notice, Notice::Slept { woken_by: Wake::Timer, .. }) {
            self.since_sleep = [0; 3];
        }
    }
}
