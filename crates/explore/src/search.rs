//! The search itself: delay bounding over the core, with states that were seen before cut off.

use std::collections::{BTreeMap, HashMap, VecDeque};

use hexloop_core::{EventLoop, Op, Trail};
use hexloop_runtime::{Entry, Host, run_with_journal};
use hexloop_trace::{Caveats, Ending, Exploration, Limit, Outcome, Program, SearchLimit, Stream, Trace};

use crate::{
    budget::{Budget, ENGINE_WORK, ENTRY_WORK, TIMING_WORK},
    causes::causes,
    digest::digest,
    histories::{Histories, Position, Told},
    outcomes::Outcomes,
    spacing::timers_are_far_apart,
    timing::{Timing, Walker},
};

const MOST_OUTCOMES: usize = 120;

pub struct Search<'a> {
    program: &'a Program,
    host: Host,
    budget: Budget,
    trail: Trail,
    /// The timings to try, by their number of departures and then their slack.
    frontier: BTreeMap<(usize, u32), VecDeque<Timing>>,
    /// The least slack with which each state of the core and the program was reached.
    seen: HashMap<u64, u32>,
    histories: Histories,
    outcomes: Outcomes,
    runs: u32,
    /// What the likely run cost, and so roughly what another will.
    run_work: u64,
    caveats: Caveats,
}

impl<'a> Search<'a> {
    pub fn new(program: &'a Program, host: Host) -> Self {
        Self {
            program,
            host,
            budget: Budget::new(host),
            trail: Trail::new(program.files.first().map_or("", |entry| &entry.text)),
            frontier: BTreeMap::new(),
            seen: HashMap::new(),
            histories: Histories::default(),
            outcomes: Outcomes::default(),
            runs: 0,
            run_work: 0,
            caveats: Caveats::default(),
        }
    }

    pub fn finish(mut self) -> Exploration {
        let limit = self.try_every_timing().err().or(self.caveats.cut_run_short().then_some(SearchLimit::RunStopped));
        let slack_ms = self.program.settings.slack_ms;
        let outcomes = self.outcomes.into_list();
        Exploration { complete: limit.is_none(), limit, slack_ms, runs: self.runs, outcomes, caveats: self.caveats }
    }

    fn try_every_timing(&mut self) -> Result<(), SearchLimit> {
        let likely = Timing::default();
        let (trace, journal) = run_with_journal(self.program, &likely.schedule(), self.host);
        self.run_work = ENGINE_WORK + journal.work;
        self.add_outcome(trace, &likely, &journal.entries);
        if self.caveats.cut_run_short() {
            return Err(SearchLimit::RunStopped);
        }
        if timers_are_far_apart(&journal.entries, &self.program.settings) {
            return Ok(());
        }
        self.histories = Histories::new(journal.entries);
        self.walk(&likely)?;
        while let Some(mut fewest) = self.frontier.first_entry() {
            match fewest.get_mut().pop_front() {
                Some(timing) => self.walk(&timing)?,
                None => drop(fewest.remove()),
            }
        }
        Ok(())
    }

    /// Follows one timing to the end of the program, or to a state that was seen before.
    fn walk(&mut self, timing: &Timing) -> Result<(), SearchLimit> {
        self.budget.millis_left()?;
        let mut core = EventLoop::new(self.program.settings.node);
        let mut walker = Walker::new(timing, self.trail, self.program.settings.slack_ms);
        let (mut position, mut clock_was_read, slack_ms) = (Position::default(), false, timing.slack_ms());
        while let Some(entry) = self.histories.at(position) {
            self.budget.spend(ENTRY_WORK)?;
            walker.entry = position.entry;
            walker.delays_matter = clock_was_read || core.depends_on_time();
            let told = match *entry {
                Entry::Applied { op, .. } => {
                    clock_was_read |= matches!(op, Op::ReadClock { .. });
                    Told::Reply(core.apply(op, &mut walker))
                }
                Entry::Next(_) => Told::Action(core.next(&mut walker)),
            };
            position = match self.histories.after(position, &told) {
                Some(known) => known,
                None => self.run_engine(timing, position, told)?,
            };
            if !walker.is_on_new_ground() || walker.offered.is_empty() {
                continue;
            }
            for deviation in walker.offered.drain(..) {
                self.budget.spend(TIMING_WORK)?;
                let further = timing.and(deviation);
                self.frontier.entry((further.0.len(), further.slack_ms())).or_default().push_back(further);
            }
            let (state, work) = digest(&(position, &core));
            self.budget.spend(work)?;
            if self.seen.get(&state).is_some_and(|&earlier| earlier <= slack_ms) {
                break;
            }
            self.seen.insert(state, slack_ms);
        }
        Ok(())
    }

    /// Finds out what the program does when it is told something new.
    fn run_engine(&mut self, timing: &Timing, position: Position, told: Told) -> Result<Position, SearchLimit> {
        if self.outcomes.count() >= MOST_OUTCOMES {
            return Err(SearchLimit::Outcomes);
        }
        if self.budget.remaining() < self.run_work {
            return Err(SearchLimit::Work);
        }
        let mut program = self.program.clone();
        let limits = &mut program.settings.limits;
        limits.statements = limits.statements.min(self.budget.remaining());
        limits.real_millis = limits.real_millis.min(self.budget.millis_left()?.unwrap_or(u64::MAX));
        let (trace, journal) = run_with_journal(&program, &timing.schedule(), self.host);
        // Its token would not replay to the same end, since the search's own limits may be what stopped it.
        if let Ending::LimitReached { limit: Limit::Statements | Limit::RealMillis, .. } = trace.ending {
            return Err(SearchLimit::Work);
        }
        let printed: usize = trace.output.iter().map(|write| write.text.len()).sum();
        self.add_outcome(trace, timing, &journal.entries);
        self.budget.spend(ENGINE_WORK + journal.work + (journal.entries.len() * 4 + printed) as u64)?;
        self.histories.branch(position, told, journal.entries).ok_or(SearchLimit::RunStopped)
    }

    fn add_outcome(&mut self, trace: Trace, timing: &Timing, journal: &[Entry]) {
        self.runs += 1;
        self.caveats.merge(trace.caveats());
        let outcome = Outcome {
            stdout: trace.text(Stream::Stdout),
            stderr: trace.text(Stream::Stderr),
            exit_code: trace.ending.exit_code(),
            schedule: timing.schedule().to_token(),
            causes: causes(timing, journal),
            output: trace.output,
        };
        self.outcomes.add(outcome, journal);
    }
}
