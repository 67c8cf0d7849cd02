//! The properties that the panels of the animation share.

use std::rc::Rc;

use hexloop_trace::{ChainId, Event, PromiseId, SiteId, Step, StepId, Trace};

use super::{chain_class, queue_tone, stage_tone, tone};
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

    /// The code to light. As a callback starts, that is the callback.
    pub fn lit_site(&self) -> Option<SiteId> {
        let trace = self.trace()?;
        trace.lit_site(self.cursor).or_else(|| match self.step()?.event {
            Event::Started(task) if !trace.is_top_level(task) => trace.user_code(task),
            _ => None,
        })
    }

    /// The chain that the step is about: that of the task which it queues, or else that of the running code.
    pub fn chain(&self) -> Option<ChainId> {
        let trace = self.trace()?;
        let queued = match self.step()?.event {
            Event::Queued(task) => trace.task(task).chain,
            _ => None,
        };
        queued.or_else(|| trace.chain_at(self.cursor))
    }

    /// If the step is about a hidden hop, the promise that waits and then the one that it waits for.
    pub fn promises_of_hop(&self) -> Vec<PromiseId> {
        let hop = match self.trace().zip(self.step().map(|step| &step.event)) {
            Some((trace, &(Event::Queued(task) | Event::Started(task) | Event::Ended(task)))) => trace.task(task).hop,
            _ => None,
        };
        hop.into_iter().flat_map(|hop| [Some(hop.to), hop.from]).flatten().collect()
    }

    pub fn chain_class(&self) -> Option<String> {
        chain_class(self.run.as_ref()?, self.chain())
    }

    /// The class that dims what was drawn from the last good run.
    pub fn stale_class(&self) -> Option<&'static str> {
        self.is_stale.then_some("stale")
    }
}
