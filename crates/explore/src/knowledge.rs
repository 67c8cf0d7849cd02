//! Runs the engine for a search, and keeps what those runs have shown.

use std::rc::Rc;

use hexloop_core::{Chooser, Scheduler, Trail};
use hexloop_runtime::{Host, Journal, run_on};
use hexloop_trace::{Caveats, Ending, Limit, Note, Program, Schedule, SearchLimit, Trace};

use crate::{
    behaviour::{Behaviour, Contradiction, EndingId, Position, Step},
    budget::{Budget, ENGINE_WORK, ENTRY_WORK},
    outcomes::{Outcomes, Printed, Run},
    timing::Timing,
};

const MOST_OUTCOMES: usize = 120;

pub struct Knowledge<'a> {
    pub program: &'a Program,
    pub host: Host,
    /// The loop before the program starts.
    start: Box<dyn Scheduler>,
    pub trail: Trail,
    pub budget: Budget,
    pub behaviour: Behaviour,
    /// What the program has printed at each ending of its behaviour.
    endings: Vec<Printed>,
    /// Whether a run has contradicted the behaviour.
    pub is_contradicted: bool,
    /// Only runs with a timing within the slack count towards these, and the fields below.
    pub outcomes: Outcomes,
    pub caveats: Caveats,
    pub read_clock: bool,
    pub left_waiting: bool,
    pub missing_files: Vec<String>,
    pub runs: u32,
    /// The journal of the run with the default timing.
    pub first_journal: Rc<Journal>,
}

impl<'a> Knowledge<'a> {
    /// Makes the run with the default timing.
    pub fn new(start: Box<dyn Scheduler>, program: &'a Program, host: Host, reduces: bool) -> Self {
        let budget = Budget::new(host, &program.settings.limits);
        let (trace, journal) = run_on(start.boxed_copy(), program, &Schedule::default(), host);
        let mut knowledge = Self {
            program,
            host,
            start,
            trail: Trail::new(program.files.first().map_or("", |entry| &entry.text)),
            budget,
            behaviour: Behaviour::new(reduces),
            endings: Vec::new(),
            is_contradicted: false,
            outcomes: Outcomes::default(),
            caveats: Caveats::default(),
            read_clock: false,
            left_waiting: false,
            missing_files: Vec::new(),
            runs: 1,
            first_journal: Rc::new(journal),
        };
        knowledge.add_run(Run { timing: Timing::default(), trace, journal: knowledge.first_journal.clone() });
        knowledge
    }

    pub fn new_loop(&self) -> Box<dyn Scheduler> {
        self.start.boxed_copy()
    }

    /// What the first run cost, and so roughly what another will.
    pub fn run_work(&self) -> u64 {
        ENGINE_WORK + self.first_journal.work
    }

    /// Adds the first run to the behaviour. A search that tries no other timing has no need to.
    pub fn learn_first_run(&mut self) -> Result<EndingId, SearchLimit> {
        let printed = Printed::of(&self.outcomes.distinct[0].trace);
        self.learn(&self.first_journal.clone(), printed)
    }

    /// Runs the engine under a timing within the slack.
    pub fn try_timing(&mut self, timing: &Timing) -> Result<EndingId, SearchLimit> {
        self.check_room()?;
        let (trace, journal) = self.run_engine(self.new_loop(), &timing.schedule())?;
        let ending = self.learn(&journal, Printed::of(&trace))?;
        self.add_run(Run { timing: timing.clone(), trace, journal: journal.into() });
        Ok(ending)
    }

    pub fn check_room(&self) -> Result<(), SearchLimit> {
        if self.outcomes.distinct.len() < MOST_OUTCOMES { Ok(()) } else { Err(SearchLimit::Outcomes) }
    }

    pub fn learn(&mut self, journal: &Journal, printed: Printed) -> Result<EndingId, SearchLimit> {
        let ending = self.behaviour.record(journal).map_err(|Contradiction| self.note_contradiction())?;
        if ending == self.endings.len() {
            self.endings.push(printed);
        }
        Ok(ending)
    }

    pub fn note_contradiction(&mut self) -> SearchLimit {
        self.is_contradicted = true;
        SearchLimit::NotSearched
    }

    /// The outcome that is listed for an ending, if there is one.
    pub fn outcome_of(&self, ending: EndingId) -> Option<usize> {
        self.outcomes.find(&self.endings[ending])
    }

    /// The end to which the program comes on this loop, without the engine. None if no run has shown that.
    pub fn predict(
        &mut self,
        mut core: Box<dyn Scheduler>,
        chooser: &mut dyn Chooser,
    ) -> Result<Option<EndingId>, SearchLimit> {
        let mut position = Position::default();
        loop {
            self.budget.spend(ENTRY_WORK)?;
            match self.behaviour.step(&mut position) {
                Step::Apply { op, .. } => position.hear_reply(&core.apply(op, chooser)),
                Step::Next => position.hear_action(core.next(chooser)),
                Step::Over(ending) => return Ok(Some(ending)),
                Step::Unknown => return Ok(None),
            }
        }
    }

    pub fn run_engine(
        &mut self,
        core: Box<dyn Scheduler>,
        schedule: &Schedule,
    ) -> Result<(Trace, Journal), SearchLimit> {
        if self.budget.remaining() < self.run_work() {
            return Err(SearchLimit::Work);
        }
        let mut program = self.program.clone();
        let limits = &mut program.settings.limits;
        limits.statements = limits.statements.min(self.budget.remaining());
        limits.real_millis = limits.real_millis.min(self.budget.millis_left()?.unwrap_or(u64::MAX));
        let (trace, journal) = run_on(core, &program, schedule, self.host);
        let bytes: usize = trace.output.iter().map(|write| write.text.len()).sum();
        self.budget.note_spent(ENGINE_WORK + journal.work + (journal.entries.len() * 4 + bytes) as u64);
        // The search's own limits may be what stopped the run, and then its token would not replay to the same end.
        match trace.ending {
            Ending::LimitReached { limit: Limit::Statements, .. } => return Err(SearchLimit::Work),
            Ending::LimitReached { limit: Limit::RealMillis, .. } => return Err(SearchLimit::RealMillis),
            _ => {}
        }
        self.runs += 1;
        Ok((trace, journal))
    }

    /// Whether a run has anything to add to the verdict, apart from its output.
    pub fn would_qualify_verdict(&self, trace: &Trace) -> bool {
        trace.read_clock
            || trace.caveats().iter().any(|caveat| caveat.kind.cuts_run_short() || !self.caveats.has(&caveat.kind))
    }

    pub fn add_run(&mut self, run: Run) {
        self.caveats.merge(run.trace.caveats());
        self.read_clock |= run.trace.read_clock;
        self.left_waiting |= matches!(run.trace.ending, Ending::Waiting { .. });
        self.note_missing_files(&run.trace);
        self.outcomes.add(run);
    }

    pub fn note_missing_files(&mut self, trace: &Trace) {
        for note in &trace.notes {
            if let Note::MissingFile { name, .. } = note
                && !self.missing_files.contains(name)
            {
                self.missing_files.push(name.clone());
            }
        }
    }
}
