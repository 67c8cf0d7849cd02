//! A run that has come back from the worker, with what is worth deriving only once.

use std::rc::Rc;

use hexloop_lessons::PlacedNote;
use hexloop_trace::{CallLanes, Ending, Program, StepId, SyntaxFault, Timeline, Trace};

use crate::{ChainColours, Dialog, OwnNotes, Row, State, player::may_grow, rows::rows_of};

pub struct Run {
    pub program: Rc<Program>,
    pub trace: Rc<Trace>,
    pub rows: Vec<Row>,
    pub timeline: Timeline,
    pub call_lanes: CallLanes,
    pub chains: ChainColours,
    /// Empty unless the program is a lesson's own.
    pub(crate) lesson_notes: Vec<PlacedNote>,
    pub(crate) own_notes: OwnNotes,
    pub(crate) placed_own_notes: Vec<PlacedNote>,
    /// [`State::code_number`] at the time.
    pub code_number: u32,
    /// [`State::openings`] at the time.
    pub opening: u32,
}

/// A run is equal only to itself, which makes it a cheap key for effects and memos.
impl PartialEq for Run {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// Why the worker gave no answer.
#[derive(Clone, Debug, PartialEq)]
pub enum Failure {
    Stuck {
        seconds: u32,
    },
    Crashed(String),
    /// It could not be loaded, or is from another release.
    Unavailable,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Trouble {
    Syntax(SyntaxFault),
    Engine(Failure),
}

impl Run {
    /// How many rows have been printed at a step.
    pub fn rows_reached(&self, step: StepId) -> usize {
        let last = self.trace.last_step();
        self.rows.partition_point(|row| self.trace.output[row.writes.start].step.unwrap_or(last) <= step)
    }

    /// A row that was printed after the recording ended belongs to the last step.
    pub fn step_of_row(&self, row: usize) -> Option<StepId> {
        Some(self.trace.output[self.rows.get(row)?.writes.start].step.unwrap_or(self.trace.last_step()))
    }
}

impl State {
    pub(crate) fn gather_findings(&mut self) {
        let exploration = self.survey.exploration().map(Rc::as_ref);
        self.findings = self.run.as_ref().map(|run| run.trace.findings(exploration)).unwrap_or_default().into();
    }

    pub(crate) fn take_run(&mut self, result: Result<Rc<Trace>, Failure>) {
        if let Ok(trace) = &result {
            if self.revise_after(trace) {
                return;
            }
            self.seek_awaited_visit(trace);
            self.seek_awaited_click(trace);
        }
        self.predicting = false;
        match result {
            Ok(trace) => match &trace.ending {
                Ending::SyntaxError(fault) => self.take_trouble(Trouble::Syntax(fault.clone())),
                _ => self.take_trace(trace),
            },
            Err(failure) => self.take_trouble(Trouble::Engine(failure)),
        }
        self.gather_findings();
        self.deal_guess();
        self.reach_viewpoint();
    }

    /// The last good run stays on screen, unless it is of a program that has been left.
    fn take_trouble(&mut self, trouble: Trouble) {
        self.trouble = Some(trouble);
        if self.run.as_ref().is_some_and(|run| run.opening != self.openings) {
            self.run = None;
            self.picks.clear();
        }
    }

    fn take_trace(&mut self, trace: Rc<Trace>) {
        let own_notes = OwnNotes::of(&self.program);
        let run = Run {
            program: self.program.clone(),
            rows: rows_of(&trace.output),
            timeline: trace.timeline(),
            call_lanes: trace.call_lanes(),
            chains: ChainColours::of(&trace),
            lesson_notes: self.unchanged_lesson().map(|lesson| lesson.placed_notes(&trace)).unwrap_or_default(),
            placed_own_notes: own_notes.place(&self.program, &trace),
            own_notes,
            code_number: self.code_number,
            opening: self.openings,
            trace,
        };
        if self.player.wanted.is_some() {
            let is_other_order = self.run.as_ref().is_some_and(|old| old.program.schedule != run.program.schedule);
            self.picks = self.picks_in(&run).filter(|_| is_other_order).unwrap_or_default();
        }
        self.picks.retain(|&row| row < run.rows.len());

        let wanted = self.player.wanted.unwrap_or(self.cursor());
        self.player.cursor = wanted.min(run.trace.last_step());
        self.player.stepped = false;
        // A link's step may lie beyond a request that has yet to be answered.
        self.player.wanted = (may_grow(&run.trace) && wanted > run.trace.last_step()).then_some(wanted);

        self.run = Some(Rc::new(run));
        self.trouble = None;
        self.pointed = Default::default();
        self.values = Default::default();
        if matches!(self.dialog, Some(Dialog::Queue(..) | Dialog::Stack)) {
            self.dialog = None;
        }
        if wanted > 0 && !self.typing {
            self.follow_cursor();
        }
    }
}
