//! Tells where each microtask was queued.
//!
//! QuickJS has no hook on queueing a job, but its queue is first in, first out. So whenever the program moves on, a
//! marker job joins the queue, and a real job that runs between two markers was queued between the two moves.

use std::collections::VecDeque;

use hexloop_trace::{SiteId, StepId};

use crate::engine::Handle;

/// How far the program had come when a job was queued.
#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    /// The latest step. None where nothing is recorded.
    pub step: Option<StepId>,
    /// The place in the source. It is the same with recording on and off, because writes and reasons carry it.
    pub site: Option<SiteId>,
    /// Counts the changes of async context.
    pub epoch: u32,
}

pub(super) struct Markers {
    engine: Handle,
    latest: Progress,
    /// What each marker in the engine's queue stands for.
    queued: VecDeque<Progress>,
    /// Where the jobs at the head of the queue were queued.
    head: Progress,
    /// A marker takes memory, so only this many more moves in the source are followed.
    moves_left: u64,
}

impl Markers {
    pub fn new(engine: Handle, most_moves: u64) -> Self {
        let start = Progress::default();
        Self { engine, latest: start, queued: VecDeque::new(), head: start, moves_left: most_moves }
    }

    pub fn head(&self) -> Progress {
        self.head
    }

    pub fn any_queued(&self) -> bool {
        !self.queued.is_empty()
    }

    pub fn mark_step(&mut self, step: Option<StepId>) {
        self.latest.step = step;
        self.mark();
    }

    pub fn mark_site(&mut self, site: Option<SiteId>) {
        if self.moves_left == 0 || site == self.latest.site {
            return;
        }
        self.moves_left -= 1;
        self.latest.site = if self.moves_left > 0 { site } else { None };
        self.mark();
    }

    pub fn mark_epoch(&mut self, epoch: u32) {
        self.latest.epoch = epoch;
        self.mark();
    }

    /// Says that the marker at the head of the engine's queue is about to run.
    pub fn pass(&mut self) {
        self.head = self.queued.pop_front().expect("each marker job has its entry");
    }

    fn mark(&mut self) {
        if self.engine.next_job().is_none() {
            self.head = self.latest;
        } else if self.engine.enqueue_marker() {
            self.queued.push_back(self.latest);
        }
    }
}
