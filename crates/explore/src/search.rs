//! The search itself: delay bounding over the core, with states that were seen before cut off.
//!
//! It has two passes. The first tries all that can reorder callbacks. The second, for a program that reads the clock,
//! adds the departures that can only change a reading, in case the program decides something by it.

use std::{collections::HashMap, hash::Hash, mem, rc::Rc};

use hexloop_core::{ChoiceKind, Op, Scheduler, Trail};
use hexloop_runtime::{Entry, Host, Journal, run_on};
use hexloop_trace::{Caveats, Ending, Exploration, Limit, Outcome, Program, SearchLimit, Stream, Trace};

use crate::{
    budget::{Budget, ENGINE_WORK, ENTRY_WORK, TIMING_WORK},
    causes::causes,
    digest::digest,
    frontier::Frontier,
    histories::{Cursor, Histories, Response},
    outcomes::{Outcomes, Run},
    simplify::simplify,
    spacing::timers_are_far_apart,
    timing::{Follower, KnownDeparture, Timing},
};

const MOST_OUTCOMES: usize = 120;
/// The second pass could never get through more timings than this.
const MOST_PUT_ASIDE: usize = 20_000;

pub struct Search<'a, L> {
    /// The loop before the program starts.
    start: L,
    program: &'a Program,
    host: Host,
    budget: Budget,
    trail: Trail,
    frontier: Frontier,
    /// The timings that wait for the second pass. None once it has begun.
    put_aside: Option<Frontier>,
    /// The least slack with which each state of the core and the program was reached.
    seen: HashMap<u64, u32>,
    histories: Histories,
    outcomes: Outcomes,
    runs: u32,
    /// What the likely run cost, and so roughly what another will.
    run_work: u64,
    caveats: Caveats,
    read_clock: bool,
    left_waiting: bool,
}

impl<'a, L: Scheduler + Clone + Hash + 'static> Search<'a, L> {
    pub fn new(start: L, program: &'a Program, host: Host) -> Self {
        Self {
            start,
            program,
            host,
            budget: Budget::new(host, &program.settings.limits),
            trail: Trail::new(program.files.first().map_or("", |entry| &entry.text)),
            frontier: Frontier::default(),
            put_aside: Some(Frontier::default()),
            seen: HashMap::new(),
            histories: Histories::default(),
            outcomes: Outcomes::default(),
            runs: 1,
            run_work: 0,
            caveats: Caveats::default(),
            read_clock: false,
            left_waiting: false,
        }
    }

    pub fn finish(mut self) -> Exploration {
        let limit = self.try_every_timing().err().or_else(|| SearchLimit::of(&self.caveats));
        self.simplify_timings();
        Exploration {
            complete: limit.is_none(),
            limit,
            slack_ms: self.program.settings.slack_ms,
            runs: self.runs,
            outcomes: self.outcomes.distinct.iter().map(|run| self.outcome(run)).collect(),
            caveats: self.caveats,
            read_clock: self.read_clock,
            readings: self.outcomes.readings,
            left_waiting: self.left_waiting,
        }
    }

    fn try_every_timing(&mut self) -> Result<(), SearchLimit> {
        let likely = Timing::default();
        let (trace, journal) = run_on(Box::new(self.start.clone()), self.program, &likely.schedule(), self.host);
        self.run_work = ENGINE_WORK + journal.work;
        let journal = self.add_run(&likely, trace, journal);
        // What follows a stop is unknown, and in a browser the stack need not run out at the same depth twice.
        if let Some(limit @ (SearchLimit::RunStopped | SearchLimit::StackLimit)) = SearchLimit::of(&self.caveats) {
            return Err(limit);
        }
        if timers_are_far_apart(self.start.clone(), &journal.entries, self.program.settings.slack_ms) {
            return Ok(());
        }
        self.histories.add(journal);
        self.frontier.push(likely);
        self.try_timings(usize::MAX)?;
        if self.read_clock { self.try_other_readings() } else { Ok(()) }
    }

    fn try_other_readings(&mut self) -> Result<(), SearchLimit> {
        self.frontier = self.put_aside.take().expect("the second pass is made once");
        self.budget.begin_readings();
        // Where not all combinations can be tried, it is enough to try each delay alone.
        let can_finish = self.frontier.len() < MOST_PUT_ASIDE && self.work_for_all_readings() < self.budget.remaining();
        match self.try_timings(if can_finish { usize::MAX } else { 1 }) {
            Ok(()) if can_finish => Ok(()),
            Ok(()) | Err(SearchLimit::Work) => {
                Err(SearchLimit::of(&self.caveats).unwrap_or(SearchLimit::ClockReadings))
            }
            Err(limit) => Err(limit),
        }
    }

    /// A low estimate: one run for each way to spread the slack over the likely run's readings, and as many again
    /// for the other departures.
    fn work_for_all_readings(&self) -> u64 {
        let slack = u64::from(self.program.settings.slack_ms);
        let mut ways: u64 = 1;
        for reading in 1..=self.histories.readings_in_likely_run() {
            ways = ways.saturating_mul(slack + reading) / reading;
            if ways > u32::MAX.into() {
                break;
            }
        }
        ways.saturating_mul(2 * self.run_work)
    }

    fn try_timings(&mut self, most_departures: usize) -> Result<(), SearchLimit> {
        while let Some(timing) = self.frontier.pop()
            && timing.0.len() <= most_departures
        {
            self.walk(&timing)?;
        }
        Ok(())
    }

    fn simplify_timings(&mut self) {
        self.budget.begin_simplifying(&self.program.settings.limits);
        let start = self.start.clone();
        let mut distinct = mem::take(&mut self.outcomes.distinct);
        for run in &mut distinct {
            simplify(run, &start, self.trail, |timing| self.run_engine(timing).ok());
        }
        self.outcomes.distinct = distinct;
    }

    /// Follows one timing to the end of the program, or to a state that was seen before.
    fn walk(&mut self, timing: &Timing) -> Result<(), SearchLimit> {
        self.budget.millis_left()?;
        let mut core = self.start.clone();
        let mut follower = Follower::new(timing, self.trail, self.program.settings.slack_ms);
        let mut cursor = Cursor::default();
        let mut clock_was_read = false;
        while let Some(entry) = self.histories.at(cursor) {
            self.budget.spend(ENTRY_WORK)?;
            follower.entry = cursor.entry;
            // A stall in a busy wait is absorbed by the wait, or else is the same as one just after it.
            follower.collects = !self.histories.is_busy_waiting(entry);
            let delays_show = clock_was_read || core.depends_on_time();
            let response = match *entry {
                Entry::Applied { op, .. } => {
                    clock_was_read |= matches!(op, Op::ReadClock { .. });
                    Response::Reply(core.apply(op, &mut follower))
                }
                Entry::Next(_) => Response::Action(core.next(&mut follower)),
            };
            cursor = match self.histories.after(cursor, &response) {
                Some(known) => known,
                None => self.learn(timing, cursor, response)?,
            };
            let mut branched = false;
            for departure in mem::take(&mut follower.open) {
                let is_for_first_pass = can_reorder(&departure, delays_show, follower.slack_left);
                branched |= self.keep_for_later(timing, departure, is_for_first_pass)?;
            }
            if branched && self.was_seen(cursor, &core, timing.slack_ms())? {
                break;
            }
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
        self.budget.spend(TIMING_WORK)?;
        self.frontier.push(timing.and(departure));
        Ok(true)
    }

    /// Whether an earlier walk was in this state with no less slack left. If not, the state is noted.
    fn was_seen(&mut self, cursor: Cursor, core: &L, slack_used: u32) -> Result<bool, SearchLimit> {
        let (state, work) = digest(&(cursor, core));
        self.budget.spend(work)?;
        if self.seen.get(&state).is_some_and(|&earlier| earlier <= slack_used) {
            return Ok(true);
        }
        self.seen.insert(state, slack_used);
        Ok(false)
    }

    /// Finds out what the program does when it gets a new response.
    fn learn(&mut self, timing: &Timing, cursor: Cursor, response: Response) -> Result<Cursor, SearchLimit> {
        if self.outcomes.distinct.len() >= MOST_OUTCOMES {
            return Err(SearchLimit::Outcomes);
        }
        let (trace, journal) = self.run_engine(timing)?;
        let journal = self.add_run(timing, trace, journal);
        self.histories.branch(cursor, response, journal).ok_or(SearchLimit::RunStopped)
    }

    fn run_engine(&mut self, timing: &Timing) -> Result<(Trace, Journal), SearchLimit> {
        if self.budget.remaining() < self.run_work {
            return Err(SearchLimit::Work);
        }
        let mut program = self.program.clone();
        let limits = &mut program.settings.limits;
        limits.statements = limits.statements.min(self.budget.remaining());
        limits.real_millis = limits.real_millis.min(self.budget.millis_left()?.unwrap_or(u64::MAX));
        let (trace, journal) = run_on(Box::new(self.start.clone()), &program, &timing.schedule(), self.host);
        // The search's own limits may be what stopped the run, and then its token would not replay to the same end.
        match trace.ending {
            Ending::LimitReached { limit: Limit::Statements, .. } => return Err(SearchLimit::Work),
            Ending::LimitReached { limit: Limit::RealMillis, .. } => return Err(SearchLimit::RealMillis),
            _ => {}
        }
        let bytes: usize = trace.output.iter().map(|write| write.text.len()).sum();
        self.runs += 1;
        self.budget.note_spent(ENGINE_WORK + journal.work + (journal.entries.len() * 4 + bytes) as u64);
        Ok((trace, journal))
    }

    fn add_run(&mut self, timing: &Timing, trace: Trace, journal: Journal) -> Rc<Journal> {
        self.caveats.merge(trace.caveats());
        self.read_clock |= trace.read_clock;
        self.left_waiting |= matches!(trace.ending, Ending::Waiting { .. });
        let journal = Rc::new(journal);
        self.outcomes.add(Run { timing: timing.clone(), trace, journal: journal.clone() });
        journal
    }

    fn outcome(&self, run: &Run) -> Outcome {
        Outcome {
            stdout: run.trace.text(Stream::Stdout),
            stderr: run.trace.text(Stream::Stderr),
            exit_code: run.trace.ending.exit_code(),
            schedule: run.timing.schedule().to_token(),
            causes: causes(self.start.clone(), run, &self.outcomes),
            output: run.trace.output.clone(),
        }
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
