//! Names a step by what happens in it, since its number changes with any change to the model.

use hexloop_trace::{Event, Phase, Queue, Stage, Step, StepId, Trace};
use serde::Deserialize;

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Anchor {
    /// A write that starts with this text.
    Prints(String),
    /// This line queues a callback.
    Queues(u32),
    /// A callback that this line queued starts.
    Starts(u32),
    /// This phase begins.
    Phase(Phase),
    /// Poll has slept.
    Sleeps,
    /// The main thread has been blocked.
    Blocks,
    /// A microtask starts that enters none of the program's code.
    Hop,
    End,
}

impl Anchor {
    pub fn find(&self, trace: &Trace, from: StepId) -> Option<StepId> {
        trace.steps_with_ids().skip(from as usize).find(|(_, step)| self.fits(trace, step)).map(|(id, _)| id)
    }

    fn fits(&self, trace: &Trace, step: &Step) -> bool {
        match (self, &step.event) {
            (Self::Prints(text), Event::Printed(write)) => trace.output[*write as usize].text.starts_with(text),
            (Self::Queues(line), &Event::Queued(task)) | (Self::Starts(line), &Event::Started(task)) => {
                trace.line(trace.task(task).origin) == Some(*line) && !trace.is_housekeeping(task)
            }
            (Self::Phase(phase), Event::StageEntered) => step.stage == Stage::Loop(*phase),
            (Self::Hop, &Event::Started(task)) => {
                trace.task(task).queue == Queue::Microtask && trace.task(task).callback.is_none()
            }
            (Self::Sleeps, Event::Slept { .. }) | (Self::Blocks, Event::Blocked { .. }) => true,
            (Self::End, Event::Finished) => true,
            _ => false,
        }
    }
}
