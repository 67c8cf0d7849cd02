//! A run that has come back from the worker, with what is worth deriving only once.

use std::rc::Rc;

use hexloop_trace::{Ending, Program, StepId, SyntaxFault, Timeline, Trace};

use crate::{Row, State, rows::rows_of};

pub struct Run {
    pub program: Rc<Program>,
    pub trace: Rc<Trace>,
    pub rows: Vec<Row>,
    pub timeline: Timeline,
    /// [`State::code_number`] at the time.
    pub code_number: u32,
    /// [`State::openings`] at the time.
    opening: u32,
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
        self.predicting = false;
        self.trouble = match &result {
            Ok(trace) => match &trace.ending {
                Ending::SyntaxError(fault) => Some(Trouble::Syntax(fault.clone())),
                _ => None,
            },
            Err(failure) => Some(Trouble::Engine(failure.clone())),
        };
        // The last good run stays on screen, unless it is of a program that has been left.
        let opening = self.openings;
        if self.run.take_if(|run| run.opening != opening).is_some() {
            self.gather_findings();
        }
        let Some(trace) = result.ok().filter(|_| self.trouble.is_none()) else { return };

        let wanted = self.player.wanted.unwrap_or(self.cursor());
        self.player.cursor = wanted.min(trace.last_step());
        self.player.stepped = false;
        if self.player.wanted.is_some() {
            self.picks.clear();
        }
        // A link's step may lie beyond a request that has yet to be answered.
        let may_grow = matches!(trace.ending, Ending::AwaitingHost { .. });
        self.player.wanted = (may_grow && wanted > trace.last_step()).then_some(wanted);

        let (rows, timeline) = (rows_of(&trace.output), trace.timeline());
        self.picks.retain(|&row| row < rows.len());
        self.run = Some(Rc::new(Run {
            program: self.program.clone(),
            trace,
            rows,
            timeline,
            code_number: self.code_number,
            opening,
        }));
        self.pointed = Default::default();
        self.dialog.take_if(|dialog| matches!(dialog, crate::Dialog::Queue(..)));
        self.gather_findings();
        self.deal_guess();
        if wanted > 0 && !self.typing {
            self.follow_cursor();
        }
    }
}
