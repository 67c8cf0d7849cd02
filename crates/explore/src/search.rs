//! The search over timings: delay bounding on the core, with states that were seen before cut off.
//!
//! It has two passes. The first tries all that can reorder callbacks, and ends early once it has found all that the
//! [survey](crate::survey) thinks possible. The second, for a program that reads the clock, adds the departures that can
//! only change a reading, in case the program decides something by it.

use std::{hash::Hash, mem};

use hexloop_core::{ChoiceKind, Op, Scheduler};
use hexloop_runtime::Entry;
use hexloop_trace::{Schedule, SearchLimit};

use crate::{
    behaviour::{EndingId, Position, Step},
    budget::{ENTRY_WORK, TIMING_WORK},
    digest::{Table, digest},
    frontier::Frontier,
    knowledge::Knowledge,
    outcomes::Printed,
    spacing::timers_are_far_apart,
    survey::{Progress, Survey},
    timing::{Follower, KnownDeparture, Timing},
};

/// The second pass could never get through more timings than this.
const MOST_PUT_ASIDE: usize = 20_000;
/// The survey runs the engine itself only after this many entries have been walked without a new outcome. Its runs have
/// no timing, so an outcome that it finds first needs a second run.
const ENTRIES_BEFORE_SURVEYING: u64 = 5_000;

pub struct Search<'a, 'k, L> {
    /// The loop before the program starts.
    start: L,
    known: &'k mut Knowledge<'a>,
    frontier: Frontier,
    /// The timings that wait for the second pass. None once it has begun.
    put_aside: Option<Frontier>,
    /// The least slack with which each state of the core and the program was reached.
    seen: Table,
    /// None once it has given up.
    survey: Option<Survey>,
    /// An ending that the survey has reached, and for whose output no timing has been found yet.
    wanted: Option<EndingId>,
    entries_since_new_outcome: u64,
}

impl<'a, 'k, L: Scheduler + Clone + Hash> Search<'a, 'k, L> {
    pub fn new(start: L, known: &'k mut Knowledge<'a>) -> Self {
        Self {
            start,
            known,
            frontier: Frontier::default(),
            put_aside: Some(Frontier::default()),
            seen: Table::default(),
            survey: None,
            wanted: None,
            entries_since_new_outcome: 0,
        }
    }

    /// Like [`Self::try_every_timing`], but it stops as soon as the rest can be shown to give nothing new.
    pub fn try_timings_that_matter(mut self) -> Result<(), SearchLimit> {
        let slack_ms = self.known.program.settings.slack_ms;
        if timers_are_far_apart(self.start.clone(), &self.known.first_journal.entries, slack_ms) {
            return Ok(());
        }
        let work = self.known.budget.remaining() / 3;
        self.survey = self.start.outline(slack_ms).map(|outline| Survey::new(outline, work));
        self.try_every_timing()
    }

    pub fn try_every_timing(mut self) -> Result<(), SearchLimit> {
        self.frontier.push(Timing::default());
        while !self.has_found_all_that_is_possible()?
            && let Some(timing) = self.frontier.pop()
        {
            self.walk(&timing)?;
        }
        if self.known.read_clock { self.try_other_readings() } else { Ok(()) }
    }

    /// Takes the survey as far as the outcomes that have been found let it go.
    fn has_found_all_that_is_possible(&mut self) -> Result<bool, SearchLimit> {
        while let Some(survey) = &mut self.survey
            && self.wanted.is_none_or(|ending| self.known.outcome_of(ending).is_some())
        {
            self.wanted = None;
            match survey.advance(&self.known.behaviour, &mut self.known.budget) {
                Progress::Finished => return Ok(true),
                Progress::Reached(ending) => self.wanted = Some(ending),
                Progress::GaveUp => self.survey = None,
                Progress::Stuck if self.entries_since_new_outcome < ENTRIES_BEFORE_SURVEYING => break,
                Progress::Stuck => self.run_for_survey()?,
            }
        }
        Ok(false)
    }

    fn run_for_survey(&mut self) -> Result<(), SearchLimit> {
        let Some(mut survey) = self.survey.take() else { return Ok(()) };
        let before = self.known.budget.remaining();
        let (trace, journal) = self.known.run_engine(survey.scripted_loop(), &Schedule::default())?;
        // No timing may lead to this run, so it must not leave a caveat behind. The search will see if one does.
        if !self.known.would_qualify_verdict(&trace) {
            self.known.note_missing_files(&trace);
            self.known.learn(&journal, Printed::of(&trace))?;
            survey.note_spent(before - self.known.budget.remaining());
            self.survey = Some(survey);
        }
        Ok(())
    }

    fn try_other_readings(&mut self) -> Result<(), SearchLimit> {
        self.frontier = self.put_aside.take().expect("the second pass is made once");
        // Where not all combinations can be tried, it is enough to try each delay alone.
        let can_finish =
            self.frontier.len() < MOST_PUT_ASIDE && self.work_for_all_readings() < self.known.budget.remaining();
        if !can_finish {
            self.known.budget.keep_to_a_share();
        }
        match self.try_timings(if can_finish { usize::MAX } else { 1 }) {
            Ok(()) if can_finish => Ok(()),
            Ok(()) | Err(SearchLimit::Work) => {
                Err(SearchLimit::of(&self.known.caveats).unwrap_or(SearchLimit::ClockReadings))
            }
            Err(limit) => Err(limit),
        }
    }

    /// An estimate: one run for each way to spread the slack over the first run's readings, and several times as many
    /// for the other departures.
    fn work_for_all_readings(&self) -> u64 {
        let is_reading = |entry: &&Entry| {
            matches!(entry, Entry::Applied { op: Op::ReadClock { .. }, .. })
                && !self.known.behaviour.is_busy_waiting(entry)
        };
        let readings = self.known.first_journal.entries.iter().filter(is_reading).count() as u64;
        let slack = u64::from(self.known.program.settings.slack_ms);
        let mut ways: u64 = 1;
        for reading in 1..=readings {
            ways = ways.saturating_mul(slack + reading) / reading;
            if ways > u32::MAX.into() {
                break;
            }
        }
        ways.saturating_mul(8 * self.known.run_work())
    }

    fn try_timings(&mut self, most_departures: usize) -> Result<(), SearchLimit> {
        while let Some(timing) = self.frontier.pop()
            && timing.0.len() <= most_departures
        {
            self.walk(&timing)?;
        }
        Ok(())
    }

    /// Follows one timing to the end of the program, or to a state that was seen before.
    fn walk(&mut self, timing: &Timing) -> Result<(), SearchLimit> {
        self.known.budget.millis_left()?;
        let mut core = self.start.clone();
        let mut follower = Follower::new(timing, self.known.trail, self.known.program.settings.slack_ms);
        let mut position = Position::default();
        let mut clock_was_read = false;
        let mut has_run = false;
        loop {
            self.known.budget.spend(ENTRY_WORK)?;
            self.entries_since_new_outcome += 1;
            let delays_show = clock_was_read || core.depends_on_time();
            match self.known.behaviour.step(&mut position) {
                Step::Apply { op, in_busy_wait } => {
                    // A stall in a busy wait is absorbed by the wait, or else is the same as one just after it.
                    follower.collects = !in_busy_wait;
                    clock_was_read |= matches!(op, Op::ReadClock { .. });
                    position.hear_reply(&core.apply(op, &mut follower));
                }
                Step::Next => {
                    follower.collects = true;
                    position.hear_action(core.next(&mut follower));
                }
                Step::Over(ending) if self.known.outcome_of(ending).is_some() => return Ok(()),
                Step::Over(_) | Step::Unknown if has_run => return Err(self.known.note_contradiction()),
                // The survey came to this ending first, or nothing has.
                Step::Over(_) | Step::Unknown => {
                    self.run(timing)?;
                    has_run = true;
                }
            }
            let mut branched = false;
            for departure in mem::take(&mut follower.open) {
                let is_for_first_pass = can_reorder(&departure, delays_show, follower.slack_left);
                branched |= self.keep_for_later(timing, departure, is_for_first_pass)?;
            }
            if branched && self.was_seen(&position, &core, timing.slack_ms())? {
                return Ok(());
            }
        }
    }

    fn run(&mut self, timing: &Timing) -> Result<(), SearchLimit> {
        let outcomes = self.known.outcomes.distinct.len();
        self.known.try_timing(timing)?;
        if self.known.outcomes.distinct.len() > outcomes {
            self.entries_since_new_outcome = 0;
        }
        Ok(())
    }

    /// Returns whether the longer timing is for the pass that is under way.
    fn keep_for_later(
        &mut self,
        timing: &Timing,
        departure: KnownDeparture,
        is_for_first_pass: bool,
    ) -> Result<bool, SearchLimit> {
        if !is_for_first_pass && let Some(put_aside) = &mut self.put_aside {
            if put_aside.len() < MOST_PUT_ASIDE {
                put_aside.push(timing.and(departure));
            }
            return Ok(false);
        }
        self.known.budget.spend(TIMING_WORK)?;
        self.frontier.push(timing.and(departure));
        Ok(true)
    }

    /// Whether an earlier walk was in this state with no less slack left. If not, the state is noted.
    fn was_seen(&mut self, position: &Position, core: &L, slack_used: u32) -> Result<bool, SearchLimit> {
        let (state, work) = digest(&(position, position.waiting_by_id(), core));
        self.known.budget.spend(work)?;
        if self.seen.get(&state).is_some_and(|&earlier| earlier <= slack_used) {
            return Ok(true);
        }
        self.seen.insert(state, slack_used);
        Ok(false)
    }
}

/// Whether a departure belongs to the first pass. Of the delays before a clock reading, that takes the least and the
/// greatest: those in between reorder nothing that a delay elsewhere does not.
fn can_reorder(departure: &KnownDeparture, delays_show: bool, slack_left: u32) -> bool {
    match departure.kind {
        ChoiceKind::ClockReadAgain => false,
        ChoiceKind::ClockRead => delays_show && [1, slack_left].contains(&departure.alternative.slack_ms),
        kind => delays_show || !kind.only_moves_clock(),
    }
}
