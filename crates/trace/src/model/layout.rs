//! How a platform's loop is arranged. The state, stepping, the timeline and the ring read this, and name no phase.

use serde::{Deserialize, Serialize};

use crate::{Event, Phase, Queue, Stage, Step};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Layout {
    /// In the order of an iteration. Entering the first opens one.
    pub phases: Vec<PhaseLayout>,
    /// The queues that are emptied between callbacks, the one that goes first at the front.
    pub drained: Vec<DrainedLayout>,
    /// Whether work can go to a pool of threads.
    pub has_pool: bool,
    /// Where timers and requests are shown until they are ready, if they join their own queue only then.
    #[serde(default)]
    pub waiting_room: Option<Queue>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PhaseLayout {
    pub phase: Phase,
    /// As the platform's documentation has it, in every language.
    pub name: String,
    /// Picks its colour, and its messages `hint-KEY` and `stage-KEY`. Without them it is plain.
    pub key: String,
    /// The queue that it serves. None for a phase that runs none of the program's code.
    pub queue: Option<Queue>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DrainedLayout {
    pub queue: Queue,
    /// Picks its colour, and its messages `box-KEY` and `hint-KEY`.
    pub key: String,
}

impl Layout {
    /// Every queue in which a task can wait.
    pub fn queues(&self) -> impl Iterator<Item = Queue> {
        let drained = self.drained.iter().map(|drained| drained.queue);
        drained.chain(self.phases.iter().filter_map(|phase| phase.queue))
    }

    /// The phase that a stage is, if it is one of this loop's.
    pub fn phase_of(&self, stage: Stage) -> Option<&PhaseLayout> {
        self.phases.iter().find(|phase| stage == Stage::Loop(phase.phase))
    }

    pub fn phase_serving(&self, queue: Queue) -> Option<&PhaseLayout> {
        self.phases.iter().find(|phase| phase.queue == Some(queue))
    }

    /// The key of a drained queue, or of the phase that serves a queue.
    pub fn key_of(&self, queue: Queue) -> Option<&str> {
        match self.drained.iter().find(|drained| drained.queue == queue) {
            Some(drained) => Some(&drained.key),
            None => Some(&self.phase_serving(queue)?.key),
        }
    }

    /// Whether entering this stage opens an iteration.
    pub fn opens_iteration(&self, stage: Stage) -> bool {
        self.phases.first().is_some_and(|first| stage == Stage::Loop(first.phase))
    }

    /// Whether a step is the first of an iteration.
    pub fn begins_iteration(&self, step: &Step) -> bool {
        step.event == Event::StageEntered && self.opens_iteration(step.stage)
    }
}
