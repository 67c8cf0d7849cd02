//! Stops a second run at the steps that are to be looked at.

use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
};

use hexloop_instrument::Insight;
use hexloop_trace::{AccessLog, Detail, Ending, Event, Note, PromiseId, Step, StepId, Stride, Trace, Watch};
use rquickjs::{Ctx, Object, Value};

use super::{
    log::Log,
    scopes::Scopes,
    snapshot::{Earlier, Reader, Snapshot, Views},
};
use crate::{
    agent::Agent,
    engine::{self, Kept, introspect, properties},
};

pub(super) enum Goal {
    /// `with_results` asks for the whole text of each promise's result too.
    Values {
        step: StepId,
        with_results: bool,
    },
    Accesses(Option<Watch>),
}

/// What to do just after one step.
enum Look {
    /// Note the values, to tell later which have changed.
    Earlier,
    Values,
    Watched(Watch),
    EndOfLog,
}

/// The first run, as far as the second has to match it.
struct Expected {
    step: Step,
    output: String,
}

pub struct Inspector {
    goal: Goal,
    /// For each step that the recorder numbers during a run, its number in the trace. Those that queue a microtask are
    /// put in afterwards.
    numbers: Vec<StepId>,
    /// With the recorder's number of each one's step, the next one last.
    looks: RefCell<Vec<(usize, Look)>>,
    expected: Option<Expected>,
    views: Views,
    /// Whether the first run showed every access as a step could.
    is_whole: bool,
    /// The promises of the trace, by their serial numbers.
    serials: HashMap<u32, PromiseId>,
    promises: RefCell<HashMap<PromiseId, Kept>>,
    is_held: Cell<bool>,
    /// What `js/boot.js` exports.
    library: Cell<Option<Kept>>,
    pub(super) scopes: RefCell<Scopes>,
    pub(super) log: RefCell<Log>,
    earlier: RefCell<Option<Earlier>>,
    snapshot: RefCell<Option<Snapshot>>,
    has_matched: Cell<bool>,
}

impl Inspector {
    pub(super) fn new(trace: &Trace, goal: Goal) -> Self {
        let is_put_in = |step: &Step| matches!(step.event, Event::Queued(task) if matches!(trace.task(task).detail, Detail::Microtask(_)));
        let numbers: Vec<_> = trace.steps_with_ids().filter(|(_, step)| !is_put_in(step)).map(|(id, _)| id).collect();
        let (last, looks) = match &goal {
            &Goal::Values { step, .. } => {
                (step, vec![(step, Look::Values), (trace.previous_stop(step, Stride::Line), Look::Earlier)])
            }
            Goal::Accesses(watch) => {
                let watched = watch.clone().map(|watch| (watch.step, Look::Watched(watch)));
                (trace.last_step(), [(trace.last_step(), Look::EndOfLog)].into_iter().chain(watched).collect())
            }
        };
        let recorded_at = |step| numbers.partition_point(|&number| number <= step).saturating_sub(1);
        let expected = trace.steps.get(last as usize).map(|_| {
            let printed = trace.output.iter().filter(|write| write.step.is_some_and(|step| step < last));
            let step = numbers[recorded_at(last)];
            let output = printed.filter(|write| write.step < Some(step)).map(|write| write.text.as_str()).collect();
            Expected { step: trace.step(step).clone(), output }
        });
        let skips = |note: &Note| matches!(note, Note::LoopSkipped { .. } | Note::RecursionSkipped { .. });
        Self {
            looks: looks.into_iter().map(|(step, look)| (recorded_at(step), look)).collect::<Vec<_>>().into(),
            views: if matches!(goal, Goal::Values { .. }) { Views::at(trace, last) } else { Views::default() },
            is_whole: !trace.truncated && !trace.notes.iter().any(skips),
            serials: trace.promises.iter().map(|promise| promise.serial).zip(0..).collect(),
            log: Log::new(matches!(goal, Goal::Accesses(Some(_)))).into(),
            goal,
            numbers,
            expected,
            promises: RefCell::default(),
            is_held: Cell::new(false),
            library: Cell::new(None),
            scopes: RefCell::default(),
            earlier: RefCell::default(),
            snapshot: RefCell::default(),
            has_matched: Cell::new(false),
        }
    }

    pub(super) fn has_work(&self) -> bool {
        self.expected.is_some()
    }

    pub fn insight(&self) -> Insight {
        if matches!(self.goal, Goal::Values { .. }) { Insight::Variables } else { Insight::Accesses }
    }

    pub fn set_library(&self, library: Kept) {
        self.library.set(Some(library));
    }

    /// While it is held, no look is taken: a call has yet to open its scope, or no JavaScript may run.
    pub fn hold(&self, is_held: bool) {
        self.is_held.set(is_held);
    }

    pub fn promise_made(&self, agent: &Agent, serial: u32, promise: &Value<'_>) {
        if let Some(&id) = self.serials.get(&serial) {
            self.promises.borrow_mut().insert(id, agent.engine.keep(promise));
        }
    }

    /// The trace's number of the latest step before the next one that the recorder numbers.
    pub(super) fn latest_step(&self, agent: &Agent) -> StepId {
        let next = agent.world.recorder.borrow().steps().len();
        self.numbers.get(next).map_or(self.numbers[self.numbers.len() - 1], |next| next.saturating_sub(1))
    }

    /// Takes each look whose step has been recorded. The last one ends the run.
    pub fn catch_up(&self, agent: &Agent) {
        if self.is_held.get() || agent.world.is_looking.get() {
            return;
        }
        let recorded = agent.world.recorder.borrow().steps().len();
        loop {
            let Some((step, look)) = self.looks.borrow_mut().pop_if(|(step, _)| *step < recorded) else { return };
            agent.world.is_looking.set(true);
            agent.engine.with_ctx(|ctx| self.look(&ctx, agent, step, look));
            agent.world.is_looking.set(false);
            if self.looks.borrow().is_empty() {
                agent.world.end(Ending::Failed { message: "the values have been looked at".to_owned() });
            }
        }
    }

    pub(super) fn take_snapshot(&self) -> Option<Snapshot> {
        self.snapshot.take()
    }

    pub(super) fn take_log(&self) -> Option<AccessLog> {
        self.has_matched.get().then(|| self.log.borrow_mut().take(self.is_whole))
    }

    fn look(&self, ctx: &Ctx<'_>, agent: &Agent, step: usize, look: Look) {
        let Some(library) = self.library.get().and_then(|kept| agent.engine.kept(ctx, kept).into_object()) else {
            return;
        };
        agent.world.sources().previewer.close(objects_of_node(&library));
        let (scopes, promises) = (self.scopes.borrow(), self.promises.borrow());
        let reader = Reader { ctx, agent, scopes: &scopes };
        match look {
            Look::Earlier => *self.earlier.borrow_mut() = Some(reader.earlier(&self.views)),
            Look::Watched(watch) => self.log.borrow_mut().watch(&reader, &watch),
            Look::EndOfLog => self.has_matched.set(self.matches(agent, step)),
            Look::Values if self.matches(agent, step) => {
                let with_results = matches!(self.goal, Goal::Values { with_results: true, .. });
                let earlier = self.earlier.take().unwrap_or_default();
                *self.snapshot.borrow_mut() = reader.snapshot(&self.views, &earlier, &promises, &library, with_results);
            }
            Look::Values => {}
        }
    }

    /// Whether this run is where the first one was, and none of its code has run since.
    fn matches(&self, agent: &Agent, step: usize) -> bool {
        let recorder = agent.world.recorder.borrow();
        let (reached, since) = recorder.steps()[step..].split_first().expect("the step has been recorded");
        let has_gone_on = since.iter().any(|step| matches!(step.event, Event::Statement | Event::Resumed));
        let report = agent.world.report.borrow();
        let printed = report.output().iter().filter(|write| write.step.is_some_and(|at| (at as usize) < step));
        let output: String = printed.map(|write| write.text.as_str()).collect();
        !has_gone_on && self.expected.as_ref().is_some_and(|it| it.step == *reached && it.output == output)
    }
}

/// The identities of Node's plain objects that a program is likely to hold: its modules and a few globals.
fn objects_of_node(library: &Object<'_>) -> impl Iterator<Item = usize> {
    let data =
        |holder: &Value<'_>, key| properties::own_slot(holder, key)?.into_value().map(|it| engine::identity(&it));
    let files = properties::own_slot(library, "loaded").and_then(properties::Slot::into_value);
    let files = files.map(|files| introspect::first_entries(&files, usize::MAX).0).unwrap_or_default();
    let global = library.ctx().globals().into_value();
    let modules = files.iter().map(|[_, file]| data(file, "exports"));
    let globals = ["globalThis", "process", "console"].map(|name| data(&global, name));
    modules.chain(globals).flatten().collect::<Vec<_>>().into_iter()
}
