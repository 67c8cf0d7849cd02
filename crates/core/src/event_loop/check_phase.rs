//! The check phase (Node's `CheckImmediate` and `processImmediate`).

use hexloop_trace::TurnReason;

use super::{EventLoop, Position};
use crate::{Action, Chooser};

#[derive(Clone, Copy, Debug, Hash)]
pub(super) enum CheckPhase {
    Entered,
    TakingBatch,
    /// The next immediate runs with no drain before it.
    Ready,
    AfterImmediate,
    Done,
}

impl EventLoop {
    pub(super) fn continue_check(&mut self, mut phase: CheckPhase, chooser: &mut dyn Chooser) -> Option<Action> {
        loop {
            let (following, action) = match (phase, self.immediates.next_in_batch()) {
                // Node's native immediates come first, in a scope that makes up for an abandoned drain.
                (CheckPhase::Entered, _) if self.rules.check_begins_with_drain => {
                    (CheckPhase::TakingBatch, self.drain())
                }
                (CheckPhase::Entered | CheckPhase::TakingBatch, _) => {
                    self.immediates.start_batch();
                    (CheckPhase::Ready, None)
                }
                (CheckPhase::Ready, Some(id)) => {
                    self.immediates.remove(id);
                    (CheckPhase::AfterImmediate, Some(self.run(id, TurnReason::Oldest, chooser)))
                }
                (CheckPhase::AfterImmediate, Some(_)) if self.rules.drains_after_each_callback => {
                    (CheckPhase::Ready, self.drain())
                }
                (CheckPhase::AfterImmediate, Some(_)) => (CheckPhase::Ready, None),
                (CheckPhase::Ready | CheckPhase::AfterImmediate, None) => (CheckPhase::Done, self.drain()),
                (CheckPhase::Done, _) => return None,
            };
            phase = following;
            self.position = Position::Check(phase);
            if action.is_some() {
                return action;
            }
        }
    }

    /// After a handled throw the batch goes on with no drain. If it was over, Node takes a new one in the same phase.
    pub(super) fn recover_check(&mut self, phase: CheckPhase) -> CheckPhase {
        match (phase, self.immediates.next_in_batch()) {
            (CheckPhase::Ready | CheckPhase::AfterImmediate, Some(_)) => CheckPhase::Ready,
            (CheckPhase::Ready | CheckPhase::AfterImmediate, None) => CheckPhase::TakingBatch,
            _ => phase,
        }
    }
}
