//! The properties that the panels of the animation share.

use std::rc::Rc;

use hexloop_trace::{Step, StepId, Trace};

use super::{queue_tone, stage_tone, tone};
use crate::state::{Run, State};

/// A run, and the step of it that is on the screen.
#[derive(Clone, PartialEq)]
pub struct Playhead {
    pub run: Option<Rc<Run>>,
    pub cursor: StepId,
    /// Whether the code on the screen does not run, so that `run` is of earlier code.
    pub is_stale: bool,
}

impl Playhead {
    pub fn of(state: &State) -> Self {
        Self { run: state.run.clone(), cursor: state.cursor(), is_stale: state.trouble.is_some() }
    }

    pub fn trace(&self) -> Option<&Trace> {
        self.run.as_ref().map(|run| &*run.trace)
    }

    pub fn step(&self) -> Option<&Step> {
        self.trace()?.steps.get(self.cursor as usize)
    }

    pub fn last_step(&self) -> StepId {
        self.trace().map_or(0, Trace::last_step)
    }

    /// The colour of what is running.
    pub fn tone(&self) -> String {
        match self.trace().zip(self.step()) {
            Some((trace, Step { task: Some(task), .. })) => queue_tone(trace, trace.task(*task).queue),
            Some((trace, step)) => stage_tone(trace, step.stage),
            None => tone(None),
        }
    }

    /// The class that dims what was drawn from the last good run.
    pub fn stale_class(&self) -> Option<&'static str> {
        self.is_stale.then_some("stale")
    }
}
