//! A run as bars against virtual time.

use std::collections::BTreeMap;

use crate::{Detail, Event, MAIN_THREAD, Micros, StepId, TaskId, ThreadId, Trace};

/// Timers and requests that overlap are spread over at most this many rows.
pub const MOST_ROWS: u32 = 4;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Timeline {
    /// The time of the last step.
    pub duration: Micros,
    /// The main thread, each worker and child process, each pool thread that was used, and then the rows of timers and
    /// of requests, if any.
    pub lanes: Vec<Lane>,
    pub marks: Vec<Mark>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lane {
    pub kind: LaneKind,
    /// In the order in which they begin. They overlap only in the last of [`MOST_ROWS`] rows.
    pub bars: Vec<Bar>,
}

/// Threads and rows count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LaneKind {
    Main,
    Thread(u32),
    Timers(u32),
    Requests(u32),
    /// The loop of a worker or a child process.
    Loop(ThreadId),
}

/// A task running on the main thread, its job on a pool thread, or its wait as a timer or request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bar {
    /// None for the loop sleeping.
    pub task: Option<TaskId>,
    pub from: Micros,
    pub to: Micros,
    pub first_step: StepId,
    pub last_step: StepId,
}

/// The start of an iteration.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    pub iteration: u32,
    pub at: Micros,
    pub step: StepId,
}

/// The bars of a run, before they are put in lanes.
#[derive(Default)]
struct Bars {
    /// By thread.
    loops: Vec<Vec<Bar>>,
    threads: BTreeMap<u32, Vec<Bar>>,
    timers: Vec<Bar>,
    requests: Vec<Bar>,
}

impl Trace {
    pub fn timeline(&self) -> Timeline {
        self.timeline_with_rows(MOST_ROWS)
    }

    pub(crate) fn timeline_with_rows(&self, most_rows: u32) -> Timeline {
        let Some(last) = self.steps.last() else { return Timeline::default() };
        let mut marks = Vec::new();
        let mut bars = Bars { loops: vec![Vec::new(); self.threads.all.len().max(1)], ..Bars::default() };
        for (id, step) in self.steps_with_ids() {
            let thread = self.thread_of_step(id);
            match step.event {
                Event::StageEntered if thread == MAIN_THREAD && self.layout.opens_iteration(step.stage) => {
                    marks.push(Mark { iteration: step.iteration, at: step.at, step: id });
                }
                Event::Started(task) => bars.loops[thread as usize].push(self.bar(task, id, self.task(task).ended)),
                Event::Slept { micros, .. } => bars.loops[thread as usize].push(Bar {
                    task: None,
                    from: step.at.saturating_sub(micros),
                    to: step.at,
                    first_step: id.saturating_sub(1),
                    last_step: id,
                }),
                Event::Queued(task) => self.add_wait(task, &mut bars),
                _ => {}
            }
        }
        let kind = |thread| if thread == MAIN_THREAD { LaneKind::Main } else { LaneKind::Loop(thread) };
        let mut lanes: Vec<_> = (0..).zip(bars.loops).map(|(thread, bars)| Lane { kind: kind(thread), bars }).collect();
        for (thread, mut jobs) in bars.threads {
            jobs.sort_by_key(|job| (job.from, job.to));
            lanes.push(Lane { kind: LaneKind::Thread(thread), bars: jobs });
        }
        lanes.extend(spread(bars.timers, most_rows, LaneKind::Timers));
        lanes.extend(spread(bars.requests, most_rows, LaneKind::Requests));
        Timeline { duration: last.at, lanes, marks }
    }

    /// Adds what a task does before it runs: wait as a timer or a request, or work on a pool thread.
    fn add_wait(&self, id: TaskId, bars: &mut Bars) {
        let task = self.task(id);
        let wait = self.bar(id, task.queued, task.started.or(task.ended));
        match &task.detail {
            Detail::Timer { .. } => bars.timers.push(wait),
            Detail::Response { arrives, .. } => bars.requests.push(self.within(wait, wait.from, *arrives)),
            Detail::Job(job) if self.process_of(self.thread_of_task(id)) == MAIN_THREAD => {
                if let Some((thread, taken)) = job.taken.filter(|&(_, taken)| taken <= wait.to) {
                    bars.threads.entry(thread).or_default().push(self.within(wait, taken, job.finished));
                }
            }
            _ => {}
        }
    }

    fn bar(&self, task: TaskId, first_step: StepId, last_step: Option<StepId>) -> Bar {
        let end_of_thread = || self.latest_step_of(self.thread_of_step(first_step), self.last_step());
        let last_step = last_step.or_else(end_of_thread).unwrap_or(first_step);
        Bar { task: Some(task), from: self.step(first_step).at, to: self.step(last_step).at, first_step, last_step }
    }

    /// The part of a wait between two times.
    fn within(&self, wait: Bar, from: Micros, to: Option<Micros>) -> Bar {
        let to = to.map_or(wait.to, |to| to.min(wait.to)).max(from);
        let step = |time| {
            let reached = self.steps.partition_point(|step| step.at < time) as StepId;
            reached.clamp(wait.first_step, wait.last_step)
        };
        Bar { from, to, first_step: step(from), last_step: step(to), ..wait }
    }
}

/// Puts each bar in the first row that is free, or else in the last that is allowed.
fn spread(bars: Vec<Bar>, most_rows: u32, kind: fn(u32) -> LaneKind) -> Vec<Lane> {
    let mut rows: Vec<Lane> = Vec::new();
    for bar in bars {
        let is_free = |row: &Lane| row.bars.last().is_none_or(|last| last.last_step <= bar.first_step);
        let row = rows.iter().position(is_free).unwrap_or(rows.len()).min(most_rows as usize - 1);
        if row == rows.len() {
            rows.push(Lane { kind: kind(row as u32), bars: Vec::new() });
        }
        rows[row].bars.push(bar);
    }
    rows
}
