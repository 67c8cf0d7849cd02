//! What one step does, and why.

use hexloop_trace::{
    Blocker, Ending, Event, Micros, Queue, SiteId, SiteKind, Stage, Step, StepId, TaskId, Trace, Wake,
};

use crate::{Sentence, Words, catalogue::say, promises::call_with_arguments, reasons::crash_message};

/// The most characters of a program's output that a sentence quotes.
const QUOTE_LENGTH: usize = 48;
/// A job that finished at least this long before the main thread learns of it is said to have finished earlier.
const UNSEEN_MICROS: Micros = 1000;

impl Words {
    /// For a trace with no steps, it gives the ending.
    pub fn step(&self, trace: &Trace, id: StepId) -> Sentence {
        let Some(step) = trace.steps.get(id as usize) else { return self.ending(trace) };
        if trace.has_threads() {
            return self.step_among_threads(trace, id);
        }
        let sentence = self.about(trace).event(trace, id, step).capitalised();
        if trace.truncated && id == trace.last_step() {
            return Sentence::join([sentence, say!(self, "step-truncated", steps = trace.steps.len())], " ");
        }
        sentence
    }

    pub(crate) fn event(&self, trace: &Trace, id: StepId, step: &Step) -> Sentence {
        let label = |site: Option<SiteId>| site.map_or("", |site| trace.site(site).label.as_str());
        let function = step.frame.map(|frame| trace.frame(frame).function);
        let is_file = |site: Option<SiteId>| site.is_some_and(|site| trace.site(site).kind == SiteKind::File);
        let is_await = step.site.is_none_or(|site| trace.site(site).kind != SiteKind::Yield);
        match &step.event {
            Event::StageEntered => self.stage_entered(trace, id, step),
            Event::Slept { micros, woken_by } => {
                let cause = match woken_by {
                    Wake::Timer => timer_that_woke(trace, id),
                    Wake::Pool => "pool",
                    Wake::Network => "network",
                    Wake::Frame => "frame",
                    Wake::Input => "input",
                    Wake::Thread => "thread",
                };
                say!(self, "step-slept", time = self.duration(*micros), cause = cause)
            }
            Event::Queued(task) => self.queued(trace, step, *task),
            Event::Cancelled(task) => say!(self, "step-cancelled", task = self.task_name(trace, *task)),
            Event::Started(task) => self.started(trace, *task),
            Event::Ended(task) => self.ended(trace, id, *task),
            Event::JobFinished(task) => {
                let task = trace.task(*task);
                let operation = task.job().map_or("", |job| &job.operation);
                let unseen = task.job().and_then(|job| job.finished).map_or(0, |time| step.at.saturating_sub(time));
                let id = if unseen < UNSEEN_MICROS { "step-job-finished" } else { "step-job-finished-earlier" };
                say!(self, id, operation = operation, api = &task.api, time = self.duration(unseen))
            }
            Event::Statement => {
                say!(self, "step-statement", line = trace.line(step.site).unwrap_or(1), code = label(step.site))
            }
            Event::Called if is_file(function) => say!(self, "step-file-entered", name = label(function)),
            Event::Called => say!(self, "step-called", function = self.function_in(trace, step.frame)),
            Event::Returned(site) if left_by_throw(trace, id) && is_file(Some(*site)) => {
                say!(self, "step-file-unwound", name = label(Some(*site)))
            }
            Event::Returned(site) if left_by_throw(trace, id) => {
                say!(self, "step-unwound", function = self.function(trace, Some(*site)))
            }
            Event::Returned(site) if is_file(Some(*site)) => say!(self, "step-file-left", name = label(Some(*site))),
            Event::Returned(site) => {
                let left = id.checked_sub(1).and_then(|before| trace.step(before).frame);
                // The outermost function stays on the stack as its task, until that ends.
                let id = if step.frame.is_some() { "step-returned" } else { "step-returned-last" };
                let function = match left.filter(|&frame| trace.frame(frame).function == *site) {
                    Some(frame) => self.function_in(trace, Some(frame)),
                    None => self.function(trace, Some(*site)),
                };
                say!(self, id, function = function)
            }
            Event::Suspended if is_await => self.pauses(trace, id),
            Event::Suspended => say!(self, "step-yields", place = self.place(trace, step.site)),
            Event::Resumed => {
                let keyword = if is_await { "await" } else { "yield" };
                let place = self.place(trace, step.site);
                say!(
                    self,
                    "step-resumed",
                    function = self.function_in(trace, step.frame),
                    keyword = keyword,
                    place = place
                )
            }
            Event::Printed(output) => {
                let text = self.write(trace, *output as usize);
                match self.printer(trace, *output as usize) {
                    Some(printer) => say!(self, "step-printed", task = printer, text = text),
                    None => say!(self, "step-printed-by-node", text = text),
                }
            }
            Event::Blocked { micros, by } => {
                say!(self, "step-blocked", blocker = self.blocker(by), time = self.duration(*micros))
            }
            Event::Uncaught { message, rejection, handled } => {
                let id = if *rejection { "step-rejection" } else { "step-exception" };
                let fatal = !handled && (!rejection || trace.node.rules().unhandled_rejection_throws);
                let result = if *handled {
                    "handled"
                } else if fatal {
                    "fatal"
                } else {
                    "warning"
                };
                say!(self, id, message = shorten(message, 2 * QUOTE_LENGTH), result = result)
            }
            Event::Finished => self.ending(trace),
        }
    }

    /// Who makes a write: its task, a function that the task has gone on to call, or the listener that has taken the
    /// task's error. None for Node itself.
    pub(crate) fn printer(&self, trace: &Trace, write: usize) -> Option<Sentence> {
        let output = &trace.output[write];
        let (step, task) = output.step.zip(output.task).filter(|_| crash_message(trace, write).is_none())?;
        let is_called = trace.step(step).frame.is_some_and(|frame| trace.frame(frame).caller.is_some());
        if !is_called {
            let so_far = trace.steps[..step as usize].iter().rev().take_while(|it| it.event != Event::Started(task));
            for earlier in so_far {
                match earlier.event {
                    Event::Uncaught { handled: true, rejection: false, .. } => {
                        return Some(say!(self, "name-listener", name = "uncaughtException"));
                    }
                    Event::Uncaught { handled: true, .. } => return Some(say!(self, "name-rejection-listener")),
                    _ => {}
                }
            }
        }
        match inner_function(trace, trace.step(step)) {
            Some(function) => {
                let call = trace.step(step).frame.and_then(|frame| trace.frame(frame).call);
                Some(match call.and_then(|call| call_with_arguments(trace, call)) {
                    Some(label) => say!(self, "name-code-of-function", name = label),
                    None => self.function_as_task(trace, function),
                })
            }
            None => Some(self.task_name(trace, task)),
        }
    }

    /// The start of a write, in quotation marks.
    pub fn quote(&self, text: &str) -> Sentence {
        match shorten(text, QUOTE_LENGTH) {
            text if text.is_empty() => say!(self, "quote-empty"),
            text => say!(self, "quote", text = text),
        }
    }

    pub(crate) fn blocker(&self, blocker: &Blocker) -> Sentence {
        match blocker {
            Blocker::BusyWait => say!(self, "blocker-busy-wait"),
            Blocker::Recursion => say!(self, "blocker-recursion"),
            Blocker::CountedLoop => say!(self, "blocker-counted-loop"),
            Blocker::SyncCall(api) | Blocker::BuiltIn(api) => say!(self, "blocker-sync-call", api = api),
        }
    }

    fn stage_entered(&self, trace: &Trace, id: StepId, step: &Step) -> Sentence {
        let rest = trace.steps[id as usize + 1..].iter().take_while(|later| later.event != Event::StageEntered);
        let mut work = rest.filter_map(|later| match later.event {
            Event::Started(_) => Some("busy"),
            Event::Slept { .. } => Some("sleeps"),
            Event::Finished if matches!(trace.ending, Ending::Waiting { .. } | Ending::AwaitingHost { .. }) => {
                Some("sleeps")
            }
            _ => None,
        });
        let work = work.next().unwrap_or("empty");
        let id = match step.stage {
            Stage::Main => "stage-main".to_owned(),
            Stage::BeforeExit => "stage-before-exit".to_owned(),
            Stage::Exit => "stage-exit".to_owned(),
            Stage::Loop(_) => {
                let phase = trace.layout.phase_of(step.stage).expect("a run enters only its own loop's phases");
                match self.id_for_key("stage", &phase.key) {
                    Some(id) => id,
                    None => return say!(self, "stage-plain", name = &phase.name),
                }
            }
        };
        say!(self, &id, work = work, iteration = step.iteration)
    }

    fn ended(&self, trace: &Trace, step: StepId, task: TaskId) -> Sentence {
        let next = trace.steps[step as usize + 1..].iter().find_map(|later| match later.event {
            Event::Started(next) => Some(Some(trace.task(next).queue)),
            Event::StageEntered | Event::Finished | Event::Uncaught { .. } => Some(None),
            _ => None,
        });
        let next = match (trace.task(task).queue, next.flatten()) {
            (Queue::Tick, Some(Queue::Tick)) => "more-ticks",
            (Queue::Microtask, Some(Queue::Microtask)) => "more-microtasks",
            (Queue::Microtask, Some(Queue::Tick)) => "ticks-again",
            (_, Some(Queue::Tick)) => "ticks",
            (_, Some(Queue::Microtask)) => "microtasks",
            (_, Some(Queue::Process | Queue::Script)) | (_, None) => "nothing",
            (_, Some(_)) => "same-phase",
        };
        let id = if ended_by_throw(trace, step, task) { "step-ended-by-throw" } else { "step-ended" };
        say!(self, id, task = self.task_name(trace, task), next = next)
    }
}

/// Whether an exception ended the call that a `Returned` step takes off the stack.
fn left_by_throw(trace: &Trace, step: StepId) -> bool {
    let left = step.checked_sub(1).and_then(|before| trace.step(before).frame);
    left.is_some_and(|frame| trace.frame(frame).threw)
}

/// Whether an exception reached the top of the stack in the task that ends at `step`.
fn ended_by_throw(trace: &Trace, step: StepId, task: TaskId) -> bool {
    let own_steps = &trace.steps[trace.task(task).started.unwrap_or(step) as usize..step as usize];
    own_steps.iter().any(|own| matches!(own.event, Event::Uncaught { rejection: false, .. }))
}

/// The function on top of the stack, unless it is the one that the running task is named after.
fn inner_function(trace: &Trace, step: &Step) -> Option<SiteId> {
    let frame = trace.frame(step.frame?);
    let function = trace.site(frame.function);
    let is_named = |callback: SiteId| {
        let site = trace.site(callback);
        let is_pause_in_it = matches!(site.kind, SiteKind::Await | SiteKind::Yield)
            && site.file == function.file
            && (function.span.start..function.span.end).contains(&site.span.start);
        callback == frame.function || is_pause_in_it
    };
    let is_tasks_own = frame.caller.is_none() && trace.task(step.task?).callback.is_some_and(is_named);
    (!is_tasks_own).then_some(frame.function)
}

/// Whose timer a sleep ended for. Node leaves its alarm set when a timer is restarted, or an unref'd one is cleared.
fn timer_that_woke(trace: &Trace, step: StepId) -> &'static str {
    let now = trace.step(step).at;
    let due =
        trace.tasks_with_ids().filter(|(_, task)| task.waits_at(step) && task.due().is_some_and(|due| due <= now));
    let mut cause = "stale";
    for (id, _) in due {
        if !trace.is_housekeeping(id) {
            return "timer";
        }
        cause = "own";
    }
    cause
}

/// The first line that is not blank, cut to a length.
pub(crate) fn shorten(text: &str, length: usize) -> String {
    let text = text.trim();
    let start: String = text.chars().take_while(|&character| character != '\n').take(length).collect();
    if start.len() < text.len() { format!("{}…", start.trim_end()) } else { start }
}
