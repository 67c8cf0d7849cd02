//! A run as bars against virtual time.

mod chrome;

use crate::{Detail, Event, Micros, Phase, Stage, StepId, TaskId, Trace};

/// Timers and requests that overlap are spread over at most this many rows.
pub const MOST_ROWS: u32 = 4;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Timeline {
    /// The time of the last step.
    pub duration: Micros,
    /// The main thread, then each pool thread that was used, then the rows of timers and of requests, if any.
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
}

/// A task running on the main thread, its job on a pool thread, or its wait as a timer or request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bar {
    /// None for poll sleeping.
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

impl Trace {
    pub fn timeline(&self) -> Timeline {
        let Some(last) = self.steps.last() else { return Timeline::default() };
        let (mut main, mut marks) = (Vec::new(), Vec::new());
        let (mut threads, mut timers, mut requests) = (vec![Vec::new(); self.pool_size as usize], vec![], vec![]);
        for (id, step) in self.steps_with_ids() {
            match step.event {
                Event::StageEntered if step.stage == Stage::Loop(Phase::Timers) => {
                    marks.push(Mark { iteration: step.iteration, at: step.at, step: id });
                }
                Event::Started(task) => main.push(self.bar(task, id, self.task(task).ended)),
                Event::Slept { micros, .. } => {
                    let (from, first_step) = (step.at.saturating_sub(micros), id.saturating_sub(1));
                    main.push(Bar { task: None, from, to: step.at, first_step, last_step: id });
                }
                Event::Queued(task) => {
                    let waits = self.bar(task, id, self.task(task).started.or(self.task(task).ended));
                    match &self.task(task).detail {
                        Detail::Timer { .. } => timers.push(waits),
                        Detail::Response { arrives, .. } => requests.push(self.within(waits, step.at, *arrives)),
                        Detail::Job(job) => {
                            let Some((thread, from)) = job.taken.filter(|&(_, from)| from <= last.at) else { continue };
                            threads.resize(threads.len().max(thread as usize + 1), Vec::new());
                            threads[thread as usize].push(self.within(waits, from, job.finished));
                        }
                        _ => {}
                    }
                }
                _ => {}
            }
        }
        threads.iter_mut().for_each(|bars| bars.sort_by_key(|bar| bar.from));
        let mut lanes = vec![Lane { kind: LaneKind::Main, bars: main }];
        lanes.extend(numbered(threads, LaneKind::Thread));
        lanes.extend(numbered(rows(timers), LaneKind::Timers));
        lanes.extend(numbered(rows(requests), LaneKind::Requests));
        Timeline { duration: last.at, lanes, marks }
    }

    fn bar(&self, task: TaskId, first_step: StepId, last_step: Option<StepId>) -> Bar {
        let last_step = last_step.unwrap_or(self.last_step());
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

fn numbered(rows: Vec<Vec<Bar>>, kind: fn(u32) -> LaneKind) -> impl Iterator<Item = Lane> {
    (0..).zip(rows).filter(|(_, bars)| !bars.is_empty()).map(move |(row, bars)| Lane { kind: kind(row), bars })
}

/// Puts each bar in the first row that is free, or else in the last.
fn rows(bars: Vec<Bar>) -> Vec<Vec<Bar>> {
    let mut rows = vec![Vec::<Bar>::new(); MOST_ROWS as usize];
    for bar in bars {
        let free = rows.iter().position(|row| row.last().is_none_or(|last| last.last_step <= bar.first_step));
        rows[free.unwrap_or(MOST_ROWS as usize - 1)].push(bar);
    }
    rows
}
