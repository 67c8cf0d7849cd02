//! What the runs so far add up to. They may come in any order.

use std::collections::BTreeSet;

use hexloop_trace::Caveats;

use crate::{
    plan::{Class, Key, Plan},
    trial::{Trial, Verdict},
};

/// How many passing runs with an output of their own, and how many others, are kept to be searched for hazards.
const MOST_SAMPLES: usize = 12;
/// Of the runs with no new output, one in this many is kept.
const SAMPLE_SPACING: u32 = 13;
/// If the likely run fails, this many runs are spent on finding one that passes.
const RUNS_TO_FIND_A_PASS: u32 = 100;
const MOST_OUTPUTS: usize = 10_000;

#[derive(Default)]
pub struct Tally {
    runs: u32,
    /// Whether no timing and no random value can change the likely run.
    pub(crate) is_only_run: bool,
    /// Whether Hexloop refused or stopped the likely run.
    is_hopeless: bool,
    pub(crate) has_only_fixed_waits: bool,
    has_io_waits: bool,
    pub(crate) undecided: u32,
    pub(crate) outputs: BTreeSet<Key>,
    pub(crate) read_clock: bool,
    pub(crate) caveats: Caveats,
    /// The earliest of each kind.
    failure: Option<Trial>,
    pub(crate) listening: Option<Trial>,
    pub(crate) passed: Option<Trial>,
    novel_samples: Vec<Plan>,
    other_samples: Vec<Plan>,
}

impl Tally {
    pub(crate) fn of(likely: Trial) -> Self {
        let has_io_waits = likely.course.points.iter().any(|point| point.class == Class::Wait);
        let mut tally = Self {
            is_only_run: !likely.course.could_differ,
            is_hopeless: likely.verdict == Verdict::Undecided,
            has_only_fixed_waits: !has_io_waits && likely.course.has_fixed_waits(),
            has_io_waits,
            ..Self::default()
        };
        tally.add(likely);
        tally
    }

    pub fn runs(&self) -> u32 {
        self.runs
    }

    /// It does not count those that other threads made meanwhile, so it is the same on any machine.
    pub(crate) fn runs_until_failure(&self) -> u32 {
        let latest = |failed: &Trial| match (&self.failure, &self.passed) {
            (None, Some(passed)) => failed.index.max(passed.index),
            _ => failed.index,
        };
        self.failure().filter(|failed| latest(failed) > 0).map_or(self.runs, |failed| latest(failed) + 1)
    }

    /// Whether the run with this index could change the result. One before a failure can, by failing too.
    pub fn wants(&self, index: u32) -> bool {
        let has_contrast = self.passed.is_some() || self.listening.is_some() || self.runs >= RUNS_TO_FIND_A_PASS;
        let is_past_failure = self.failure().is_some_and(|failed| failed.index < index);
        !(self.is_only_run || self.is_hopeless || (is_past_failure && has_contrast))
    }

    /// Whether Hexloop refused or stopped the likely run, so that there is nothing to search.
    pub fn is_hopeless(&self) -> bool {
        self.is_hopeless
    }

    /// Whether the likely run sets a timeout that is marked as standing for I/O.
    pub fn has_io_waits(&self) -> bool {
        self.has_io_waits
    }

    /// A server that keeps listening hangs if it exits under another timing.
    pub(crate) fn failure(&self) -> Option<&Trial> {
        self.failure.as_ref().or(self.listening.as_ref().filter(|_| self.passed.is_some()))
    }

    /// The likely run comes first, if it passes.
    pub(crate) fn samples(&self) -> impl Iterator<Item = &Plan> {
        self.novel_samples.iter().chain(&self.other_samples)
    }

    pub fn add(&mut self, trial: Trial) {
        self.runs += 1;
        self.read_clock |= trial.trace.read_clock;
        // The limit that ends an endless run is no reason to doubt it.
        if !matches!(trial.verdict, Verdict::Hung | Verdict::RanAway | Verdict::Listening) {
            self.caveats.merge(trial.trace.caveats());
        }
        if trial.verdict.is_pass() {
            self.add_sample(&trial);
        }
        let earliest = match trial.verdict {
            Verdict::Undecided => return self.undecided += 1,
            Verdict::Hung | Verdict::RanAway | Verdict::Failed { .. } => &mut self.failure,
            Verdict::Listening => &mut self.listening,
            Verdict::Passed => &mut self.passed,
        };
        if earliest.as_ref().is_none_or(|earlier| trial.index < earlier.index) {
            *earliest = Some(trial);
        }
    }

    fn add_sample(&mut self, trial: &Trial) {
        let is_novel = self.outputs.len() < MOST_OUTPUTS && self.outputs.insert(trial.output_digest());
        if is_novel && self.novel_samples.len() < MOST_SAMPLES {
            self.novel_samples.push(trial.course.plan.clone());
        } else if trial.index.is_multiple_of(SAMPLE_SPACING) && self.other_samples.len() < MOST_SAMPLES {
            self.other_samples.push(trial.course.plan.clone());
        }
    }
}
