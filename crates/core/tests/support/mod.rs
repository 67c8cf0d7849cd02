//! Drives the core with no JavaScript.

use hexloop_core::{Action, CallbackId, ChoicePoint, Chooser, EventLoop, Nanos, Notice, Op, Place};
use hexloop_trace::{NodeVersion, Stage};

const MOST_ACTIONS: usize = 100_000;

/// Answers with a function, and keeps every notice.
pub struct Watcher<F> {
    answer: F,
    pub notices: Vec<(Nanos, Notice)>,
}

impl<F: FnMut(&ChoicePoint<'_>) -> u32> Chooser for Watcher<F> {
    fn choose(&mut self, point: &ChoicePoint<'_>) -> u32 {
        (self.answer)(point)
    }

    fn observe(&mut self, at: Nanos, notice: Notice) {
        self.notices.push((at, notice));
    }
}

#[derive(Debug, PartialEq)]
pub struct Call {
    pub id: CallbackId,
    pub stage: Stage,
    pub at: Nanos,
}

pub struct Bench<F> {
    pub core: EventLoop,
    pub watcher: Watcher<F>,
    last_id: CallbackId,
}

impl<F: FnMut(&ChoicePoint<'_>) -> u32> Bench<F> {
    pub fn new(node: NodeVersion, answer: F) -> Self {
        Self { core: EventLoop::new(node), watcher: Watcher { answer, notices: Vec::new() }, last_id: 0 }
    }

    pub fn apply(&mut self, op: Op) {
        self.core.apply(op, &mut self.watcher);
    }

    pub fn timer(&mut self, delay_ms: u32) -> CallbackId {
        self.last_id += 1;
        self.apply(Op::StartTimer { id: self.last_id, delay_ms, from_beat: false, replaces: None });
        self.last_id
    }

    pub fn enqueue(&mut self, place: Place) -> CallbackId {
        self.last_id += 1;
        self.apply(Op::Enqueue { id: self.last_id, place });
        self.last_id
    }

    /// Runs until the loop exits or needs outside help, calling `callback` for each id. Gives that last action too.
    pub fn run(&mut self, mut callback: impl FnMut(&mut Self, CallbackId)) -> (Vec<Call>, Action) {
        let mut calls = Vec::new();
        for _ in 0..MOST_ACTIONS {
            match self.core.next(&mut self.watcher) {
                Action::Run(id) => {
                    calls.push(Call { id, stage: self.stage(), at: self.core.now() });
                    callback(self, id);
                }
                Action::Drain | Action::BeforeExit => {}
                last => return (calls, last),
            }
        }
        panic!("the loop did not end");
    }

    fn stage(&self) -> Stage {
        let entered =
            |(_, notice): &(Nanos, Notice)| if let Notice::Entered(stage) = notice { Some(*stage) } else { None };
        self.watcher.notices.iter().rev().find_map(entered).unwrap_or(Stage::Main)
    }
}
