//! What a program does with its files, from a run that is made to find out.

use std::{cell::RefCell, rc::Rc};

use hexloop_core::Loop;
use hexloop_trace::{FileEffect, FrameId, Micros, Program, Schedule, SiteId, StepId, TaskId, Trace};

use crate::{Host, driver};

/// What one system call did with one path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileUse {
    /// Relative to the working directory, if it lies there.
    pub path: String,
    pub effect: FileEffect,
    /// The start of the text that was read or left, the code of the error, or else the API.
    pub value: String,
    /// The same for all the system calls of one call of `fs`.
    pub operation: u32,
    /// Where the program made that call.
    pub frame: FrameId,
    pub site: SiteId,
    /// A step of the task in which the effect came about.
    pub step: StepId,
}

#[derive(Default)]
pub(crate) struct FileLog {
    /// Where each call of `fs` was made.
    pub operations: RefCell<Vec<(FrameId, SiteId)>>,
    /// Each with its task and its time. Steps have no ids until the run is over.
    pub uses: RefCell<Vec<(FileUse, TaskId, Micros)>>,
}

/// Records a run under `schedule`, and lists what the program's own calls did with files, in order.
pub fn run_watching_files(program: &Program, schedule: &Schedule, host: Host) -> (Trace, Vec<FileUse>) {
    let log = Rc::new(FileLog::default());
    let rules = program.rules();
    let plan = driver::Plan {
        program,
        rules,
        event_loop: Box::new(Loop::of(program, &rules)),
        schedule,
        host: Host { record: true, ..host },
        keeps_journal: false,
        file_log: Some(log.clone()),
    };
    let trace = driver::run(plan).trace;
    let with_step = |(used, task, at): (FileUse, TaskId, Micros)| {
        let task = trace.task(task);
        let by_time = trace.steps.partition_point(|step| step.at < at) as StepId;
        Some(FileUse { step: by_time.max(task.started?).min(task.ended.unwrap_or(trace.last_step())), ..used })
    };
    let uses = log.uses.take().into_iter().filter_map(with_step).collect();
    (trace, uses)
}
