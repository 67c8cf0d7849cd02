//! What belongs to a run as a whole, whichever thread is running: its input, choices, budget, output and recording.

mod budget;
mod choices;
mod io_marks;
mod report;
mod sources;

use std::{
    cell::{Cell, Ref, RefCell},
    rc::Rc,
};

use hexloop_core::Nanos;
use hexloop_trace::{Ending, Limit, NamedLimit, NetworkUse, Note, Program, Request, Rules, Sending, VisitReply};

use crate::{
    driver::Plan,
    engine::{Handle, MemoryMeter},
    file_uses::FileLog,
    recorder::Recorder,
};
pub use budget::Budget;
pub use choices::Choices;
pub use io_marks::IoMarks;
pub use report::{FinalState, Report};
pub use sources::Sources;

pub struct World {
    pub program: Program,
    pub rules: Rules,
    pub host: crate::Host,
    /// The source of every random value that the program sees.
    pub random: RefCell<fastrand::Rng>,
    pub io_marks: IoMarks,
    /// None unless the run is asked what it does with files.
    pub file_log: Option<Rc<FileLog>>,
    pub choices: RefCell<Choices>,
    pub budget: RefCell<Budget>,
    pub memory: Rc<MemoryMeter>,
    pub sources: RefCell<Sources>,
    pub loads: RefCell<crate::threads::Loads>,
    pub report: RefCell<Report>,
    pub recorder: RefCell<Recorder>,
    /// Whether values are being looked at. The program's code cannot run then, and the library can even after the end.
    pub is_looking: Cell<bool>,
    /// Set once, and never cleared. From then on every hook throws and every native does nothing.
    ending: RefCell<Option<Ending>>,
}

impl World {
    pub fn new(plan: &Plan<'_>, engine: Handle, memory: Rc<MemoryMeter>) -> Self {
        let settings = &plan.program.settings;
        let recorder = Recorder::new(plan.event_loop.layout(), plan.host.record, settings.limits.trace_steps, engine);
        Self {
            program: plan.program.clone(),
            rules: plan.rules,
            host: plan.host,
            random: fastrand::Rng::with_seed(settings.seed.into()).into(),
            io_marks: IoMarks::new(plan.program),
            file_log: plan.file_log.clone(),
            choices: Choices::new(plan).into(),
            budget: Budget::new(&settings.limits, plan.host.real_clock).into(),
            memory,
            sources: RefCell::default(),
            loads: RefCell::default(),
            report: RefCell::default(),
            recorder: recorder.into(),
            is_looking: Cell::new(false),
            ending: RefCell::new(None),
        }
    }

    pub fn sources(&self) -> Ref<'_, Sources> {
        self.sources.borrow()
    }

    pub fn is_recording(&self) -> bool {
        self.recorder.borrow().is_recording()
    }

    pub fn has_ended(&self) -> bool {
        self.ending.borrow().is_some() && !self.is_looking.get()
    }

    pub fn ending(&self) -> Option<Ending> {
        self.ending.borrow().clone()
    }

    pub fn end(&self, ending: Ending) {
        self.ending.borrow_mut().get_or_insert(ending);
    }

    /// The limit on memory, statements or real time, if the run has passed it.
    pub fn exceeded_limit(&self) -> Option<Limit> {
        if self.memory.exceeded() { Some(Limit::MemoryMegabytes) } else { self.budget.borrow().exceeded() }
    }

    pub fn value_of(&self, limit: Limit) -> u64 {
        match NamedLimit::of(limit) {
            Some(named) => named.get(&self.program.settings.limits),
            None if limit == Limit::VirtualYears => budget::VIRTUAL_YEARS,
            None => unreachable!("nesting and call depth are reported with their own values"),
        }
    }

    pub fn note(&self, note: Note) {
        self.add_to_report(|report| report.add_note(note));
    }

    pub fn note_request(&self, request: Request, sending: Sending, answered: bool) {
        self.add_to_report(|report| report.add_request(request, sending, answered));
    }

    pub fn note_network_use(&self, change: impl FnOnce(&mut NetworkUse)) {
        self.add_to_report(|report| change(&mut report.network));
    }

    pub fn note_reply(&self, reply: VisitReply) {
        self.report.borrow_mut().set_reply(reply);
    }

    /// What the library does while a stop unwinds its stack is no part of the run.
    fn add_to_report(&self, change: impl FnOnce(&mut Report)) {
        if !self.has_ended() {
            change(&mut self.report.borrow_mut());
        }
    }
}

/// A time of the core's clock as the trace gives it.
pub fn trace_time(time: Nanos) -> hexloop_trace::Micros {
    time.saturating_sub(hexloop_core::START) / 1000
}
