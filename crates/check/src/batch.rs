//! The order of a search's runs. They come in batches, since a [`Sweep`] needs one run to plan the next.

use std::ops::Range;

use fastrand::Rng;

use crate::{
    Checker, Tally, Trial,
    plan::{Plan, Strategy, mix},
    steering::Course,
    sweep::Sweep,
};

const BATCH_RUNS: u32 = 8;
/// This many batches of single departures come before any other.
const LEADING_BATCHES: u32 = 5;

/// Takes a search's runs as they are made.
pub trait Collector {
    /// Whether the run with this index is still worth making.
    fn wants(&mut self, index: u32) -> bool;

    fn add(&mut self, trial: Trial);
}

/// Collects on one thread, for as long as the function holds for a run's index.
impl<F: Fn(u32) -> bool> Collector for (&mut Tally, F) {
    fn wants(&mut self, index: u32) -> bool {
        self.0.wants(index) && self.1(index)
    }

    fn add(&mut self, trial: Trial) {
        self.0.add(trial);
    }
}

impl Checker {
    /// Makes the runs of the batch with this number, from 0. False if the collector did not want them all.
    pub fn run_batch(&self, number: u32, collector: &mut dyn Collector) -> bool {
        let first = number.saturating_mul(BATCH_RUNS).saturating_add(1);
        let mut batch = Batch { checker: self, collector, indices: first..first.saturating_add(BATCH_RUNS) };
        match number.checked_sub(LEADING_BATCHES).map(|later| (later % 6, later / 6)) {
            None => batch.singles(number),
            Some((1, round)) => batch.sweep_likely_run(round),
            Some((3, _)) => batch.sweep_sample(),
            Some((5, round)) => batch.singles(LEADING_BATCHES + round),
            Some(_) => None,
        };
        while batch.sample().is_some() {}
        batch.indices.is_empty() && first < u32::MAX
    }
}

/// Each method gives None once the batch is over, or if it has nothing to try. Samples then fill the rest.
struct Batch<'a> {
    checker: &'a Checker,
    collector: &'a mut dyn Collector,
    /// Those of the runs that are still to be made.
    indices: Range<u32>,
}

impl Batch<'_> {
    fn run(&mut self, strategy: Box<dyn Strategy>) -> Option<Course> {
        let index = self.indices.clone().next().filter(|&index| self.collector.wants(index))?;
        self.indices.start += 1;
        let trial = Trial { index, ..self.checker.attempt(strategy) };
        let course = trial.course.clone();
        self.collector.add(trial);
        Some(course)
    }

    fn sample(&mut self) -> Option<Course> {
        self.run(Box::new(self.checker.sampler(self.indices.start)))
    }

    fn singles(&mut self, batch: u32) -> Option<()> {
        let singles = self.checker.singles.chunks(BATCH_RUNS as usize).nth(batch as usize)?;
        singles.iter().try_for_each(|&single| self.run(Box::new(Plan(vec![single]))).map(drop))
    }

    /// Takes the points in turn, and goes on with each where its last batch ended, so that all moments are tried once.
    fn sweep_likely_run(&mut self, turn: u32) -> Option<()> {
        let Checker { likely, scales, seed, .. } = self.checker;
        let (sweep, round) = Sweep::of(likely, turn as usize, scales)?;
        let held = self.run(Box::new(sweep.held()))?;
        let mut releases = sweep.releases(&held, &mut Rng::with_seed(*seed)).skip(round * self.indices.len());
        releases.try_for_each(|plan| self.run(Box::new(plan)).map(drop))
    }

    fn sweep_sample(&mut self) -> Option<()> {
        let mut rng = Rng::with_seed(mix(!self.checker.seed, self.indices.start.into()));
        let (sweep, _) = Sweep::of(&self.sample()?, rng.u32(..) as usize, &self.checker.scales)?;
        let held = self.run(Box::new(sweep.held()))?;
        sweep.releases(&held, &mut rng).try_for_each(|plan| self.run(Box::new(plan)).map(drop))
    }
}
