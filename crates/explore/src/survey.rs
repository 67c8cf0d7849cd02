//! Goes through every order that the loop's [`Outline`] allows, to learn what the program could print at most.
//!
//! The ways to spread the slack over a run are too many to try, and nearly all give the same few orders. Once timings
//! have been found for all that the survey reaches, the rest need not be tried.

use std::collections::VecDeque;

use hexloop_core::{Action, CallbackId, Chooser, Nanos, Op, Outline, Reply, Scheduler};
use hexloop_trace::Layout;

use crate::{
    behaviour::{Behaviour, Commutes, EndingId, Position, Step},
    budget::{Budget, ENTRY_WORK},
    digest::{Table, digest},
};

/// A run of the engine goes on for this many callbacks beyond twice its script, and then counts as endless.
const MOST_UNSCRIPTED_CALLBACKS: usize = 20_000;
/// Copying what is kept of one waiting callback.
const COPY_WORK: u64 = 4;

pub struct Survey {
    start: Outline,
    /// The ways that are still open. The last is being followed.
    ways: Vec<Way>,
    seen: Table,
    /// How many resources were known to be raced for when the survey began.
    contests: usize,
    work_left: u64,
}

#[derive(Clone)]
struct Way {
    outline: Outline,
    position: Position,
    /// Every action so far but the drains.
    script: Vec<Action>,
}

pub enum Progress {
    Reached(EndingId),
    /// The survey waits until a run has shown what the program does in the order of [`Survey::scripted_loop`].
    Stuck,
    Finished,
    GaveUp,
}

impl Survey {
    pub fn new(start: Outline, work: u64) -> Self {
        Self { start, ways: Vec::new(), seen: Table::default(), contests: usize::MAX, work_left: work }
    }

    pub fn advance(&mut self, behaviour: &Behaviour, budget: &mut Budget) -> Progress {
        // A newly found race makes orders matter that were passed over.
        if self.contests != behaviour.contests() {
            self.contests = behaviour.contests();
            self.seen.clear();
            self.ways = vec![Way { outline: self.start.clone(), position: Position::default(), script: Vec::new() }];
        }
        while let Some(way) = self.ways.last_mut() {
            if way.outline.gave_up() || self.work_left == 0 {
                return Progress::GaveUp;
            }
            let mut work = ENTRY_WORK + way.outline.waiting() as u64 / 16;
            match behaviour.step(&mut way.position) {
                Step::Apply { op, .. } => way.position.hear_reply(&way.outline.apply(op)),
                Step::Next => work += self.branch(behaviour),
                Step::Unknown => return Progress::Stuck,
                Step::Over(ending) => {
                    self.ways.pop();
                    return Progress::Reached(ending);
                }
            }
            budget.note_spent(work);
            self.note_spent(work);
        }
        Progress::Finished
    }

    pub fn note_spent(&mut self, work: u64) {
        self.work_left = self.work_left.saturating_sub(work);
    }

    /// A loop that takes the order in which the survey is stuck, and then any that it allows.
    pub fn scripted_loop(&self) -> Box<dyn Scheduler> {
        let script = self.ways.last().map(|way| way.script.clone()).unwrap_or_default();
        let callbacks_left = 2 * script.len() + MOST_UNSCRIPTED_CALLBACKS;
        Box::new(Scripted { outline: self.start.clone(), script: script.into(), queued: Vec::new(), callbacks_left })
    }

    /// Replaces the last way with one for each next action that can lead somewhere else. Gives the work that it took.
    fn branch(&mut self, behaviour: &Behaviour) -> u64 {
        let Some(mut way) = self.ways.pop() else { return 0 };
        let mut actions = way.outline.possible_actions();
        let mut work = actions.len() as u64 * ENTRY_WORK;
        let commutes = |action: &Action| match *action {
            Action::Run(id) => behaviour.commutes(id, &way.position),
            _ => Commutes::WithNothing,
        };
        if actions.len() > 1 {
            if let Some(&action @ Action::Run(job)) = actions.iter().find(|it| commutes(it) == Commutes::WithAll) {
                way.outline.take_early(job);
                self.ways.push(way.after(action));
                return work;
            }
            let first = commutes(&actions[0]);
            if first != Commutes::WithNothing && actions.iter().all(|action| commutes(action) == first) {
                actions.truncate(1);
            }
        }
        if actions.len() > 1 {
            let (state, hashing) = digest(&(&way.position, &way.outline));
            work += hashing;
            if self.seen.insert(state, 0).is_some() {
                return work;
            }
            work += actions.len() as u64 * (COPY_WORK * way.position.size() as u64 + way.script.len() as u64 / 4);
            if work >= self.work_left {
                // The copies would take too much memory, so the way stays as it is and the survey gives up at it.
                self.ways.push(way);
                return self.work_left;
            }
        }
        for &action in actions[1..].iter().rev() {
            let mut other = way.clone();
            other.outline.take(action);
            self.ways.push(other.after(action));
        }
        way.outline.take(actions[0]);
        self.ways.push(way.after(actions[0]));
        work
    }
}

impl Way {
    fn after(mut self, action: Action) -> Self {
        self.position.hear_action(action);
        if action != Action::Drain {
            self.script.push(action);
        }
        self
    }
}

#[derive(Clone)]
struct Scripted {
    outline: Outline,
    /// Its ids count the queued callbacks from 1, as a [`Position`]'s do.
    script: VecDeque<Action>,
    queued: Vec<CallbackId>,
    callbacks_left: usize,
}

impl Scheduler for Scripted {
    fn apply(&mut self, op: Op, _chooser: &mut dyn Chooser) -> Reply {
        self.queued.extend(op.queues());
        self.outline.apply(op)
    }

    /// Where it cannot go on, it cuts the run short by asking for the host.
    fn next(&mut self, _chooser: &mut dyn Chooser) -> Action {
        const STOP: Action = Action::AwaitHost { timeout: None };
        if self.outline.gave_up() || self.callbacks_left == 0 {
            return STOP;
        }
        let usual = self.outline.possible_actions()[0];
        let action = match self.script.pop_front_if(|_| usual != Action::Drain) {
            Some(Action::Run(number)) => self.queued.get(number as usize - 1).map_or(STOP, |&id| Action::Run(id)),
            scripted => scripted.unwrap_or(usual),
        };
        self.callbacks_left -= usize::from(action != Action::Drain);
        self.outline.take(action);
        action
    }

    fn now(&self) -> Nanos {
        self.outline.now()
    }

    fn layout(&self) -> Layout {
        Layout::node()
    }

    fn boxed_copy(&self) -> Box<dyn Scheduler> {
        Box::new(self.clone())
    }
}
