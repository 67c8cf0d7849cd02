//! One recorded run, seen as calls that touch variables and files.

use hexloop_runtime::{FileUse, Host, accesses, run_watching_files};
use hexloop_trace::{
    Access, AccessKind, CallId, Event, FileEffect, Program, Schedule, SiteId, SiteKind, SourceLine, StepId, TaskId,
    Trace,
};

/// How far back the calls that led to a call are followed.
const MOST_ANCESTORS: usize = 32;
/// The subjects of files are numbered from here, past those of variables.
const FIRST_FILE: u32 = 1 << 31;

pub struct Scene {
    pub program: Program,
    pub trace: Trace,
    /// In order. It is empty where some would be missing.
    pub touches: Vec<Touch>,
}

/// One read or write.
pub struct Touch {
    /// The same for the same variable, property, key or file.
    pub subject: u32,
    pub name: String,
    pub value: String,
    pub writes: bool,
    /// For a file, what was done with it and the number of the call of `fs`.
    pub file: Option<(FileEffect, u32)>,
    pub step: StepId,
    pub task: Option<TaskId>,
    pub place: SourceLine,
    /// The innermost call.
    pub by: Stand,
}

/// A call, and the statement that it is at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Stand {
    pub call: CallId,
    pub site: SiteId,
}

impl Touch {
    /// Whether both belong to one action, as the read and the write of `count++` do, or the trips of one `writeFile`.
    pub fn is_one_action_with(&self, other: &Self) -> bool {
        match (self.file, other.file) {
            (Some((_, own)), Some((_, others))) => own == others,
            _ => self.by == other.by && self.task == other.task,
        }
    }

    pub fn finds_nothing(&self) -> bool {
        matches!(self.value.as_str(), "undefined" | "null" | "false" | "ENOENT")
    }
}

impl Scene {
    pub fn of(program: &Program, schedule: &Schedule, host: Host) -> Self {
        let program = Program { schedule: schedule.to_token(), ..program.clone() };
        let (trace, file_uses) = run_watching_files(&program, schedule, host);
        let log = accesses(&program, &trace, None, Host { record: true, ..host });
        let of_variables = log.accesses.into_iter().filter(|_| log.complete);
        let mut variables = of_variables.filter_map(|access| touch_of_variable(&trace, access)).peekable();
        let mut touches = Vec::new();
        let mut paths = Vec::new();
        for used in file_uses {
            touches.extend(std::iter::from_fn(|| variables.next_if(|touch| touch.step < used.step)));
            touches.extend(touch_of_file(&trace, used, &mut paths));
        }
        touches.extend(variables);
        Self { program, trace, touches }
    }

    /// Where a call stands, then where the call that led to it stood when it did so, and so on outwards.
    pub fn ancestry(&self, stand: Stand) -> impl Iterator<Item = Stand> {
        std::iter::successors(Some(stand), |&stand| self.parent(stand)).take(MOST_ANCESTORS)
    }

    /// Where `call` stands during a touch, if the touch is its own or that of a call which it led to.
    pub fn stand_of(&self, call: CallId, touch: &Touch) -> Option<Stand> {
        self.ancestry(touch.by).find(|stand| stand.call == call)
    }

    pub fn function_of(&self, call: CallId) -> SiteId {
        self.trace.call(call).function
    }

    /// A callback is a part of the call in whose function it is written, so that call stands where the callback does.
    fn parent(&self, stand: Stand) -> Option<Stand> {
        let trace = &self.trace;
        let call = trace.call(stand.call);
        if let Some(caller) = call.caller {
            let frame = trace.frames_at(call.began).find(|&frame| trace.frame(frame).call == Some(stand.call))?;
            return Some(Stand { call: caller, site: trace.frame(frame).called_from? });
        }
        let own = trace.site(call.function);
        let encloses = |&outer: &CallId| {
            let function = trace.site(self.function_of(outer));
            let is_around = function.span.start < own.span.start && own.span.end <= function.span.end;
            function.kind == SiteKind::Function && function.file == own.file && is_around
        };
        let queuers = trace.lineage(call.task?).take(MOST_ANCESTORS).filter_map(|task| self.call_that_queued(task));
        let mut outwards = queuers.flat_map(|call| std::iter::successors(Some(call), |&call| trace.call(call).caller));
        Some(Stand { call: outwards.find(encloses)?, site: stand.site })
    }

    fn call_that_queued(&self, task: TaskId) -> Option<CallId> {
        let frame = self.trace.frames_at(self.trace.task(task).queued).next()?;
        self.trace.frame(frame).call
    }

    /// Each time that the loop, or a promise, hands control to one of the program's calls.
    pub fn turns(&self) -> impl Iterator<Item = Stand> {
        self.trace.steps.iter().filter(|step| matches!(step.event, Event::Called | Event::Resumed)).filter_map(|step| {
            let frame = Some(self.trace.frame(step.frame?)).filter(|frame| frame.caller.is_none())?;
            let site = if step.event == Event::Called { frame.function } else { step.site? };
            Some(Stand { call: frame.call?, site })
        })
    }
}

fn touch_of_variable(trace: &Trace, access: Access) -> Option<Touch> {
    let Access { subject, name, kind, value, step, span, .. } = access;
    let by = Stand { call: access.call?, site: access.site? };
    let place = SourceLine { line: span.line, ..trace.source_line(by.site) };
    let task = trace.steps.get(step as usize)?.task;
    let writes = kind == AccessKind::Write;
    (kind != AccessKind::Declare).then_some(Touch { subject, name, value, writes, file: None, step, task, place, by })
}

fn touch_of_file(trace: &Trace, used: FileUse, paths: &mut Vec<String>) -> Option<Touch> {
    let index = paths.iter().position(|path| *path == used.path).unwrap_or_else(|| {
        paths.push(used.path.clone());
        paths.len() - 1
    });
    Some(Touch {
        subject: FIRST_FILE + index as u32,
        name: used.path,
        value: used.value,
        writes: used.effect.changes_file(),
        file: Some((used.effect, used.operation)),
        step: used.step,
        task: trace.step(used.step).task,
        place: trace.source_line(used.site),
        by: Stand { call: trace.frame(used.frame).call?, site: used.site },
    })
}
