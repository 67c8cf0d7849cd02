//! The ring, the pool box, the timeline and the sentence against each other, at each step.
//!
//! The ring and the pool box draw a `State`. The sentences are read in English, as a visitor reads them.

use hexloop_trace::{Bar, Event, LaneKind, Queue, State, StepId, TaskId, Timeline, Trace};
use hexloop_words::Words;

use crate::tally::Tally;

/// A state is derived afresh for each step, so only this many of a run are read.
const MOST_STEPS: StepId = 500;

struct Moment<'a> {
    trace: &'a Trace,
    timeline: &'a Timeline,
    state: State,
    sentence: String,
    tally: &'a mut Tally,
}

pub fn judge(trace: &Trace, timeline: &Timeline) -> Tally {
    let mut tally = Tally::default();
    // The last step is left out: a bar that is still open there ends with the run.
    let steps = trace.last_step().min(MOST_STEPS);
    tally.count("steps left out: the last of each run, and the rest of a long one", trace.steps.len() - steps as usize);
    for step in 0..steps {
        let sentence = Words::default().step(trace, step).to_string();
        let mut moment = Moment { trace, timeline, state: trace.state_at(step), sentence, tally: &mut tally };
        moment.main_thread();
        moment.pool();
        moment.timers();
        moment.places();
        moment.stack();
        moment.alive();
        moment.sentence();
    }
    tally
}

impl Moment<'_> {
    fn check(&mut self, is_true: bool, claim: &str) {
        self.tally.check(is_true, || format!("step {}, “{}”: not true that {claim}", self.state.step, self.sentence));
    }

    /// The tasks whose bars are under the playhead, in the lanes of one kind.
    fn under_playhead(&self, is_wanted: impl Fn(LaneKind) -> bool) -> Vec<TaskId> {
        let bars = self.timeline.lanes.iter().filter(|lane| is_wanted(lane.kind)).flat_map(|lane| &lane.bars);
        let is_under = |bar: &&Bar| (bar.first_step..bar.last_step).contains(&self.state.step);
        bars.filter(is_under).filter_map(|bar| bar.task).collect()
    }

    fn main_thread(&mut self) {
        let drawn = self.under_playhead(|lane| lane == LaneKind::Main);
        self.check(drawn == Vec::from_iter(self.state.running), "the timeline's main thread runs what the ring runs");
    }

    fn pool(&mut self) {
        let lanes = self.timeline.lanes.iter().filter(|lane| matches!(lane.kind, LaneKind::Thread(_))).count();
        if lanes == 0 && self.state.pool_queue.is_empty() {
            return;
        }
        for (thread, job) in (0..).zip(self.state.threads.clone()) {
            let drawn = self.under_playhead(|lane| lane == LaneKind::Thread(thread));
            self.check(drawn == Vec::from_iter(job), "a thread has the same job in the pool box and the timeline");
        }
        // libuv keeps half of the threads from lookups.
        let is_lookup = |&job: &TaskId| self.trace.task(job).job().is_some_and(|job| job.operation == "getaddrinfo");
        let none_could_start = self.state.pool_queue.iter().all(is_lookup) || !self.state.threads.contains(&None);
        self.check(none_could_start, "jobs wait only while every thread is busy");
    }

    fn timers(&mut self) {
        let mut drawn = self.under_playhead(|lane| matches!(lane, LaneKind::Timers(_)));
        let mut boxed = self.state.queue(Queue::Timers).to_vec();
        drawn.sort_unstable();
        boxed.sort_unstable();
        if !drawn.is_empty() || !boxed.is_empty() {
            self.check(drawn == boxed, "the timers box and the timeline have the same timers");
        }
        let Some(timer) = self.state.running.filter(|&task| self.trace.task(task).due().is_some()) else { return };
        let started = Words::default().step(self.trace, self.trace.task(timer).started.unwrap()).to_string();
        let chip = Words::default().task(self.trace, timer, self.state.at).detail;
        let lateness = chip.rsplit(" · ").next().filter(|status| status.ends_with(" late"));
        let agrees = lateness.map_or(!started.contains(" late."), |lateness| started.contains(lateness));
        self.check(agrees, "a running timer's chip says it is as late as its start did");
    }

    /// Every task that waits is in one place, and nothing else is in any.
    fn places(&mut self) {
        let state = &self.state;
        let queues = self.trace.layout.queues().flat_map(|queue| state.queue(queue));
        let elsewhere = state.threads.iter().flatten().chain(&state.pool_queue).chain(&state.in_flight);
        let mut placed: Vec<_> = queues.chain(elsewhere).copied().collect();
        placed.sort_unstable();
        let waiting = self.trace.tasks_with_ids().filter(|(_, task)| task.waits_at(state.step)).map(|(id, _)| id);
        self.check(waiting.eq(placed), "each waiting task is in one box");
    }

    /// Each frame stands in its own function, and a caller stays where it was while its callee runs.
    fn stack(&mut self) {
        for call in self.state.stack.clone() {
            let function = self.trace.site(call.function);
            let at = self.trace.site(call.at.unwrap_or(call.function));
            let is_inside = function.span.start <= at.span.start && at.span.end <= function.span.end;
            self.check(function.file == at.file && is_inside, "a frame's line is in its function");
        }
        if self.event() == &Event::Suspended {
            let before = self.trace.state_at(self.state.step - 1).stack;
            self.check(before.ends_with(&self.state.stack), "a pause leaves the callers where they were");
        }
    }

    /// The loop sleeps only while something holds it, and ends only when nothing does.
    fn alive(&mut self) {
        if matches!(self.event(), Event::Slept { .. }) {
            self.check(!self.state.holds.is_empty(), "something keeps a sleeping process alive");
        } else if self.sentence.starts_with("Nothing keeps the loop alive") {
            self.check(self.state.holds.is_empty(), "nothing is listed as keeping it alive");
        }
    }

    fn sentence(&mut self) {
        match *self.event() {
            Event::Queued(task) if self.trace.task(task).job().is_some() => {
                let waits = self.state.pool_queue.contains(&task);
                self.check(self.sentence.contains("so the job waits") == waits, "the pool box shows what is said");
            }
            Event::JobFinished(task) => {
                self.check(self.state.queue(Queue::Poll).contains(&task), "a finished job is in the poll box");
            }
            Event::Slept { .. } if self.sentence.ends_with("was due.") => {
                let timers = self.state.queue(Queue::Timers);
                let is_due = timers.iter().any(|&timer| self.trace.task(timer).due().unwrap() <= self.state.at);
                self.check(is_due, "the timers box has a timer that is due");
            }
            Event::Ended(_) => self.what_is_next(),
            Event::Printed(_) if self.state.stack.len() > 1 => {
                let function = self.trace.site(self.state.stack[0].function);
                let (subject, _) = self.sentence.split_once(" prints ").unwrap_or_default();
                let line = format!("on line {}", function.span.line);
                let is_named = subject.split('(').next() == Some(&function.label)
                    || subject.ends_with(&function.label)
                    || subject.contains(&line);
                self.check(is_named, "the function on top of the stack is said to print");
            }
            _ => {}
        }
    }

    fn what_is_next(&mut self) {
        let claims = [
            ("empties the nextTick queue", Queue::Tick, true),
            ("nextTick queue is not empty", Queue::Tick, true),
            ("goes back to the nextTick queue", Queue::Tick, true),
            ("No tick is waiting", Queue::Tick, false),
            ("the microtasks are next", Queue::Microtask, true),
            ("microtask queue is not empty", Queue::Microtask, true),
            ("No microtask is left", Queue::Microtask, false),
        ];
        for (words, queue, has_tasks) in claims {
            if self.sentence.contains(words) {
                self.check(self.state.queue(queue).is_empty() != has_tasks, "the queue's box shows what is said");
            }
        }
    }

    fn event(&self) -> &Event {
        &self.trace.step(self.state.step).event
    }
}
